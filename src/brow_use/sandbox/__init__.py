"""Tries the forms of a copy of an app that may be changed, on records of its own."""

"""Writes tests of behaviour, through the page objects."""

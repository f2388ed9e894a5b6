"""Checks page objects against the live app, and compares one run with another."""

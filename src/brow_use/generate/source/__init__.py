"""Reads page objects as they now stand, in either language, with a real parser."""

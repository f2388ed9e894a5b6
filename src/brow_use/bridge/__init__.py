"""The relay between Playwright and the extension in the user's own Chrome."""

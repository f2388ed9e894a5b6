"""Pure functions of a page's tree."""

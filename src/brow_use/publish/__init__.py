"""A manual, or one of its pages, as a PDF or a Word file."""

"""The manual of an app, in Markdown and HTML."""

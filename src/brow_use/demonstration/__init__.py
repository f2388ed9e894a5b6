"""Tasks that a person shows once: recording them, and replaying them to keep their guides current."""

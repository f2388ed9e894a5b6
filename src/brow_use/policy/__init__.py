"""Pure: what is safe to do, and what must not be shown."""

"""Pure: what is the same screen."""

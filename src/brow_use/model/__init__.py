"""The types that the layers pass on and store, and the errors."""

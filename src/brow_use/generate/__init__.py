"""Layer 3: generates files from a run, with no browser."""

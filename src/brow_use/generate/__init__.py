"""Layer 3: what is written from a run, with no browser."""

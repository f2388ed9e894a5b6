"""Layer 1: the frontier and the walk."""

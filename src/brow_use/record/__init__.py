"""Layer 1: the steps of a run, into a trace zip."""

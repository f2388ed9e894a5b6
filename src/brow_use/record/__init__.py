"""Layer 1: records the steps of a run in a trace zip."""

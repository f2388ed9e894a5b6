"""Workflow functions: the model picks the steps, and each is checked against what was captured."""

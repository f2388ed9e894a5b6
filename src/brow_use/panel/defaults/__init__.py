"""An agent CLI's own default model and effort. Nothing else in brow-use writes a CLI's settings."""

"""Decides what is safe to do, and what must not be shown. It does no I/O."""

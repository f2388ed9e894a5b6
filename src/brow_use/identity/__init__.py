"""Decides which pages are the same screen. It does no I/O."""

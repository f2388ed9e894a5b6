"""Layer 1: the crawler, its queue and its workers."""

"""Layer 2: from a trace to the aria log, the screenshots and the app map."""

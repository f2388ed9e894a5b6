"""Page objects against the live app, and one run against another."""

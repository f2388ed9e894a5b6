"""Chooses what a test can use on each screen: its controls without their changing data, each with a locator."""

"""The one way to act on a page: check the rules, act, settle, record, mask."""

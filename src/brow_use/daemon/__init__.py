"""The background process behind `brow-use browser`, which keeps a browser open from one shell call to the next."""

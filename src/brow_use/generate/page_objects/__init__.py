"""Page objects: planned from a map, written from templates, and merged into the files as they stand."""

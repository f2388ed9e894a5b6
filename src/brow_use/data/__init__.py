"""A resource's records, read from the live app by way of its map: `brow-use data` and the tool `get_records`."""

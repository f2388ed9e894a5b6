"""Layer 4: data out of pages, into result files, with an account of how it was got."""

"""A run on disk: settings, cache, writing and leftovers."""

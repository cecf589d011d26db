"""Whether a tree of ops is valid."""

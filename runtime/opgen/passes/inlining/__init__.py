"""Puts the bodies of functions in the place of their calls."""

# The ops that inlining may add, unless it is told otherwise.
MOST_ADDED = 1_000_000

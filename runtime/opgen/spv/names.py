"""Symbol names, which must differ where the names in a binary need not."""

from __future__ import annotations


def unique(wish: str, taken: set[str]) -> str:
    """Return a name like `wish` that is not `taken`, and take it."""
    name = wish
    while name in taken:
        name += f"_{len(taken)}"
    taken.add(name)
    return name

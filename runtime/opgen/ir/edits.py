"""A stamp that changes with every edit to any IR.

What was worked out under one stamp (that a module verifies, the names of its values)
still holds for as long as the stamp is current.
"""

from __future__ import annotations

stamp = object()


def note() -> None:
    global stamp
    stamp = object()

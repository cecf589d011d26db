"""C++'s integer types, and the numbers that they hold on a 64-bit Unix."""

from __future__ import annotations

import re

_sized = re.compile(r"(u?)int(?:_least)?(8|16|32|64)_t").fullmatch
_ALIASES = {
    "size_t": "uint64_t", "uintptr_t": "uint64_t", "uintmax_t": "uint64_t",
    "ssize_t": "int64_t", "intptr_t": "int64_t", "intmax_t": "int64_t",
    "ptrdiff_t": "int64_t",
}  # fmt: skip
_WIDTHS = {"char": 8, "short": 16, "long": 64}


def bounds(cls: str) -> tuple[int, int] | None:
    """Return the least and the greatest value, or None if this is no integer type."""
    cls = cls.removeprefix("const ").removeprefix("std::")
    words = set(cls.split())
    if sized := _sized(_ALIASES.get(cls, cls)):
        is_unsigned, width = bool(sized[1]), int(sized[2])
    elif words and words <= {"signed", "unsigned", "int", *_WIDTHS}:
        is_unsigned = "unsigned" in words
        width = next((_WIDTHS[word] for word in _WIDTHS if word in words), 32)
    else:
        return None
    least = 0 if is_unsigned else -(2 ** (width - 1))
    return least, least + 2**width - 1

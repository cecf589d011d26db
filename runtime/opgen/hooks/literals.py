"""What the builders of constant tensors share."""

from __future__ import annotations

from typing import Any


def literal_shape(values: Any) -> list[int]:
    """Return the shape of an array, of nested lists or of a number."""
    shape, row = list(getattr(values, "shape", ())), values
    while isinstance(row, list | tuple):
        shape, row = [*shape, len(row)], row[0] if row else None
    return shape

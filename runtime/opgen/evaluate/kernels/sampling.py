"""Interpolation in a table and in an image."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from opgen import ir

from ..storage import Array, fits
from .checks import is_checking


def look_up(input: Array, table: Array) -> Array:
    """8 bits pick an entry. Of 16, the low seven lie between two, and stay a fraction."""
    if input.itemsize == 1:
        return np.asarray(table[input.astype(np.int16) + 128])
    wide, entries = input.astype(np.int32), table.astype(np.int32)
    index = (wide + 32768) >> 7
    slopes = np.diff(entries)[index]
    if is_checking() and not fits(slopes, ir.i16):
        raise ir.NoAnswer("the step from one entry of the table to the next is no i16")
    found: Array = (entries[index] << 7) + slopes * (wide & 127)
    return found


class _Samples(NamedTuple):
    """Each output lies `rest / unit` of the way from one input to the next."""

    first: Array
    second: Array
    rest: Array
    unit: int


def _samples(size: int, up: int, down: int, offset: int, border: int) -> _Samples:
    count = ((size - 1) * up - offset + border) // down + 1
    index, rest = np.divmod(np.arange(count) * down + offset, up)
    return _Samples(index.clip(0, size - 1), (index + 1).clip(0, size - 1), rest, up)


def resize(
    input: Array, scale: Array, offset: Array, border: Array, is_bilinear: bool
) -> Array:
    """Integers that are interpolated come out multiplied by both scales' numerators."""
    is_float = input.dtype.kind == "f"
    if is_bilinear:
        input = input.astype(np.float64 if is_float else np.int64)
    ends = zip(
        scale.reshape(2, 2).tolist(), offset.tolist(), border.tolist(), strict=True
    )
    for axis, ((up, down), start, end) in enumerate(ends, 1):
        first, second, rest, unit = _samples(input.shape[axis], up, down, start, end)
        if not is_bilinear:
            input = input.take(np.where(2 * rest >= unit, second, first), axis)
            continue
        share = rest.reshape(-1, *[1] * (3 - axis))
        input = (
            input.take(first, axis) * (unit - share) + input.take(second, axis) * share
        )
        if is_float:
            input /= unit
    return input

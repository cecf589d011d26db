"""Pools. Padding counts for nothing in either."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from opgen import ir

from ..storage import Array, fits, stored
from .accumulators import in_order, is_narrow
from .checks import is_checking
from .windows import padded, windows

_KERNEL = (3, 4)


def max_pool(
    input: Array,
    kernel: Sequence[int],
    stride: Sequence[int],
    pad: Sequence[int],
    ignores_nan: bool,
) -> Array:
    if input.dtype.kind == "f":
        least = np.nan if ignores_nan else -np.inf
    else:
        least = np.iinfo(input.dtype).min
    view = windows(padded(input, pad, least), kernel, stride)
    found: Array = (np.fmax if ignores_nan else np.maximum).reduce(view, _KERNEL)
    return found


def average_pool(
    input: Array,
    input_zp: Array,
    output_zp: Array,
    kernel: Sequence[int],
    stride: Sequence[int],
    pad: Sequence[int],
    accumulator: ir.Type,
) -> Array:
    def summed(image: Array, dtype: type) -> Array:
        found: Array = windows(padded(image, pad), kernel, stride).sum(_KERNEL, dtype)
        return found

    counts = summed(np.ones((1, *input.shape[1:3], 1), np.int8), np.int64)
    if is_narrow(accumulator):
        view = windows(padded(input, pad), kernel, stride)
        terms = (view[..., *at, :] for at in np.ndindex(*kernel))
        return in_order(terms, accumulator) / counts
    if input.dtype.kind == "f":
        return stored(summed(input, np.float64), accumulator) / counts
    sums = summed(input, np.int64) - counts * input_zp.item()
    if is_checking() and not fits(sums, accumulator):
        raise ir.NoAnswer(f"the sum of a window overflows {accumulator}")
    # TOSA divides by multiplying with a reciprocal of 31 bits.
    bits = np.frexp(counts - 1)[1].astype(np.int64)
    multiplier, shift = (((1 << 30) + 1) << bits) // counts, 30 + bits
    means = (sums * multiplier + (1 << (shift - 1))) >> shift
    limits = np.iinfo(input.dtype)
    found: Array = np.clip(means + output_zp.item(), limits.min, limits.max)
    return found

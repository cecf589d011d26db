"""Floats narrower than f32, which lose enough at each step for the order to matter."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from opgen import ir

from ..storage import Array, stored


def is_narrow(type: ir.Type) -> bool:
    return isinstance(type, ir.FloatType) and type.width < 32


def in_order(
    terms: Iterable[Array],
    accumulator: ir.Type,
    start: Array | float = 0,
    function: np.ufunc = np.add,
) -> Array:
    """Round each term, and the total after each."""
    total = stored(np.asarray(start), accumulator)
    for term in terms:
        total = stored(function(total, stored(term, accumulator)), accumulator)
    return total

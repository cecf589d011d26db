"""Reductions along one axis."""

from __future__ import annotations

import numpy as np

from opgen import ir

from ..storage import Array
from .accumulators import in_order, is_narrow

_FUNCTIONS: dict[str, np.ufunc] = {
    "all": np.logical_and,
    "any": np.logical_or,
    "product": np.multiply,
    "sum": np.add,
}
_WIDE: dict[str, type] = {"b": np.bool_, "f": np.float64}


def reduce(input: Array, axis: int, kind: str, output: ir.Type) -> Array:
    """The axis stays, with a size of 1. Only a sum of bf16 has a wider accumulator."""
    if is_narrow(output) and (kind, output) != ("sum", ir.bf16):
        function, terms = _FUNCTIONS[kind], np.moveaxis(input, axis, 0)
        total = in_order(terms, output, function.identity, function)
        return np.expand_dims(total, axis)
    dtype = _WIDE.get(input.dtype.kind, np.int64)
    found: Array = _FUNCTIONS[kind].reduce(input, axis, dtype, keepdims=True)
    return found


def reduce_extreme(input: Array, axis: int, kind: str, ignores_nan: bool) -> Array:
    """`kind` is "max" or "min"."""
    function: np.ufunc = getattr(np, f"f{kind}" if ignores_nan else f"{kind}imum")
    found: Array = function.reduce(input, axis, keepdims=True)
    return found


def argmax(input: Array, axis: int, ignores_nan: bool) -> Array:
    """The first of equals wins. With nothing but NaNs, that is the first of all."""
    if ignores_nan:
        input = input == np.fmax.reduce(input, axis, keepdims=True)
    return np.asarray(input.argmax(axis))


def argmin(input: Array, axis: int, ignores_nan: bool) -> Array:
    return argmax(-input if input.dtype.kind == "f" else ~input, axis, ignores_nan)

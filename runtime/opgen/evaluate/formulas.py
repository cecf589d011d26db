"""Runs an op's formulas over arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from opgen import ir

from .functions import Functions
from .numbers import Numbers, as_numbers, either_undefined
from .storage import Array, dtype_of, stored

# Pieces of this many elements stay in the processor's cache from step to step.
_PIECE = 1 << 17

Place = tuple[slice, ...]


def _pieces(shape: tuple[int, ...]) -> Iterator[Place]:
    if prod(shape) <= _PIECE:
        yield (slice(None),) * len(shape)
        return
    axis = next(i for i in range(len(shape)) if prod(shape[i + 1 :]) <= _PIECE)
    step = _PIECE // prod(shape[axis + 1 :])
    rest = (slice(None),) * (len(shape) - axis - 1)
    for outer in np.ndindex(shape[:axis]):
        for start in range(0, shape[axis], step):
            yield *(slice(i, i + 1) for i in outer), slice(start, start + step), *rest


def _part(array: Array, place: Place) -> Array:
    """The last sizes line up, and a size of 1 serves every place."""
    own = zip(array.shape, place[len(place) - array.ndim :], strict=True)
    return np.asarray(array[tuple(slice(None) if n == 1 else at for n, at in own)])


def apply(
    formula: Callable[..., Sequence[Any]],
    operands: Sequence[Array],
    types: Sequence[ir.Type],
    checks: bool,
) -> list[Array]:
    """If it `checks`, raise NoAnswer for an element that is undefined."""
    shape = np.broadcast_shapes(*(each.shape for each in operands))
    if isinstance(types[0], ir.ShapedType) and types[0].is_static:
        if prod(shape) != types[0].element_count:
            shape = np.broadcast_shapes(shape, types[0]._sizes)
    results = [np.empty(shape, dtype_of(type)) for type in types]
    for place in _pieces(shape):
        m = Functions(checks)
        parts = [_part(each, place) for each in operands]
        found = [as_numbers(x) for x in formula(m, *map(Numbers, parts))]
        for result, each, type in zip(results, found, types, strict=True):
            if checks and each.bounds is None and result.dtype.kind != "f":
                each = m.rounded(each, type, "toward_zero")
            result[place] = stored(each.array, type)
            wrong = either_undefined(m.violated, each.undefined) if checks else None
            if wrong is not None and wrong.any():
                raise _undefined(
                    np.broadcast_to(wrong, result[place].shape), parts, place
                )
    return results


def _undefined(wrong: Array, operands: Sequence[Array], place: Place) -> ir.NoAnswer:
    inside = np.unravel_index(wrong.argmax(), wrong.shape)
    index = [int(i) + (at.start or 0) for i, at in zip(inside, place, strict=True)]
    given = ", ".join(str(np.broadcast_to(x, wrong.shape)[inside]) for x in operands)
    return ir.NoAnswer(f"element {index} is undefined for the operands {given}")

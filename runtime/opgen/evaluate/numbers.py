"""An array of the elements that a formula works on: exact integers, or doubles."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from .storage import Array, extremes

Bounds = tuple[int, int]

# By the number of whole bytes that a magnitude fills.
_SIGNED = [np.dtype(f"i{size}") for size in (1, 2, 4, 4, 8, 8, 8, 8)]


class Numbers:
    """Integers carry their `bounds`, by which each step picks a dtype that cannot overflow.

    `undefined` marks the elements that have no value. None means that all have one.
    """

    __slots__ = ("array", "bounds", "undefined")

    def __init__(
        self, array: Any, bounds: Bounds | None = None, undefined: Array | None = None
    ) -> None:
        self.array: Array = np.asarray(array)
        self.undefined = undefined
        if bounds is None and self.array.dtype.kind != "f":
            bounds = (0, 1) if self.array.dtype == bool else extremes(self.array)
        self.bounds = bounds

    @property
    def doubles(self) -> Array:
        return self.array.astype(np.float64, copy=False)

    @property
    def truth(self) -> Array:
        return self.array.astype(bool, copy=False)

    def __add__(self, other: object) -> Numbers:
        return _arithmetic(np.add, operator.add, self, other)

    def __sub__(self, other: object) -> Numbers:
        return _arithmetic(np.subtract, operator.sub, self, other)

    def __rsub__(self, other: object) -> Numbers:
        return _arithmetic(np.subtract, operator.sub, other, self)

    def __mul__(self, other: object) -> Numbers:
        return _arithmetic(np.multiply, operator.mul, self, other)

    def __and__(self, other: object) -> Numbers:
        return _bitwise(np.bitwise_and, self, other)

    def __or__(self, other: object) -> Numbers:
        return _bitwise(np.bitwise_or, self, other)

    def __xor__(self, other: object) -> Numbers:
        return _bitwise(np.bitwise_xor, self, other)

    __radd__, __rmul__ = __add__, __mul__
    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __neg__(self) -> Numbers:
        return on_doubles(np.negative, self) if self.bounds is None else 0 - self

    def __invert__(self) -> Numbers:
        return self ^ -1

    def __lt__(self, other: object) -> Numbers:
        return _compared(np.less, self, other)

    def __le__(self, other: object) -> Numbers:
        return _compared(np.less_equal, self, other)

    def __gt__(self, other: object) -> Numbers:
        return _compared(np.greater, self, other)

    def __ge__(self, other: object) -> Numbers:
        return _compared(np.greater_equal, self, other)

    def __eq__(self, other: object) -> Any:
        return _compared(np.equal, self, other)

    def __ne__(self, other: object) -> Any:
        return _compared(np.not_equal, self, other)


def as_numbers(value: Any) -> Numbers:
    if isinstance(value, Numbers):
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return _integer(value)
    return Numbers(value)


@lru_cache(256)
def _integer(value: int) -> Numbers:
    return Numbers(np.array(value, dtype_for(value, value)), (value, value))


def undefined_value() -> Numbers:
    return Numbers(0, undefined=np.array(True))


def either_undefined(*masks: Array | None) -> Array | None:
    found = None
    for mask in masks:
        if mask is not None:
            found = mask if found is None else found | mask
    return found


def dtype_for(low: int, high: int) -> np.dtype[Any]:
    size = max(~low, high).bit_length() >> 3
    return _SIGNED[size] if size < len(_SIGNED) else np.dtype(object)


def corners(function: Callable[[int, int], int], a: Bounds, b: Bounds) -> Bounds:
    """Return the bounds of a function that is monotonic in each argument."""
    (p, q), (r, s) = a, b
    found = function(p, r), function(p, s), function(q, r), function(q, s)
    return min(found), max(found)


def on_integers(
    function: Callable[..., Any], bounds: Bounds, *operands: Numbers
) -> Numbers:
    ends, undefined = [*bounds], None
    for each in operands:
        ends += each.bounds or ()
        if each.undefined is not None:
            undefined = either_undefined(undefined, each.undefined)
    dtype = dtype_for(min(ends), max(ends))
    found = function(*[each.array.astype(dtype, copy=False) for each in operands])
    # Of objects, NumPy gives a bare int for rank 0.
    return Numbers(
        np.array(found, dtype) if type(found) is int else found, bounds, undefined
    )


def on_doubles(function: Callable[..., Any], *operands: Numbers) -> Numbers:
    found = function(*(each.doubles for each in operands))
    return Numbers(found, None, either_undefined(*(x.undefined for x in operands)))


def _arithmetic(
    function: np.ufunc,
    on_bounds: Callable[[int, int], int],
    left: object,
    right: object,
) -> Numbers:
    a, b = as_numbers(left), as_numbers(right)
    if a.bounds is None or b.bounds is None:
        return on_doubles(function, a, b)
    # A zero point is often zero.
    is_idle = b.bounds == (0, 0) and function is not np.multiply
    if is_idle and b.undefined is None and b.array.size == 1:
        return a
    return on_integers(function, corners(on_bounds, a.bounds, b.bounds), a, b)


def _bitwise(function: np.ufunc, left: object, right: object) -> Numbers:
    a, b = as_numbers(left), as_numbers(right)
    if a.bounds is None or b.bounds is None:
        return undefined_value()
    power = 1 << max(abs(each) for each in (*a.bounds, *b.bounds)).bit_length()
    least = -power if min(*a.bounds, *b.bounds) < 0 else 0
    return on_integers(function, (least, power - 1), a, b)


def _compared(function: np.ufunc, left: object, right: object) -> Numbers:
    a, b = as_numbers(left), as_numbers(right)
    if a.bounds is None or b.bounds is None:
        return on_doubles(function, a, b)
    # Most conditions hold by a wide margin, which the bounds alone show.
    if a.bounds[1] < b.bounds[0] or b.bounds[1] < a.bounds[0]:
        verdict = function(
            int(a.bounds[0] > b.bounds[0]), int(a.bounds[0] < b.bounds[0])
        )
        return Numbers(verdict, None, either_undefined(a.undefined, b.undefined))
    undefined = either_undefined(a.undefined, b.undefined)
    return Numbers(function(a.array, b.array), None, undefined)

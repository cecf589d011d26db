"""Floats without a format: exact ratios, signed zeros, infinities and NaNs.

What IEEE 754 leaves open, such as the sign and payload of a NaN, is as in LLVM's APFloat.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from ..support.floats import Format
from .undefined import UNDEFINED

# A payload is kept at the top of this many bits, so that it means the same in any format.
PAYLOAD_BITS = 112
QUIET = 1 << PAYLOAD_BITS - 1


def _arithmetic(apply: Callable[[Real, Real], Real], swap: bool = False) -> Any:
    def method(self: Real, other: object) -> Any:
        if isinstance(other, int):
            other = from_int(other)
        elif not isinstance(other, Real):
            return UNDEFINED
        a, b = (other, self) if swap else (self, other)
        return first_nan(a, b) or apply(a, b)

    return method


def _comparison(compare: Callable[[int, int], bool], unordered: bool = False) -> Any:
    def method(self: Real, other: object) -> Any:
        if isinstance(other, int):
            other = from_int(other)
        elif not isinstance(other, Real):
            return UNDEFINED
        if self.is_nan or other.is_nan:
            return unordered
        if self.is_infinite and other.is_infinite:
            return compare(self.numerator, other.numerator)
        return compare(self.numerator * other.bottom, other.numerator * self.bottom)

    return method


def _add(a: Real, b: Real) -> Real:
    if a.is_infinite:
        return NAN if b.is_infinite and a.negative != b.negative else a
    if b.is_infinite:
        return b
    if a.bottom == b.bottom:
        top, bottom = a.numerator + b.numerator, a.bottom
    else:
        top = a.numerator * b.bottom + b.numerator * a.bottom
        bottom = a.bottom * b.bottom
    if top:
        return Real(top < 0, abs(top), bottom)
    return Real(a.negative, 0, 1) if a.negative == b.negative else CANCELLED


def _subtract(a: Real, b: Real) -> Real:
    return _add(a, -b)


def _ratio(negative: bool, top: int, bottom: int) -> Real:
    if not bottom:
        return Real(negative, 1, 0) if top else NAN
    return Real(negative, top, bottom)


def _multiply(a: Real, b: Real) -> Real:
    return _ratio(a.negative != b.negative, a.top * b.top, a.bottom * b.bottom)


def _divide(a: Real, b: Real) -> Real:
    return _ratio(a.negative != b.negative, a.top * b.bottom, a.bottom * b.top)


def _remainder(a: Real, b: Real) -> Real:
    if a.is_infinite or not b.top:
        return NAN
    if b.is_infinite:
        return a
    top = (a.top * b.bottom) % (b.top * a.bottom)
    return Real(a.negative, top, a.bottom * b.bottom)


class Real:
    """`top / bottom` with a sign. An infinity is 1 / 0, and a NaN is 0 / 0."""

    __slots__ = ("bottom", "negative", "top")

    def __init__(self, negative: bool, top: int, bottom: int) -> None:
        self.negative, self.top, self.bottom = negative, top, bottom

    is_nan = False

    @property
    def is_infinite(self) -> bool:
        return not self.bottom and not self.is_nan

    @property
    def numerator(self) -> int:
        return -self.top if self.negative else self.top

    def with_sign(self, negative: bool) -> Real:
        return Real(negative, self.top, self.bottom)

    def __neg__(self) -> Real:
        return self.with_sign(not self.negative)

    def __abs__(self) -> Real:
        return self.with_sign(False)

    __add__, __radd__ = _arithmetic(_add), _arithmetic(_add, swap=True)
    __sub__, __rsub__ = _arithmetic(_subtract), _arithmetic(_subtract, swap=True)
    __mul__, __rmul__ = _arithmetic(_multiply), _arithmetic(_multiply, swap=True)
    divide = _arithmetic(_divide)
    # It has the sign of the dividend.
    remainder = _arithmetic(_remainder)

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne, unordered=True)

    def _has_no_bits(self, *other: object) -> Any:
        return UNDEFINED

    __and__ = __rand__ = __or__ = __ror__ = _has_no_bits
    __xor__ = __rxor__ = __invert__ = _has_no_bits


class NaN(Real):
    """`source` is the format that it was read from, the only one where it can signal."""

    __slots__ = ("payload", "source")
    is_nan = True

    def __init__(
        self, negative: bool, payload: int = QUIET, source: Format | None = None
    ) -> None:
        super().__init__(negative, 0, 0)
        self.payload, self.source = payload, source

    @property
    def is_signalling(self) -> bool:
        return not self.payload & QUIET

    def with_sign(self, negative: bool) -> Real:
        return NaN(negative, self.payload, self.source)

    def quieted(self) -> Real:
        return NaN(self.negative, self.payload | QUIET)


NAN = NaN(False)
# The sum of opposites: +0, unless it is rounded downward.
CANCELLED = Real(False, 0, 1)


def first_nan(*operands: object) -> Real | None:
    """Return the NaN that arithmetic on these passes on, if there is one."""
    for each in operands:
        if isinstance(each, NaN):
            return each.quieted()
    return None


def from_int(number: int) -> Real:
    return Real(number < 0, abs(number), 1)


def as_real(number: int | Real) -> Real:
    return from_int(number) if isinstance(number, int) else number

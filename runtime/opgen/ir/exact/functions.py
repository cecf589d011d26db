"""The `m` of generated formulas, for one exact element at a time. See `ods.Math`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..builtin.attributes import FloatAttr, IntegerAttr
from ..builtin.types import FloatType, Type
from ..support import limits
from ..support.errors import NoAnswer
from ..support.floats import NEAREST, ROUNDING_MODES, rounded_ratio
from ..support.unknown import UNKNOWN
from .doubles import through_doubles
from .encoding import (
    Integral,
    Number,
    decode,
    element_of,
    encode,
    from_double,
    from_pattern,
    reads_signed,
    to_pattern,
    wrap,
)
from .reals import NaN, Real, as_real, first_nan
from .undefined import UNDEFINED


def _are_integers(a: Number, b: Number) -> bool:
    return isinstance(a, int) and isinstance(b, int)


def _whole(x: Number, mode: str) -> Number:
    """Round to a whole number. A float stays one, and keeps its sign."""
    if not isinstance(x, Real):
        return x
    if not x.bottom:
        return first_nan(x) or x
    return Real(x.negative, rounded_ratio(x.negative, x.top, x.bottom, mode), 1)


def _extreme(a: Number, b: Number, is_max: bool) -> Number:
    """A NaN wins, and -0 is below +0."""
    if _are_integers(a, b):
        return max(a, b) if is_max else min(a, b)
    if a is UNDEFINED or b is UNDEFINED:
        return UNDEFINED
    a, b = as_real(a), as_real(b)
    is_below = a.negative if a == b else a < b
    return first_nan(a, b) or (b if is_below == is_max else a)


def _extreme_number(a: Number, b: Number, is_max: bool) -> Number:
    """A NaN gives way."""
    if isinstance(a, NaN):
        return first_nan(b) or b
    return a if isinstance(b, NaN) else _extreme(a, b, is_max)


def _first_signalling(*operands: Number) -> Real | None:
    return first_nan(*(x for x in operands if isinstance(x, NaN) and x.is_signalling))


def _inexact(name: str) -> Callable[..., Number]:
    def method(self: Exact, *arguments: Number) -> Number:
        return through_doubles(name, *arguments) if self._has_doubles else UNDEFINED

    return method


class Exact:
    """`has_doubles` says whether a double is precise enough for the op's types."""

    checks = True

    def __init__(self, has_doubles: bool) -> None:
        self._has_doubles = has_doubles

    def number(self, value: object) -> Number:
        if isinstance(value, IntegerAttr):
            return value.value
        if isinstance(value, FloatAttr):
            return decode(value.bits, value.type._encoding)
        if isinstance(value, float):
            return from_double(value)
        is_known = isinstance(value, int) and value is not UNKNOWN
        return value if is_known else UNDEFINED

    def require(self, test: Any) -> None:
        if test is UNDEFINED or not test:
            raise NoAnswer("the result is undefined for these operands")

    def choose(self, test: Any, then: Number, otherwise: Number) -> Number:
        if test is UNDEFINED:
            return UNDEFINED
        return then if test else otherwise

    def both(self, a: Any, b: Any) -> Any:
        return self.choose(a, b, False)

    def either(self, a: Any, b: Any) -> Any:
        return self.choose(a, True, b)

    def negate(self, test: Any) -> Any:
        return self.choose(test, False, True)

    def divide(self, a: Number, b: Number) -> Number:
        if a is UNDEFINED or (_are_integers(a, b) and not b):
            return UNDEFINED
        return as_real(a).divide(b)

    def floor_div(self, a: Number, b: Number) -> Number:
        if _are_integers(a, b):
            return a // b if b else UNDEFINED
        return self.floor(self.divide(a, b))

    def ceil_div(self, a: Number, b: Number) -> Number:
        if _are_integers(a, b):
            return -(-a // b) if b else UNDEFINED
        return self.ceil(self.divide(a, b))

    def trunc_div(self, a: Number, b: Number) -> Number:
        if _are_integers(a, b):
            return self.floor_div(a, b) if (a < 0) == (b < 0) else self.ceil_div(a, b)
        return self.trunc(self.divide(a, b))

    def trunc_rem(self, a: Number, b: Number) -> Number:
        if _are_integers(a, b):
            return a - b * self.trunc_div(a, b)
        return UNDEFINED if a is UNDEFINED else as_real(a).remainder(b)

    def modulo(self, a: Number, b: Number) -> Number:
        if _are_integers(a, b):
            return a % b if b else UNDEFINED
        rest = self.trunc_rem(a, b)
        if rest is UNDEFINED or rest.is_nan or rest.negative == as_real(b).negative:
            return rest
        return rest + b if rest.top else -rest

    def shift_left(self, a: Number, b: Number) -> Number:
        is_sound = _are_integers(a, b) and 0 <= b <= limits.EXACT_BITS
        return a << b if is_sound else UNDEFINED

    def shift_right(self, a: Number, b: Number) -> Number:
        return a >> b if _are_integers(a, b) and b >= 0 else UNDEFINED

    def signed(self, x: Number, type: Type) -> Number:
        scalar = element_of(type)
        return (
            wrap(x, scalar.width, True) if isinstance(scalar, Integral) else UNDEFINED
        )

    def unsigned(self, x: Number, type: Type) -> Number:
        scalar = element_of(type)
        if isinstance(scalar, Integral):
            return wrap(x, scalar.width, False)
        return UNDEFINED

    def rounded(self, x: Number, type: Type, mode: str = "") -> Number:
        scalar, mode = element_of(type), mode or NEAREST
        if mode not in ROUNDING_MODES:
            return UNDEFINED
        if isinstance(scalar, Integral):
            return wrap(_whole(x, mode), scalar.width, reads_signed(scalar))
        if not isinstance(scalar, FloatType):
            return UNDEFINED
        bits = encode(x, scalar._encoding, mode)
        return UNDEFINED if bits is UNDEFINED else decode(bits, scalar._encoding)

    def fits(self, x: Number, type: Type) -> Any:
        if x is UNDEFINED:
            return UNDEFINED
        kept = self.rounded(x, type)
        if isinstance(x, NaN):
            return kept is not UNDEFINED
        return kept is not UNDEFINED and kept == x

    def bits(self, x: Number, type: Type) -> Number:
        return to_pattern(x, element_of(type))

    def from_bits(self, x: Number, type: Type) -> Number:
        return from_pattern(x, element_of(type)) if isinstance(x, int) else UNDEFINED

    def _count(self, x: Number, type: Type, count: Callable[[int, int], int]) -> Number:
        scalar, bits = element_of(type), self.bits(x, type)
        if bits is UNDEFINED:
            return UNDEFINED
        assert isinstance(scalar, Integral | FloatType)
        return count(bits, scalar.width)

    def leading_zeros(self, x: Number, type: Type) -> Number:
        return self._count(x, type, lambda bits, width: width - bits.bit_length())

    def trailing_zeros(self, x: Number, type: Type) -> Number:
        return self._count(
            x,
            type,
            lambda bits, width: (bits & -bits).bit_length() - 1 if bits else width,
        )

    def popcount(self, x: Number, type: Type) -> Number:
        return self._count(x, type, lambda bits, _: bits.bit_count())

    def is_subnormal(self, x: Number, type: Type) -> Any:
        scalar, bits = element_of(type), self.bits(x, type)
        if bits is UNDEFINED:
            return UNDEFINED
        if not isinstance(scalar, FloatType):
            return False
        exponent, fraction = scalar._encoding._fields(bits)
        return exponent == 0 and fraction != 0

    def is_nan(self, x: Number) -> Any:
        return UNDEFINED if x is UNDEFINED else isinstance(x, NaN)

    def is_inf(self, x: Number) -> Any:
        return UNDEFINED if x is UNDEFINED else as_real(x).is_infinite

    def abs(self, x: Number) -> Number:
        return abs(x)

    def copysign(self, x: Number, sign: Number) -> Number:
        if x is UNDEFINED or sign is UNDEFINED:
            return UNDEFINED
        if _are_integers(x, sign):
            return -abs(x) if sign < 0 else abs(x)
        return as_real(x).with_sign(as_real(sign).negative)

    def min(self, a: Number, b: Number) -> Number:
        return _extreme(a, b, is_max=False)

    def max(self, a: Number, b: Number) -> Number:
        return _extreme(a, b, is_max=True)

    def minimum_number(self, a: Number, b: Number) -> Number:
        return _extreme_number(a, b, is_max=False)

    def maximum_number(self, a: Number, b: Number) -> Number:
        return _extreme_number(a, b, is_max=True)

    def min_num(self, a: Number, b: Number) -> Number:
        if a is UNDEFINED or b is UNDEFINED:
            return UNDEFINED
        return _first_signalling(a, b) or self.minimum_number(a, b)

    def max_num(self, a: Number, b: Number) -> Number:
        if a is UNDEFINED or b is UNDEFINED:
            return UNDEFINED
        return _first_signalling(a, b) or self.maximum_number(a, b)

    def floor(self, x: Number) -> Number:
        return _whole(x, "downward")

    def ceil(self, x: Number) -> Number:
        return _whole(x, "upward")

    def trunc(self, x: Number) -> Number:
        return _whole(x, "toward_zero")

    def round_even(self, x: Number) -> Number:
        return _whole(x, NEAREST)

    def round_away(self, x: Number) -> Number:
        return _whole(x, "to_nearest_away")

    def pow(self, a: Number, b: Number) -> Number:
        if not _are_integers(a, b):
            return through_doubles("pow", a, b) if self._has_doubles else UNDEFINED
        if abs(a) > 1 and a.bit_length() * abs(b) > limits.EXACT_BITS:
            return UNDEFINED
        return a**b if b >= 0 else self.divide(1, a**-b)

    sqrt, cbrt = _inexact("sqrt"), _inexact("cbrt")
    exp, exp2, expm1 = _inexact("exp"), _inexact("exp2"), _inexact("expm1")
    log, log2 = _inexact("log"), _inexact("log2")
    log10, log1p = _inexact("log10"), _inexact("log1p")
    sin, cos, tan = _inexact("sin"), _inexact("cos"), _inexact("tan")
    asin, acos, atan = _inexact("asin"), _inexact("acos"), _inexact("atan")
    sinh, cosh, tanh = _inexact("sinh"), _inexact("cosh"), _inexact("tanh")
    asinh, acosh, atanh = _inexact("asinh"), _inexact("acosh"), _inexact("atanh")
    erf, erfc, atan2 = _inexact("erf"), _inexact("erfc"), _inexact("atan2")

"""Exact numbers from the bits of a type, and back."""

from __future__ import annotations

from typing import Any

from ..builtin.types import FloatType, IndexType, IntegerType, ShapedType, Type, i1
from ..support.floats import FORMATS, NEAREST, Format
from .reals import CANCELLED, PAYLOAD_BITS, QUIET, NaN, Real, as_real
from .undefined import UNDEFINED

# An int, a bool, a Real or UNDEFINED.
Number = Any
Integral = IntegerType | IndexType
DOUBLE = FORMATS["f64"]


def element_of(type: Type) -> Type:
    return type.element if isinstance(type, ShapedType) else type


def reads_signed(type: Integral) -> bool:
    return type.signedness != "unsigned" and type is not i1


def wrap(number: Number, width: int, is_signed: bool) -> Number:
    """An integer wraps around. A float is cut toward zero, and must then fit."""
    if isinstance(number, int):
        half = (1 << width) >> 1 if is_signed else 0
        return ((number + half) & ((1 << width) - 1)) - half
    if number is UNDEFINED or not number.bottom:
        return UNDEFINED
    whole = number.top // number.bottom
    whole = -whole if number.negative else whole
    return whole if wrap(whole, width, is_signed) == whole else UNDEFINED


def decode(bits: int, format: Format) -> Number:
    negative = bool(bits & format._sign)
    if (
        format.explicit_one
        and format._join(*format._fields(bits)) != bits & ~format._sign
    ):
        # The stored leading bit contradicts the exponent.
        return UNDEFINED
    if not format._is_special(bits):
        mantissa, power = format._magnitude(bits)
        if power >= 0:
            return Real(negative, mantissa << power, 1)
        return Real(negative, mantissa, 1 << -power)
    payload = format._fields(bits)[1] << PAYLOAD_BITS - format.fraction
    if format.specials != "ieee":
        return NaN(negative and format.specials == "ones", payload | QUIET, format)
    return NaN(negative, payload, format) if payload else Real(negative, 1, 0)


def encode(number: Number, format: Format, mode: str = NEAREST) -> Number:
    """Round to a pattern, which is undefined if the format has nothing like the number."""
    if number is UNDEFINED:
        return UNDEFINED
    real = as_real(number)
    if isinstance(real, NaN):
        return _encode_nan(real, format)
    if real.negative and real.top and not format.is_signed:
        return UNDEFINED
    if real.is_infinite:
        if format.specials == "none":
            return UNDEFINED
        return format._beyond(real.negative, nan=False)
    if format.is_scale and real.top << format.bias < real.bottom:
        return UNDEFINED
    negative = mode == "downward" if real is CANCELLED else real.negative
    return format._round(negative, real.top, real.bottom, mode)


def _encode_nan(nan: NaN, format: Format) -> Number:
    if format.specials == "none":
        return UNDEFINED
    if format.specials != "ieee":
        # MLIR carries the sign bit of a NaN that stands in for -0 only into these formats.
        was_minus_zero = nan.source is not None and nan.source.specials == "minus zero"
        return format._beyond(nan.negative or was_minus_zero, nan=True)
    payload = nan.payload if nan.source is format else nan.payload | QUIET
    bits = format._join(format._top, payload >> PAYLOAD_BITS - format.fraction)
    return bits | format._sign if nan.negative else bits


def from_pattern(bits: int, type: Type) -> Number:
    if isinstance(type, FloatType):
        return decode(wrap(bits, type.width, False), type._encoding)
    if isinstance(type, Integral):
        return wrap(bits, type.width, reads_signed(type))
    return UNDEFINED


def to_pattern(number: Number, type: Type) -> Number:
    """Return the bits that a result of this type holds, as an integer without a sign."""
    if isinstance(type, FloatType):
        return encode(number, type._encoding)
    if isinstance(type, Integral):
        return wrap(wrap(number, type.width, reads_signed(type)), type.width, False)
    return UNDEFINED


def from_double(value: float) -> Number:
    return decode(DOUBLE.from_float(value), DOUBLE)

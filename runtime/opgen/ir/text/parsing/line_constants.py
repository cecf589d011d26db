"""Reads the constants that most lines hold, from their whole text.

None leaves the text to the general parser, which also says what is wrong with it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...builtin.attributes import FloatAttr, IntegerAttr, fit_integer
from ...builtin.dense import DenseElementsAttr, byte_width, pack
from ...builtin.types import FloatType, IntegerType, ShapedType, Type

_INTEGER = "(?:-?[1-9][0-9]{0,18}|0)"
_FLOAT = r"-?[0-9]{1,20}+\.[0-9]{1,20}+(?:[eE][-+][0-9]{2})?"
_number = re.compile(rf"(?:({_FLOAT})|({_INTEGER})) : ").match
# Its groups are floats and integers: one, or several in brackets.
_dense = re.compile(
    rf"dense<(\[)?(?:({_FLOAT}(?:, {_FLOAT})*+)|({_INTEGER}(?:, {_INTEGER})*+))"
    r"(?(1)\])> : "
).match


def read_number(text: str, types: Mapping[str, Type]) -> IntegerAttr | FloatAttr | None:
    """Read `-3 : i8`."""
    match = _number(text)
    if match is None:
        return None
    real, whole = match.groups()
    type = types[text[match.end() :]]
    if real and isinstance(type, FloatType) and type._encoding.is_signed:
        return FloatAttr.from_bits(type._encoding.from_decimal(real), type)
    if whole and isinstance(type, IntegerType) and type.width > 1:
        return IntegerAttr(int(whole), type)
    return None


def read_dense(text: str, types: Mapping[str, Type]) -> DenseElementsAttr | None:
    """Read `dense<1> : tensor<2x2xi8>` or `dense<[1, 2]> : tensor<2xi8>`."""
    match = _dense(text)
    if match is None:
        return None
    bracket, reals, wholes = match.groups()
    type, numbers = types[text[match.end() :]], (reals or wholes).split(", ")
    if not isinstance(type, ShapedType) or not type.is_static:
        return None
    if type.shape != (len(numbers),) if bracket else len(numbers) > 1:
        return None
    element, dense = type.element, DenseElementsAttr.__new__(DenseElementsAttr)
    if reals and isinstance(element, FloatType) and element._encoding.is_signed:
        patterns = map(element._encoding.from_decimal, numbers)
        dense._store(pack(patterns, element), type, element)
    elif reals or not isinstance(element, IntegerType) or not 1 < element.width <= 64:
        return None
    elif bracket:
        values = [fit_integer(int(each), element) for each in numbers]
        dense._store(pack(values, element), type, element)
    else:
        value = fit_integer(int(wholes), element)
        bits = value & (1 << element.width) - 1
        dense.data = bits.to_bytes(byte_width(element), "little")
        dense.type, dense.is_splat, dense._values = type, True, (value,)
    return dense

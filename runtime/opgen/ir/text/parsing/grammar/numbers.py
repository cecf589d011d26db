"""Parses number literals, and holds them against the type that follows them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....builtin import types
from ....builtin.attributes import FloatAttr, IntegerAttr, fit_integer, number_attribute
from ....builtin.types import FloatType, Type
from ....support.errors import Error
from ....support.strings import shorten

if TYPE_CHECKING:
    from ..attribute_parser import AttributeParser

# A number's match, or a bool; with the offset for errors.
Literal = tuple["re.Match[str] | bool", int]


def literal(p: AttributeParser) -> Literal:
    start = p.offset
    return p.boolean() if p.at(("t", "f")) else p._number(), start


def parse_number(p: AttributeParser, type: Type | None) -> IntegerAttr | FloatAttr:
    start = p.offset
    number = p._number()
    if type is None:
        default = types.i64 if number[4] is None else types.f64
        type = p.type() if p.accept(":") else default
    return scalar(p, (number, start), type)


def scalar(p: AttributeParser, written: Literal, type: Type) -> IntegerAttr | FloatAttr:
    pattern = bit_pattern(p, written, type)
    if isinstance(type, FloatType):
        return FloatAttr.from_bits(pattern, type)
    return number_attribute(pattern, type)


def bit_pattern(p: AttributeParser, written: Literal | int, type: Type) -> int:
    """Return an integer's value, or a float's bits."""
    if isinstance(written, int):
        if isinstance(type, FloatType):
            raise Error(f"{written} is an integer; write {written}.0 for {type}")
        assert isinstance(type, (types.IntegerType, types.IndexType))
        return fit_integer(written, type)
    number, offset = written
    if isinstance(number, bool):
        if not isinstance(type, types.IntegerType) or type.width != 1:
            raise p.error(f"true and false have the type i1, not {type}", offset)
        return -number if type.signedness == "signed" else number
    sign, hexadecimal, decimal, fraction = number.groups()
    if isinstance(type, FloatType):
        if sign and not type._encoding.is_signed:
            raise p.error(f"{type} has no sign", offset)
        if fraction is not None:
            return type._encoding.from_decimal(sign + decimal)
        if hexadecimal is None:
            raise p.error(f"this is an integer; add '.0' for {type}", offset)
        if sign or int(hexadecimal, 16).bit_length() > type.width:
            raise p.error(f"this is not a bit pattern of {type}", offset)
        return int(hexadecimal, 16)
    if fraction is not None or not isinstance(
        type, (types.IntegerType, types.IndexType)
    ):
        raise p.error(f"this number cannot have the type {shorten(type)}", offset)
    value = int(decimal) if hexadecimal is None else int(hexadecimal, 16)
    if sign and not value:
        raise p.error("an integer has no minus zero", offset)
    try:
        return fit_integer(-value if sign else value, type)
    except Error as error:
        raise p._placed(error, offset) from None

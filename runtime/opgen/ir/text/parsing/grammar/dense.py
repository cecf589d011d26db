"""Parses `dense<...>` against the type that follows it."""

from __future__ import annotations

import re
from binascii import a2b_hex
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ....builtin import types
from ....builtin.attributes import TypedAttr
from ....builtin.dense import (
    DenseElementsAttr,
    pack,
    scalar_of,
    static_type,
)
from ....builtin.types import ComplexType, ShapedType, Type
from ....support.errors import Error
from ....support.strings import shorten
from ..scanner import token
from .numbers import Literal, bit_pattern, literal

if TYPE_CHECKING:
    from ..attribute_parser import AttributeParser

# A whole row of short decimal integers, which is most of what real files hold.
_INTEGER = "(?:-?[1-9][0-9]{0,18}|0)"
_integer_row = token(rf"\[({_INTEGER}(?:, {_INTEGER})*+)\]")
_at_strings = re.compile(r'\[[\[\s]*+"|"(?!0x)').match


class _Elements(NamedTuple):
    """Elements as they are written, ahead of their type: literals in a shape, or bytes."""

    leaves: list[Literal | int]
    shape: tuple[int, ...]
    data: bytes | None


def integer_list(p: AttributeParser) -> list[int]:
    row = _integer_row(p._text, p.offset)
    if row is None:
        return p.bracketed("[", p.integer)
    p.offset = row.end()
    return list(map(int, row[1].split(", ")))


def parse_dense(p: AttributeParser, type: Type | None) -> TypedAttr:
    p.expect("<")
    if _at_strings(p._text, p.offset):
        from .elements import parse_strings

        return parse_strings(p, type)
    start = p.offset
    elements = _Elements([], (), None) if p.at(">") else parse_elements(p)
    p.expect(">")
    type = elements_type(p, type)
    try:
        return filled(p, elements, type)
    except Error:
        if not elements.leaves:
            raise
    # A row that was read whole has no offsets, and the error should point at its number.
    p.offset, leaves = start, list[Literal | int]()
    return filled(p, _Elements(leaves, _rows(p, leaves, whole=False), None), type)


def parse_elements(p: AttributeParser) -> _Elements:
    if p.at('"'):
        return _Elements([], (), hex_data(p))
    leaves: list[Literal | int] = []
    return _Elements(leaves, _rows(p, leaves), None)


def elements_type(p: AttributeParser, type: Type | None) -> ShapedType:
    if type is None:
        p.expect(":")
        type = p.type()
    return static_type(type)


def filled(
    p: AttributeParser, elements: _Elements, type: ShapedType
) -> DenseElementsAttr:
    leaves, shape, data = elements
    scalar = scalar_of(type)
    if data is not None:
        if scalar is types.i1:
            data = data.translate(b"\0" + b"\1" * 255)
        return DenseElementsAttr.from_bytes(data, type)
    is_complex = shape[-1:] == (-2,)
    if leaves and is_complex != isinstance(type.element, ComplexType):
        raise Error(f"these elements do not have the type {type.element}")
    shape = shape[:-1] if is_complex else shape
    if shape and shape != type.shape:
        raise Error(
            f"these elements have the shape {shorten(list(shape))}, but their type is {shorten(type)}"
        )
    data = pack([bit_pattern(p, leaf, scalar) for leaf in leaves], scalar)
    dense = DenseElementsAttr.__new__(DenseElementsAttr)
    dense._store(data, type, scalar)
    return dense


def hex_data(p: AttributeParser) -> bytes:
    text, start = p._text, p.offset
    end = text.find('"', start + 1)
    try:
        if end < 0 or not text.startswith("0x", start + 1):
            raise ValueError
        data = a2b_hex(text[start + 3 : end])
    except ValueError:
        raise p.error('expected "0x" and pairs of hex digits') from None
    p._skip_to(end + 1)
    return data


def _rows(
    p: AttributeParser, leaves: list[Literal | int], whole: bool = True
) -> tuple[int, ...]:
    """Collect the elements and return their shape; a final -2 marks complex ones."""
    if p.accept("("):
        leaves.append(literal(p))
        p.expect(",")
        leaves.append(literal(p))
        p.expect(")")
        return (-2,)
    if not p.at("["):
        leaves.append(literal(p))
        return ()
    if whole and (row := _integer_row(p._text, p.offset)) is not None:
        numbers = row[1].split(", ")
        leaves += map(int, numbers)
        p.offset = row.end()
        return (len(numbers),)
    return list_shape(p, lambda: _rows(p, leaves, whole))


def list_shape(
    p: AttributeParser, row: Callable[[], tuple[int, ...]]
) -> tuple[int, ...]:
    start = p.offset
    p._descend()
    shapes = p.bracketed("[", row)
    p._depth -= 1
    if len(set(shapes)) > 1:
        raise p.error("the rows of this list differ in shape", start)
    return (len(shapes), *(shapes[0] if shapes else ()))

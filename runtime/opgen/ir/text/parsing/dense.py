"""Parses number literals and `dense<...>` against the type that follows them."""

from __future__ import annotations

import re
from binascii import a2b_hex
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ...builtin import types
from ...builtin.attributes import (
    FloatAttr,
    IntegerAttr,
    TypedAttr,
    fit_integer,
    number_attribute,
)
from ...builtin.dense import DenseElementsAttr, pack, scalar_of, static_type
from ...builtin.types import ComplexType, FloatType, ShapedType, Type
from ...support.errors import Error
from ...support.strings import shorten
from .scanner import token
from .types import TypeParser

# A number's match, or a bool; with the offset for errors.
_Literal = tuple["re.Match[str] | bool", int]

# A whole row of short decimal integers, which is most of what real files hold.
_integer_row = token(r"\[((?:-?[1-9][0-9]{0,18}|0)(?:, (?:-?[1-9][0-9]{0,18}|0))*+)\]")
_splat = token(
    r"<(0|-?[1-9][0-9]{0,18}|-?[0-9]{1,20}\.[0-9]{1,20}(?:e[-+][0-9]{2})?)> :"
)
_at_strings = re.compile(r'\[[\[\s]*+"|"(?!0x)').match


class _Elements(NamedTuple):
    """Elements as they are written, ahead of their type: literals in a shape, or bytes."""

    leaves: list[_Literal | int]
    shape: tuple[int, ...]
    data: bytes | None


@lru_cache(maxsize=4096)
def _element_bytes(number: str, element: Type) -> bytes | None:
    """None leaves the number to the general parser, which says what is wrong with it."""
    if isinstance(element, FloatType) and element._encoding.is_signed and "." in number:
        bits = element._encoding.from_decimal(number)
    elif isinstance(element, types.IntegerType) and 1 < element.width <= 64:
        try:
            bits = fit_integer(int(number), element)
        except (Error, ValueError):
            return None
    else:
        return None
    return pack([bits], element)


class DenseParser(TypeParser):
    def _pattern(self, literal: _Literal | int, type: Type) -> int:
        """Return an integer's value, or a float's bits."""
        if isinstance(literal, int):
            if isinstance(type, FloatType):
                raise Error(f"{literal} is an integer; write {literal}.0 for {type}")
            assert isinstance(type, (types.IntegerType, types.IndexType))
            return fit_integer(literal, type)
        number, offset = literal
        if isinstance(number, bool):
            if not isinstance(type, types.IntegerType) or type.width != 1:
                raise self.error(f"true and false have the type i1, not {type}", offset)
            return -number if type.signedness == "signed" else number
        sign, hexadecimal, decimal, fraction = number.groups()
        if isinstance(type, FloatType):
            if sign and not type._encoding.is_signed:
                raise self.error(f"{type} has no sign", offset)
            if fraction is not None:
                return type._encoding.from_decimal(sign + decimal)
            if hexadecimal is None:
                raise self.error(f"this is an integer; add '.0' for {type}", offset)
            if sign or int(hexadecimal, 16).bit_length() > type.width:
                raise self.error(f"this is not a bit pattern of {type}", offset)
            return int(hexadecimal, 16)
        if fraction is not None or not isinstance(
            type, (types.IntegerType, types.IndexType)
        ):
            raise self.error(
                f"this number cannot have the type {shorten(type)}", offset
            )
        value = int(decimal) if hexadecimal is None else int(hexadecimal, 16)
        if sign and not value:
            raise self.error("an integer has no minus zero", offset)
        try:
            return fit_integer(-value if sign else value, type)
        except Error as error:
            raise self._placed(error, offset) from None

    def _literal(self) -> _Literal:
        start = self.offset
        return self.boolean() if self.at(("t", "f")) else self._number(), start

    def _scalar(self, literal: _Literal, type: Type) -> IntegerAttr | FloatAttr:
        pattern = self._pattern(literal, type)
        if isinstance(type, FloatType):
            return FloatAttr.from_bits(pattern, type)
        return number_attribute(pattern, type)

    def number(self, type: Type) -> IntegerAttr | FloatAttr:
        """Read a number, or a bool, that is written without its type."""
        return self._scalar(self._literal(), type)

    def _typed_number(self, type: Type | None) -> IntegerAttr | FloatAttr:
        start = self.offset
        number = self._number()
        if type is None:
            default = types.i64 if number[4] is None else types.f64
            type = self.type() if self.accept(":") else default
        return self._scalar((number, start), type)

    def _dense(self, type: Type | None) -> TypedAttr:
        """A splat of a plain number, with a type seen before, is read in two steps."""
        start = self.offset
        splat = _splat(self._text, start) if type is None else None
        if splat is not None:
            self.offset = splat.end()
            shaped = self._known_type()
            if isinstance(shaped, ShapedType) and shaped.is_static:
                if data := _element_bytes(splat[1], shaped.element):
                    dense = DenseElementsAttr.__new__(DenseElementsAttr)
                    dense.type, dense.data, dense.is_splat = shaped, data, True
                    return dense
            self.offset = start
        return self._dense_body(type)

    def _dense_body(self, type: Type | None) -> TypedAttr:
        self.expect("<")
        if _at_strings(self._text, self.offset):
            from .elements import parse_strings

            return parse_strings(self, type)
        elements = _Elements([], (), None) if self.at(">") else self._elements()
        self.expect(">")
        return self._filled(elements, self._elements_type(type))

    def _elements(self) -> _Elements:
        if self.at('"'):
            return _Elements([], (), self._hex_data())
        leaves: list[_Literal | int] = []
        return _Elements(leaves, self._rows(leaves), None)

    def _elements_type(self, type: Type | None) -> ShapedType:
        if type is None:
            self.expect(":")
            type = self.type()
        return static_type(type)

    def _filled(self, elements: _Elements, type: ShapedType) -> DenseElementsAttr:
        leaves, shape, data = elements
        scalar = scalar_of(type)
        if data is not None:
            if scalar is types.i1:
                data = data.translate(b"\0" + b"\1" * 255)
            return DenseElementsAttr.from_bytes(data, type)
        is_complex = shape[-1:] == (-2,)
        if leaves and is_complex != isinstance(type.element, ComplexType):
            raise Error(f"these elements do not have the type {type.element}")
        shape = shape[: len(shape) - is_complex]
        if shape and shape != type.shape:
            raise Error(
                f"these elements have the shape {shorten(list(shape))}, but their type is {shorten(type)}"
            )
        data = pack([self._pattern(leaf, scalar) for leaf in leaves], scalar)
        dense = DenseElementsAttr.__new__(DenseElementsAttr)
        dense._store(data, type, scalar)
        return dense

    def _hex_data(self) -> bytes:
        text, start = self._text, self.offset
        end = text.find('"', start + 1)
        try:
            if end < 0 or not text.startswith("0x", start + 1):
                raise ValueError
            data = a2b_hex(text[start + 3 : end])
        except ValueError:
            raise self.error('expected "0x" and pairs of hex digits') from None
        self._skip_to(end + 1)
        return data

    def _rows(self, leaves: list[_Literal | int]) -> tuple[int, ...]:
        """Collect the elements and return their shape; a final -2 marks complex ones."""
        if self.accept("("):
            leaves.append(self._literal())
            self.expect(",")
            leaves.append(self._literal())
            self.expect(")")
            return (-2,)
        if not self.at("["):
            leaves.append(self._literal())
            return ()
        if (row := _integer_row(self._text, self.offset)) is not None:
            numbers = row[1].split(", ")
            leaves += map(int, numbers)
            self.offset = row.end()
            return (len(numbers),)
        return self._list_shape(lambda: self._rows(leaves))

    def _list_shape(self, row: Callable[[], tuple[int, ...]]) -> tuple[int, ...]:
        start = self.offset
        self._descend()
        shapes = self.bracketed("[", row)
        self._depth -= 1
        if len(set(shapes)) > 1:
            raise self.error("the rows of this list differ in shape", start)
        return (len(shapes), *(shapes[0] if shapes else ()))

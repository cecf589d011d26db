"""Parses the builtin types."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....builtin import types
from ....builtin.attributes import LayoutAttr
from ....builtin.types import FunctionType, Shape, Type
from ....support import limits
from ....support.floats import FORMATS
from ..scanner import token
from .dialect_symbols import parse_symbol

if TYPE_CHECKING:
    from ..attribute_parser import AttributeParser

_size = token(r"([0-9]+|\?|\[\s*([0-9]+)\s*\])\s*x")
_integer_type = re.compile(r"([su]?)i([0-9]+)").fullmatch
_SIGNEDNESS: dict[str, types.Signedness] = {
    "": "signless",
    "s": "signed",
    "u": "unsigned",
}
_KEYWORDS = ("index", "none", "complex", "tuple", "tensor", "vector", "memref")


def starts_type(word: str) -> bool:
    return word in _KEYWORDS or word in FORMATS or bool(_integer_type(word))


def parse_type(p: AttributeParser) -> Type:
    if p.at("!"):
        found: Type = parse_symbol(p, "type", types.OpaqueType)
        return found
    if p.at("("):
        return parse_function_type(p)
    if not p.at_type():
        raise p.expected("a type")
    word = p.keyword()
    if word in FORMATS:
        return types.FloatType(word)
    if integer := _integer_type(word):
        return types.IntegerType(
            int(integer[2].lstrip("0")[:20] or 0), _SIGNEDNESS[integer[1]]
        )
    if word in ("index", "none"):
        return types.index if word == "index" else types.none
    if word == "tuple":
        return types.TupleType(p.bracketed("<", p.type))
    p.expect("<")
    type = _container(p, word)
    p.expect(">")
    return type


def _container(p: AttributeParser, word: str) -> Type:
    if word == "complex":
        return types.ComplexType(p.type())
    if word == "vector":
        scalable: list[bool] = []
        return types.VectorType(_sizes(p, scalable), p.type(), scalable)
    shape, element = parse_shape(p), p.type()
    if word == "tensor":
        return types.TensorType(
            shape, element, p.attribute() if p.accept(",") else None
        )
    layout = space = None
    while p.accept(","):
        extra = p.attribute()
        if space is not None:
            raise p.error("a memref's memory space comes last")
        if isinstance(extra, LayoutAttr):
            layout = extra
        else:
            space = extra
    return types.MemRefType(shape, element, layout, space)


def parse_function_type(p: AttributeParser) -> FunctionType:
    inputs = p.bracketed("(", p.type)
    p.expect("->")
    results = p.bracketed("(", p.type) if p.at("(") else [p.type()]
    return FunctionType(inputs, results)


def parse_shape(p: AttributeParser) -> Shape | None:
    """Read the sizes in front of an element type: `2x?x`, or `*x` for None."""
    if p.accept("*"):
        if not p.at("x"):
            raise p.expected("'x'")
        p._skip_to(p.offset + 1)
        return None
    return _sizes(p, scalable=None)


def _sizes(p: AttributeParser, scalable: list[bool] | None) -> Shape:
    sizes: list[int | None] = []
    while (match := _size(p._text, p.offset)) is not None:
        if scalable is not None:
            scalable.append(match[2] is not None)
        elif match[2] is not None:
            break
        digits = match[2] or match[1]
        if len(digits) > limits.NUMBER_LENGTH:
            raise p._long_number()
        sizes.append(None if digits == "?" else int(digits))
        p.offset = match.end()
    return tuple(sizes)

"""Parses the builtin attributes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ....builtin import attributes, types
from ....builtin.attribute import Attribute
from ....builtin.attributes import OpaqueAttr
from ....builtin.types import Type
from ....support.errors import Error
from ....support.strings import shorten
from .. import repeats
from .dense import parse_dense
from .dialect_symbols import parse_symbol
from .locations import parse_location
from .numbers import parse_number
from .types import starts_type

if TYPE_CHECKING:
    from ..attribute_parser import AttributeParser

# A format may have these words as its own, so only their bracket marks an attribute.
_OPENERS = {
    "distinct": "[",
    "affine_map": "<",
    "affine_set": "<",
    "strided": "<",
    "sparse": "<",
    "dense_resource": "<",
}
_KEYWORDS = {"true", "false", "unit", "dense", "array", "loc", *_OPENERS}


def starts_attribute(word: str) -> bool:
    return word in _KEYWORDS or starts_type(word)


def at_attribute(p: AttributeParser) -> bool:
    if p.at(("#", "@", '"', "[", "{")) or p.at_number():
        return True
    word = p.peek_keyword()
    if word in _OPENERS:
        return p.peek(f"{word} {_OPENERS[word]}")
    return word in _KEYWORDS or p.at_type()


def parse_attribute(p: AttributeParser, type: Type | None) -> Attribute:
    first = p._text[p.offset : p.offset + 1]
    if first.isdigit() or first == "-":
        return parse_number(p, type)
    if p._text.startswith("dense<", p.offset):
        p.offset += len("dense")
        return parse_dense(p, type)
    if first == '"':
        value = p.string()
        if type is None:
            type = p.type() if p.accept(":") else types.none
        return attributes.StringAttr(value, type)
    if first == "[":
        return p._repeats.read(p, repeats.ARRAY, _parse_array)
    if first == "{":
        return p._repeats.read(p, repeats.DICTIONARY, _parse_dictionary)
    if first == "@":
        path = [p.symbol_name()]
        while p.accept(": :"):
            path.append(p.symbol_name())
        return attributes.SymbolRefAttr(*path)
    if first == "#":
        found: Attribute = parse_symbol(p, "attribute", partial(_opaque_attribute, p))
        return found
    if p.peek_keyword() in _KEYWORDS:
        return _keyword_attribute(p, p.keyword(), type)
    if not p.at_type():
        raise p.expected("an attribute")
    return attributes.TypeAttr(p.type())


def _parse_array(p: AttributeParser) -> Attribute:
    return attributes.ArrayAttr(p.bracketed("[", p.attribute))


def _parse_dictionary(p: AttributeParser) -> Attribute:
    return attributes.DictionaryAttr({} if p.at("{-#") else parse_entries(p))


def _opaque_attribute(p: AttributeParser, spelling: str) -> OpaqueAttr:
    return OpaqueAttr(spelling, p.type() if p.accept(":") else types.none)


def _keyword_attribute(p: AttributeParser, word: str, type: Type | None) -> Attribute:
    if word == "dense":
        return parse_dense(p, type)
    if word in ("true", "false"):
        return attributes.TRUE if word == "true" else attributes.FALSE
    if word == "unit":
        return attributes.UNIT
    if word == "loc":
        p.expect("(")
        location = parse_location(p)
        p.expect(")")
        return location
    if word == "array":
        p.expect("<")
        element = p.type()
        if element is types.i1 and p.accept(":"):
            flags = p.comma_list(p.boolean)
            p.expect(">")
            return attributes.DenseArrayAttr(flags, element)
        values = p.comma_list(lambda: p.number(element)) if p.accept(":") else []
        p.expect(">")
        return attributes.DenseArrayAttr(values, element)
    if word == "distinct":
        return _distinct_attribute(p)
    p.expect("<")
    return _rare_attribute(p, word, type)


def _rare_attribute(p: AttributeParser, word: str, type: Type | None) -> Attribute:
    """Few files have these, so their parsers are loaded on demand."""
    if word == "sparse":
        from .elements import parse_sparse

        return parse_sparse(p, type)
    if word == "dense_resource":
        from .resources import parse_resource

        return parse_resource(p, type)
    from .affine import parse_map, parse_set, parse_strides

    found: Attribute
    if word == "affine_set":
        found = parse_set(p)
    else:
        found = parse_map(p) if word == "affine_map" else parse_strides(p)
    p.expect(">")
    return found


def _distinct_attribute(p: AttributeParser) -> Attribute:
    p.expect("[")
    number = p.integer()
    if not 0 <= number < 1 << 64:
        raise Error("a distinct number is from 0 to 2**64 - 1")
    p.expect("] <")
    inner = attributes.UNIT if p.at(">") else p.attribute()
    p.expect(">")
    if p._distinct.setdefault(number, inner) != inner:
        raise Error(f"distinct[{number}] already refers to another attribute")
    return attributes.DistinctAttr(number, inner)


def parse_entries(p: AttributeParser) -> dict[str, Attribute]:
    entries: dict[str, Attribute] = {}
    p.expect("{")
    if p.accept("}"):
        return entries
    # Not `bracketed`, whose frames would add up over nested dictionaries.
    while True:
        start = p.offset
        name = p.keyword_or_string()
        if not name or name in entries:
            problem = (
                f"'{shorten(name)}' is given twice" if name else "this name is empty"
            )
            raise p.error(problem, start)
        entries[name] = p.attribute() if p.accept("=") else attributes.UNIT
        if not p.accept(","):
            p.expect("}")
            return entries

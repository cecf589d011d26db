"""The binary encodings of the builtin attributes, by their codes."""

from __future__ import annotations

from collections.abc import Callable

from ..builtin import attributes, types
from ..builtin.attribute import Attribute
from ..builtin.attributes import StringAttr, SymbolRefAttr
from ..support import limits
from ..support.errors import Error
from ..support.strings import shorten
from . import elements, layouts, locations
from .entries import Decoder

_LONGEST_NUMBER = 10 ** (limits.NUMBER_LENGTH - 1)


def _dictionary(d: Decoder) -> Attribute:
    entries: dict[str, Attribute] = {}
    for _ in d.each():
        name = d.attribute_of(StringAttr).value
        if not name or name in entries:
            raise d.error(
                f"'{shorten(name)}' is given twice" if name else "this name is empty"
            )
        entries[name] = d.attribute()
    return attributes.DictionaryAttr(entries)


def _flat_symbol(d: Decoder) -> Attribute:
    return SymbolRefAttr(d.attribute_of(StringAttr).value)


def _symbol(d: Decoder) -> Attribute:
    path = [d.attribute_of(StringAttr).value]
    for _ in d.each():
        path += d.attribute_of(SymbolRefAttr).path
    return SymbolRefAttr(*path)


def _integer(d: Decoder) -> Attribute:
    type = d.type()
    if not isinstance(type, (types.IntegerType, types.IndexType)):
        raise Error(f"an integer cannot have the type {shorten(type)}")
    width = type.width
    number = d.bits(width)
    if type is types.i1:
        return attributes.TRUE if number else attributes.FALSE
    if width and number.bit_length() == width and type.signedness != "unsigned":
        number -= 1 << width
    if abs(number) >= _LONGEST_NUMBER:
        raise Error(f"a number has at most {limits.NUMBER_LENGTH} characters")
    # It fits, so the constructor has nothing to check.
    made = attributes.IntegerAttr.__new__(attributes.IntegerAttr)
    made.value, made.type = number, type
    return made


def _float(d: Decoder) -> Attribute:
    type = d.type()
    if not isinstance(type, types.FloatType):
        raise Error(f"a float cannot have the type {shorten(type)}")
    return attributes.FloatAttr.from_bits(d.bits(type.width), type)


def _distinct(d: Decoder) -> Attribute:
    """Its identity is its place in the table, so it gets the next free number."""
    inner, taken = d.attribute(), d.entries.distinct
    # Its text is made at once.
    d.entries.expand(d.bulk, d.at)
    number = len(taken)
    while number in taken:
        number += 1
    taken[number] = inner
    return attributes.DistinctAttr(number, inner)


ATTRIBUTES: dict[int, Callable[[Decoder], Attribute]] = {
    0: lambda d: attributes.ArrayAttr([d.attribute() for _ in d.each()]),
    1: _dictionary,
    2: lambda d: StringAttr(d.string()),
    3: lambda d: StringAttr(d.string(), d.type()),
    4: _flat_symbol,
    5: _symbol,
    6: lambda d: attributes.TypeAttr(d.type()),
    7: lambda d: attributes.UNIT,
    8: _integer,
    9: _float,
    10: locations.call_site,
    11: locations.position,
    12: locations.fused,
    13: locations.fused_with_metadata,
    14: locations.name,
    15: locations.unknown,
    16: elements.resource,
    17: elements.array,
    18: elements.dense,
    19: elements.strings,
    20: elements.sparse,
    21: _distinct,
    22: locations.span,
    23: layouts.affine_map,
    24: layouts.integer_set,
    25: layouts.strided,
}

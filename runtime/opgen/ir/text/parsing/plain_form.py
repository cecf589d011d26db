"""The trait `reads_plain_form`: `%a, %b {name = value} : (types) -> types`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...builtin.attribute import Attribute
from ...builtin.attributes import UNIT
from ...core.operation import Operation
from ...support.errors import Error
from ...support.strings import shorten

if TYPE_CHECKING:
    from .parser import Parser


def parse_either(p: Parser, cls: type[Operation]) -> Operation:
    """Read the op's own form, or else the plain one. The one that got further errs."""
    start, depth = p.offset, p._depth
    try:
        return cls._parse(p)
    except Error as error:
        first, reached = error, p.offset
    p.offset, p._depth = start, depth
    try:
        return _parse_plain(p, cls)
    except Error:
        if p.offset > reached:
            raise
    raise first


def _parse_plain(p: Parser, cls: type[Operation]) -> Operation:
    operands = p.operands()
    entries: dict[str, Attribute] = {}

    def entry() -> None:
        start, name = p.offset, p.keyword_or_string()
        if not name or name in entries:
            raise p.error(f"'{shorten(name)}' is empty or given twice", start)
        entries[name] = _value(p, cls, name) if p.accept("=") else UNIT

    if p.at("{"):
        p.bracketed("{", entry)
    p.expect(":")
    type = p.function_type()
    own = {name: entries.pop(name) for name in cls._declared if name in entries}
    properties = cls._checked_properties(own)
    return p.create(cls, operands, type.inputs, type.results, properties, entries)


def _value(p: Parser, cls: type[Operation], name: str) -> Attribute:
    """An enum's case may stand bare."""
    if name in cls._declared and not p.at_attribute() and p.peek_keyword():
        return cls._declared[name].make(p.keyword()) or UNIT
    return p.attribute()

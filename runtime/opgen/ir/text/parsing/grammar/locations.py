"""Parses what stands inside `loc(...)`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....builtin import locations
from ....builtin.locations import Location
from ....support.strings import shorten

if TYPE_CHECKING:
    from ..attribute_parser import AttributeParser


def parse_location(p: AttributeParser) -> Location:
    p._descend()
    location = _location_body(p)
    p._depth -= 1
    return location


def _location_body(p: AttributeParser) -> Location:
    start = p.offset
    if p.at("#"):
        found = p.attribute()
        if not isinstance(found, Location):
            raise p.error(f"{shorten(found)} is not a location", start)
        return found
    if p.at('"'):
        name = p.string()
        if p.accept(":"):
            return _file_location(p, name)
        if not p.accept("("):
            return locations.NameLocation(name)
        child = parse_location(p)
        p.expect(")")
        return locations.NameLocation(name, child)
    if p.accept("unknown"):
        return locations.UNKNOWN_LOCATION
    if p.accept("callsite ("):
        callee = parse_location(p)
        p.expect("at")
        caller = parse_location(p)
        p.expect(")")
        return locations.CallSiteLocation(callee, caller)
    if not p.accept("fused"):
        raise p.expected("a location")
    metadata = None
    if p.accept("<"):
        metadata = p.attribute()
        p.expect(">")
    return locations.fuse(p.bracketed("[", lambda: parse_location(p)), metadata)


def _file_location(p: AttributeParser, file: str) -> Location:
    line = _position(p)
    if not p.accept(":"):
        return locations.FileLocation(file, line, 0)
    column, end = _position(p), None
    if p.accept("to"):
        end_line = line if p.at(":") else _position(p)
        p.expect(":")
        end = end_line, _position(p)
    return locations.FileLocation(file, line, column, end)


def _position(p: AttributeParser) -> int:
    start, number = p.offset, p.integer()
    if not 0 <= number < 1 << 32:
        raise p.error("a line or column is from 0 to 2**32 - 1", start)
    return number

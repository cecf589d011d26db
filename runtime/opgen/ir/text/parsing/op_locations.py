"""The `loc(...)` behind an op or an argument, whose alias may be defined further down."""

from __future__ import annotations

from ...builtin.locations import Location
from ...core.operation import Operation
from ...core.values import BlockArgument
from ...support.strings import shorten
from .aliases import at_alias, prefixed_name
from .attribute_parser import AttributeParser
from .grammar.locations import parse_location

# A location, or the name and offset of an alias.
Place = Location | tuple[str, int]


class OpLocations:
    def __init__(self, parser: AttributeParser) -> None:
        self._p = parser
        self._waiting: list[tuple[Operation | BlockArgument, str, int]] = []

    def parse(self) -> Place | None:
        p = self._p
        if not p.accept("loc"):
            return None
        p.expect("(")
        start = p.offset
        is_alias = p.at("#") and at_alias(p)
        place = (prefixed_name(p), start) if is_alias else parse_location(p)
        p.expect(")")
        return place

    def assign(self, owner: Operation | BlockArgument, place: Place | None) -> None:
        if isinstance(place, tuple):
            self._waiting.append((owner, *place))
        elif place is not None:
            owner._origin = place

    def finish(self) -> None:
        for owner, name, offset in self._waiting:
            location = self._p._aliases.use(name, offset)
            if not isinstance(location, Location):
                raise self._p.error(f"'{shorten(name)}' is not a location", offset)
            owner._origin = location

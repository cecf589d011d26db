"""Where an op came from: MLIR's `loc(...)` attributes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from operator import index
from typing import NoReturn

from ..support.errors import Error
from ..support.source import Source, excerpt
from ..support.strings import quote, shorten
from .attribute import Attribute


class Location(Attribute):
    """`file`, `line` and `column` are those of the first file position inside.

    They are `""`, 0 and 0 when there is none.
    """

    __slots__ = ("column", "file", "line")
    file: str
    line: int
    column: int

    def _point_at(self, candidates: Iterable[Location]) -> None:
        self.file, self.line, self.column = next(
            ((c.file, c.line, c.column) for c in candidates if c.file), ("", 0, 0)
        )

    def _children(self) -> tuple[Location, ...]:
        return ()

    def _excerpt(self) -> str:
        """Return the source line with a caret below it, if the text is at hand."""
        return ""

    def _body(self) -> str:
        raise NotImplementedError

    def _format(self) -> str:
        return f"loc({self._body()})"

    def _alias_stem(self) -> str:
        return "#loc"


def nested_text(location: Location) -> str:
    """Return the alias, or else the text without its `loc(...)`."""
    text = str(location)
    return text if text.startswith("#") else text[len("loc(") : -1]


def _refuse(wanted: str, value: object, advice: str = "") -> NoReturn:
    raise Error(f"expected {wanted}, not {shorten(repr(value))}{advice}")


def as_location(value: object) -> Location:
    if not isinstance(value, Location):
        advice = "; NameLocation makes one of a name" if isinstance(value, str) else ""
        _refuse("a location", value, advice)
    return value


class UnknownLocation(Location):
    """`loc(unknown)`."""

    __slots__ = ()

    def __init__(self) -> None:
        self._point_at(())

    def _body(self) -> str:
        return "unknown"

    def __reduce__(self) -> tuple[object, ...]:
        # The runtime knows by this one object that nothing has been placed yet.
        return fuse, ((),)


class FileLocation(Location):
    """A position in a file, or the range from there to `end`, a line and column."""

    __slots__ = ("_source", "end")

    def __init__(
        self, file: str, line: int, column: int, end: tuple[int, int] | None = None
    ) -> None:
        try:
            self.file = file if isinstance(file, str) else os.fsdecode(file)
            self.line, self.column = index(line), index(column)
            if end is not None:
                end_line, end_column = end
                end = index(end_line), index(end_column)
        except (TypeError, ValueError):
            given = (file, line, column) if end is None else (file, line, column, end)
            _refuse("a file's name, and numbers for lines and columns", given)
        self.end = None if end == (line, column) else end
        self._source: Source | None = None

    def __reduce__(self) -> tuple[object, ...]:
        # Of the whole file, an error shows only this line.
        text = None if self._source is None else self._source.line(self.line)
        return type(self), (self.file, self.line, self.column, self.end), text

    def _excerpt(self) -> str:
        return (
            ""
            if self._source is None
            else excerpt(self._source.line(self.line), self.column)
        )

    def __setstate__(self, text: str) -> None:
        self._source = Source(text, self.file, self.line)

    def _body(self) -> str:
        start = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end is None:
            return start
        line, column = self.end
        return f"{start} to {'' if line == self.line else line}:{column}"


class NameLocation(Location):
    """A name, such as a layer's, around an optional location."""

    __slots__ = ("child", "name")

    def __init__(self, name: str, child: Location | None = None) -> None:
        if not isinstance(name, str):
            _refuse("a string", name)
        self.name, self.child = name, as_location(child or UNKNOWN_LOCATION)
        self._point_at([self.child])

    def _children(self) -> tuple[Location, ...]:
        return () if isinstance(self.child, UnknownLocation) else (self.child,)

    def _body(self) -> str:
        if isinstance(self.child, UnknownLocation):
            return quote(self.name)
        return f"{quote(self.name)}({nested_text(self.child)})"


class CallSiteLocation(Location):
    """A location in a callee, reached from one in its caller."""

    __slots__ = ("callee", "caller")

    def __init__(self, callee: Location, caller: Location) -> None:
        self.callee, self.caller = as_location(callee), as_location(caller)
        self._point_at([callee, caller])

    def _children(self) -> tuple[Location, ...]:
        return self.callee, self.caller

    def _excerpt(self) -> str:
        return (self.callee if self.callee.file else self.caller)._excerpt()

    def _body(self) -> str:
        return f"callsite({nested_text(self.callee)} at {nested_text(self.caller)})"


class FusedLocation(Location):
    """Several locations that one op stands for."""

    __slots__ = ("locations", "metadata")

    def __init__(
        self, locations: Iterable[Location], metadata: Attribute | None = None
    ) -> None:
        if metadata is not None and not isinstance(metadata, Attribute):
            _refuse("an attribute", metadata)
        self.locations, self.metadata = tuple(map(as_location, locations)), metadata
        self._point_at(self.locations)

    def _children(self) -> tuple[Location, ...]:
        return self.locations

    def _body(self) -> str:
        metadata = "" if self.metadata is None else f"<{self.metadata}>"
        return f"fused{metadata}[{', '.join(map(nested_text, self.locations))}]"


UNKNOWN_LOCATION = UnknownLocation()
Error.location = UNKNOWN_LOCATION


def fuse(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
    """Combine locations as MLIR does: flattened, without repeats or unknowns."""
    parts: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLocation) and location.metadata == metadata:
            parts.update(dict.fromkeys(location.locations))
        elif not isinstance(location, UnknownLocation):
            parts[location] = None
    if metadata is None and len(parts) < 2:
        return next(iter(parts), UNKNOWN_LOCATION)
    return FusedLocation(parts or [UNKNOWN_LOCATION], metadata)


def locate(origin: Source | Location, offset: int) -> Location:
    if isinstance(origin, Location):
        return origin
    location = FileLocation(origin.name, *origin.position(offset))
    location._source = origin
    return location

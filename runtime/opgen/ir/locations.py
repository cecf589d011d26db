"""Where an op came from: MLIR's `loc(...)` attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from .attribute import Attribute
from .source import Source
from .strings import quote

Spell = Callable[["Location"], str]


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

    def _body(self, spell: Spell) -> str:
        raise NotImplementedError

    def _inline(self) -> str:
        return self._body(Location._inline)

    def _format(self) -> str:
        return f"loc({self._inline()})"


class UnknownLocation(Location):
    """`loc(unknown)`."""

    __slots__ = ()

    def __init__(self) -> None:
        self._point_at(())

    def _body(self, spell: Spell) -> str:
        return "unknown"


class FileLocation(Location):
    """A position in a file, or the range from there to `end`, a line and column."""

    __slots__ = ("_source", "end")

    def __init__(
        self, file: str, line: int, column: int, end: tuple[int, int] | None = None
    ) -> None:
        self.file, self.line, self.column = file, line, column
        self.end = None if end == (line, column) else end
        self._source: Source | None = None

    def _body(self, spell: Spell) -> str:
        start = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end is None:
            return start
        line, column = self.end
        return f"{start} to {'' if line == self.line else line}:{column}"


class NameLocation(Location):
    """A name, such as a layer's, around an optional location."""

    __slots__ = ("child", "name")

    def __init__(self, name: str, child: Location | None = None) -> None:
        self.name, self.child = name, child or UNKNOWN_LOCATION
        self._point_at([self.child])

    def _children(self) -> tuple[Location, ...]:
        return () if isinstance(self.child, UnknownLocation) else (self.child,)

    def _body(self, spell: Spell) -> str:
        return quote(self.name) + "".join(f"({spell(c)})" for c in self._children())


class CallSiteLocation(Location):
    """A location in a callee, reached from one in its caller."""

    __slots__ = ("callee", "caller")

    def __init__(self, callee: Location, caller: Location) -> None:
        self.callee, self.caller = callee, caller
        self._point_at([callee, caller])

    def _children(self) -> tuple[Location, ...]:
        return self.callee, self.caller

    def _body(self, spell: Spell) -> str:
        return f"callsite({spell(self.callee)} at {spell(self.caller)})"


class FusedLocation(Location):
    """Several locations that one op stands for."""

    __slots__ = ("locations", "metadata")

    def __init__(
        self, locations: Iterable[Location], metadata: Attribute | None = None
    ) -> None:
        self.locations, self.metadata = tuple(locations), metadata
        self._point_at(self.locations)

    def _children(self) -> tuple[Location, ...]:
        return self.locations

    def _body(self, spell: Spell) -> str:
        metadata = "" if self.metadata is None else f"<{self.metadata}>"
        return f"fused{metadata}[{', '.join(map(spell, self.locations))}]"


UNKNOWN_LOCATION = UnknownLocation()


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

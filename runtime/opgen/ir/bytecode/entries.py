"""The file's types and attributes, each of which is decoded when it is first used."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from typing import Any, TypeVar

from ..builtin.attribute import Attribute
from ..builtin.locations import Location
from ..builtin.types import Type
from ..support import limits
from ..support.errors import Error
from ..support.spelling import Blobs
from ..support.strings import shorten
from .cursor import Cursor, Fault, placed
from .resources import read_resources
from .sections import File, Section

T = TypeVar("T")
# A value, how deep it nests, and about how long it is when written out. The data of dense
# constants is counted apart, last, since its text is made only for printing.
Entry = tuple[Any, int, int, int]
# Reads an entry of a dialect, which is in binary if the flag is set and else in text.
Decode = Callable[["Decoder", str, bool], Any]


class Table:
    """The types, or the attributes."""

    __slots__ = ("decode", "dialects", "entries", "noun", "sizes", "starts")

    def __init__(self, noun: str, decode: Decode) -> None:
        self.noun, self.decode = noun, decode
        self.dialects: list[str] = []
        # The lowest bit of a size is set if the entry is in binary.
        self.sizes: list[int] = []
        # With one more at the end, where the last entry ends.
        self.starts: list[int] = []
        self.entries: list[Entry | None] = []


class Entries:
    """Entries refer to each other as aliases do in text, so the same limits hold."""

    def __init__(self, file: File, attribute: Decode, type: Decode) -> None:
        self.file = file
        self.attributes = Table("attribute", attribute)
        self.types = Table("type", type)
        self.blobs = Blobs()
        self.resources = read_resources(file, self.blobs)
        # What each `distinct` number refers to.
        self.distinct: dict[int, Attribute] = {}
        self.deepest_entry = self.deepest_region = 0
        self.most = limits.ALIAS_EXPANSION + limits.ALIAS_EXPANSION_FACTOR * len(
            file.data
        )
        self.expansion = 0
        self._find_places()

    def _find_places(self) -> None:
        c = self.file.section(Section.ENTRY_OFFSET)
        contents = self.file.section(Section.ENTRY)
        at, counts = contents.at, (c.count(), c.count())
        for table, count in zip((self.attributes, self.types), counts, strict=True):
            while len(table.sizes) < count:
                dialect, sizes = self.file.dialect(c), c.numbers(c.count())
                table.dialects += [dialect] * len(sizes)
                table.sizes += sizes
            if len(table.sizes) > count:
                raise c.error(f"expected {count} {table.noun}s, not {len(table.sizes)}")
            table.starts += accumulate([size >> 1 for size in table.sizes], initial=at)
            at = table.starts[-1]
            table.entries = [None] * count
        if at > contents.end:
            raise c.error(f"the entries run past the end of {contents.name}")
        c.finish()

    def get(self, table: Table, index: int, user: Cursor, depth: int = 0) -> Entry:
        """`depth` counts the entries that are waiting for this one."""
        try:
            entry = table.entries[index]
        except IndexError:
            raise user.missing(table.noun, index, len(table.entries)) from None
        if entry is not None:
            return entry
        start, end = table.starts[index], table.starts[index + 1]
        if depth >= limits.NESTING:
            raise too_deep(start)
        d = Decoder(self, start, end, "this entry", depth + 1)
        try:
            value = table.decode(d, table.dialects[index], table.sizes[index] & 1 == 1)
        except Error as error:
            raise placed(error, start) from None
        if d.at != end:
            d.finish()
        height = d.height + 1
        if height > self.deepest_entry:
            self.deepest_entry = height
            self.check_depth(start)
        # A location is written out only on request, and real ones share long chains.
        if not isinstance(value, Location):
            self.expansion += d.length + d.bulk if table is self.types else d.length
            if self.expansion > self.most:
                raise self.too_long(start)
        entry = table.entries[index] = value, height, d.length, d.bulk
        return entry

    def check_depth(self, offset: int) -> None:
        if self.deepest_entry + self.deepest_region > limits.NESTING:
            raise too_deep(offset)

    def expand(self, length: int, offset: int) -> None:
        self.expansion += length
        if self.expansion > self.most:
            raise self.too_long(offset)

    def too_long(self, offset: int) -> Error:
        return Fault(
            f"types and attributes expand to more than {self.most} characters", offset
        )


def too_deep(offset: int) -> Error:
    return Fault(f"nested more than {limits.NESTING} levels deep", offset)


class Decoder(Cursor):
    """Reads one entry, or an op's properties, and measures all that it refers to."""

    __slots__ = ("bulk", "depth", "entries", "height", "length")

    def __init__(
        self, entries: Entries, at: int, end: int, name: str, depth: int
    ) -> None:
        self.data, self.at, self.end, self.name = entries.file.data, at, end, name
        self.entries, self.depth = entries, depth
        self.height = self.bulk = 0
        self.length = end - at

    def grow(self, length: int) -> None:
        """Note text that the value will have, before any of it is made."""
        self.length += length
        if self.length + self.bulk > self.entries.most:
            raise self.entries.too_long(self.at)

    def _refer(self, table: Table, index: int) -> Any:
        entries = self.entries
        value, height, length, bulk = entries.get(table, index, self, self.depth)
        if height > self.height:
            self.height = height
        self.length += length
        self.bulk += bulk
        if self.length + self.bulk > entries.most:
            raise entries.too_long(self.at)
        return value

    def type(self) -> Type:
        found: Type = self._refer(self.entries.types, self.unsigned())
        return found

    def attribute(self) -> Attribute:
        found: Attribute = self._refer(self.entries.attributes, self.unsigned())
        return found

    def optional_attribute(self) -> Attribute | None:
        index, is_present = self.flagged()
        found: Attribute | None = (
            self._refer(self.entries.attributes, index) if is_present else None
        )
        return found

    def attribute_of(self, cls: Callable[..., T]) -> T:
        at, found = self.at, self._refer(self.entries.attributes, self.unsigned())
        if not isinstance(found, cls):  # type: ignore[arg-type]
            raise Fault(f"expected {cls.__name__}, not {shorten(found)}", at)
        checked: T = found
        return checked

    def string(self) -> str:
        found = self.entries.file.string(self)
        self.grow(len(found))
        return found

    def boolean(self) -> bool:
        return self.byte() != 0

    def bits(self, width: int) -> int:
        """Read a pattern of `width` bits: a byte, a signed number, or a list of those."""
        if width <= 8:
            pattern = self.byte()
        elif width <= 64:
            pattern = self.signed()
        else:
            words = [
                self.signed().to_bytes(8, "little", signed=True) for _ in self.each()
            ]
            pattern = int.from_bytes(b"".join(words), "little")
        if pattern < 0 or pattern.bit_length() > width:
            pattern &= (1 << width) - 1
        return pattern

    def each(self) -> range:
        """Read the length of a list, to loop over."""
        return range(self.count())

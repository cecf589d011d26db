"""The binary encodings of locations."""

from __future__ import annotations

import re
from itertools import pairwise

from ..builtin import locations
from ..builtin.attributes import StringAttr
from ..builtin.locations import FileLocation, Location
from ..support.errors import Error
from .cursor import Cursor
from .entries import Decoder, Entries

_TOO_FAR = "a line or column is from 0 to 2**32 - 1"
# The code 11, as a number.
_POSITION = 0x17
_POSITION_LENGTH = 8


def _first_bytes(size: int) -> bytes:
    return re.escape(bytes(range(1 << size - 1, 256, 1 << size)))


_SHORT_NUMBER = b"([%b]|[%b].|[%b]..)" % tuple(map(_first_bytes, (1, 2, 3)))
_short_numbers = re.compile(_SHORT_NUMBER * 3, re.DOTALL).fullmatch


def unknown(d: Decoder) -> Location:
    return locations.UNKNOWN_LOCATION


def position(d: Decoder) -> Location:
    file, line, column = d.attribute_of(StringAttr).value, d.unsigned(), d.unsigned()
    if (line | column) >> 32:
        raise Error(_TOO_FAR)
    return FileLocation(file, line, column)


def read_positions(entries: Entries) -> None:
    """Nearly every op has a position of its own, so decode those in one quick pass."""
    table, data = entries.attributes, entries.file.data
    made = table.entries
    files: dict[bytes, str] = {}
    for index, (start, end) in enumerate(pairwise(table.starts)):
        if start == end or data[start] != _POSITION:
            continue
        match = _short_numbers(data, start + 1, end)
        if (
            not match
            or table.dialects[index] != "builtin"
            or not table.sizes[index] & 1
        ):
            continue
        name, line, column = match.groups()
        if name not in files:
            c = Cursor(data, *match.span(1), "this entry")
            found = entries.get(table, c.unsigned(), c)[0]
            if not isinstance(found, StringAttr):
                continue
            files[name] = found.value
        location = FileLocation.__new__(FileLocation)
        location.file = file = files[name]
        location.line = int.from_bytes(line, "little") >> len(line)
        location.column = int.from_bytes(column, "little") >> len(column)
        location.end = location._source = None
        made[index] = location, 1, len(file) + _POSITION_LENGTH, 0


def span(d: Decoder) -> Location:
    """Up to four numbers: a line, a column, perhaps the last line, and the last column."""
    file = d.attribute_of(StringAttr).value
    numbers = [d.unsigned() for _ in d.each()]
    if len(numbers) > 4:
        raise Error(f"a range has at most 4 numbers, not {len(numbers)}")
    if any(number >> 32 for number in numbers):
        raise Error(_TOO_FAR)
    line, column, *_ = *numbers, 0, 0
    if len(numbers) <= 2:
        return FileLocation(file, line, column)
    last_line = numbers[2] if len(numbers) == 4 else line
    return FileLocation(file, line, column, (last_line, numbers[-1]))


def name(d: Decoder) -> Location:
    text = d.attribute_of(StringAttr).value
    return locations.NameLocation(text, d.attribute_of(Location))


def call_site(d: Decoder) -> Location:
    callee = d.attribute_of(Location)
    return locations.CallSiteLocation(callee, d.attribute_of(Location))


def _parts(d: Decoder) -> list[Location]:
    return [d.attribute_of(Location) for _ in d.each()]


def fused(d: Decoder) -> Location:
    return locations.FusedLocation(_parts(d))


def fused_with_metadata(d: Decoder) -> Location:
    return locations.FusedLocation(_parts(d), d.attribute())

"""The binary encodings of locations."""

from __future__ import annotations

from ..builtin import locations
from ..builtin.attributes import StringAttr
from ..builtin.locations import FileLocation, Location
from ..support.errors import Error
from .entries import Decoder

_TOO_FAR = "a line or column is from 0 to 2**32 - 1"


def unknown(d: Decoder) -> Location:
    return locations.UNKNOWN_LOCATION


def position(d: Decoder) -> Location:
    file, line, column = d.attribute_of(StringAttr).value, d.unsigned(), d.unsigned()
    if (line | column) >> 32:
        raise Error(_TOO_FAR)
    return FileLocation(file, line, column)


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

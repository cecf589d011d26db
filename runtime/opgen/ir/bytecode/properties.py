"""Reads an op's properties, whose layout follows from what its class declares.

MLIR stores the attributes in the order of their names, then what a spec lists as
`trailing`, then the sizes of segments. Nothing in the file names them.
"""

from __future__ import annotations

from collections.abc import Container
from functools import partial
from typing import Any

from ..builtin.attribute import Attribute
from ..core import layout
from ..core.operation import Operation
from ..support.errors import Error
from ..support.strings import shorten
from .cursor import Cursor
from .entries import Decoder
from .fields import FIELDS, Read
from .sections import PACKED_SEGMENTS

# The names that these had when they were attributes, and by which they were sorted.
FORMER_NAMES = {
    layout.OPERAND_SEGMENTS: "operand_segment_sizes",
    layout.RESULT_SEGMENTS: "result_segment_sizes",
}
_MOST_INDEX_BITS = 8

Slots = list[tuple[str, Read]]


def property_places(c: Cursor) -> list[tuple[int, int]]:
    """Return where each set of properties starts and ends. Equal ones are stored once."""
    places = [(c.skip(c.unsigned()), c.at) for _ in range(c.count())]
    c.finish()
    return places


def layouts_of(cls: type[Operation], version: int) -> list[Slots]:
    """Return the layout of today, then those of ever older releases."""
    added = cls._added_properties
    return [_slots(cls, version, added[kept:]) for kept in range(len(added), -1, -1)]


def _slots(cls: type[Operation], version: int, left_out: Container[str]) -> Slots:
    trailing = dict(cls._trailing_properties)
    packed = [name for name in FORMER_NAMES if name in cls._declared]
    if version < PACKED_SEGMENTS:
        packed = []
    slots: Slots = []
    names = {*cls._declared, *cls._omitted_properties}
    for name in sorted(names, key=lambda name: FORMER_NAMES.get(name, name)):
        if name not in trailing and name not in packed:
            is_required = _is_required(cls, name)
            read = Decoder.attribute if is_required else Decoder.optional_attribute
            slots.append((name, read))
    slots += [(name, FIELDS[field]) for name, field in trailing.items()]
    for name in packed:
        is_operands = name == layout.OPERAND_SEGMENTS
        groups = cls._operand_layout if is_operands else cls._result_layout
        slots.append((name, partial(_segments, len(groups))))
    return [slot for slot in slots if slot[0] not in left_out]


def _is_required(cls: type[Operation], name: str) -> bool:
    """Whether MLIR stores the attribute without a flag for its presence."""
    if name not in cls._declared or name in cls._optional_properties:
        return False
    return cls._declared[name].is_required or name in cls._required_properties


def _segments(count: int, d: Decoder) -> Attribute:
    """The first few sizes, or else those that are not zero, each above its index."""
    sizes = [0] * count
    stored, is_sparse = d.flagged()
    index_bits = d.unsigned() if is_sparse and stored else 0
    if stored > count or index_bits > _MOST_INDEX_BITS:
        raise Error(f"expected {layout.counted(count, 'segment size')}")
    for position in range(stored):
        size = d.unsigned()
        size, index = divmod(size, 1 << index_bits) if is_sparse else (size, position)
        if index >= count:
            raise d.missing("segment", index, count)
        sizes[index] = size
    return layout.segments(sizes)


def read_properties(
    cls: type[Operation], layouts: list[Slots], d: Decoder
) -> dict[str, Attribute]:
    """Take the first layout that fits. If none does, report what is wrong with today's."""
    start, declared, errors = d.at, cls._declared, []
    for slots in layouts:
        d.at = start
        try:
            found = {}
            for name, read in slots:
                value = read(d)
                if isinstance(value, Attribute) and name in declared:
                    found[name] = declared[name].checked(value)
                elif (
                    value is not None and (made := _made(cls, name, value)) is not None
                ):
                    found[name] = made
            if d.at != d.end:
                raise d.error("it has more properties than its spec declares")
            return found
        except Error as error:
            errors.append(error)
    raise errors[0]


def _made(cls: type[Operation], name: str, value: Any) -> Attribute | None:
    """Turn a plain value into an attribute. A property that the spec lacks must be unset."""
    if name in cls._declared:
        return cls._declared[name].make(value)
    if isinstance(value, Attribute) or value:
        raise Error(f"the property '{name}' is not supported, and is {shorten(value)}")
    return None

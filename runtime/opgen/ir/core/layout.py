"""How an op's flat operands, results, regions and successors split into named groups.

A layout has a character for each group: `1` for one item, `?` for at most one, and `*`
for any number.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, TypeVar

from ..builtin.attribute import Attribute
from ..builtin.attributes import DenseArrayAttr
from ..builtin.types import i32
from ..support.errors import Error

if TYPE_CHECKING:
    from .operation import Attributes, Operation

T = TypeVar("T")

OPERAND_SEGMENTS = "operandSegmentSizes"
RESULT_SEGMENTS = "resultSegmentSizes"

_MOST_PLACES = 4096
_places: dict[tuple[str, int, object], tuple[slice, ...]] = {}
_good_counts: set[object] = set()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def segments(sizes: Sequence[int]) -> DenseArrayAttr:
    return _segments(tuple(sizes))


@lru_cache(maxsize=1024)
def _segments(sizes: tuple[int, ...]) -> DenseArrayAttr:
    return DenseArrayAttr(sizes, i32)


def places(
    layout: str, count: int, noun: str, stated: Attribute | None = None
) -> tuple[slice, ...]:
    """Return where each group lies among the items."""
    sizes = stated.values if isinstance(stated, DenseArrayAttr) else None
    found = _places.get((layout, count, sizes))
    if found is None:
        ends = list(accumulate(group_sizes(layout, count, noun, stated)))
        found = tuple(map(slice, [0, *ends], ends))
        if len(_places) < _MOST_PLACES:
            _places[layout, count, sizes] = found
    return found


def check_counts(
    cls: type[Operation], counts: tuple[int, int, int, int], properties: Attributes
) -> None:
    """Check an op's numbers of operands, results, regions and successors."""
    operands, results = properties.get(OPERAND_SEGMENTS), properties.get(
        RESULT_SEGMENTS
    )
    key = cls, counts, getattr(operands, "values", None)
    if results is None and key in _good_counts:
        return
    places(cls._operand_layout, counts[0], "operand", operands)
    places(cls._result_layout, counts[1], "result", results)
    places(cls._region_layout, counts[2], "region")
    places(cls._successor_layout, counts[3], "successor")
    if results is None and len(_good_counts) < _MOST_PLACES:
        _good_counts.add(key)


def group_sizes(
    layout: str, count: int, noun: str, stated: Attribute | None = None
) -> Sequence[int]:
    """Return each group's size: as `stated`, or with the spare items shared equally."""
    fixed = layout.count("1")
    loose = len(layout) - fixed
    if isinstance(stated, DenseArrayAttr):
        sizes = stated.values
        if len(sizes) != len(layout):
            raise Error(f"needs {counted(len(layout), noun + ' segment size')}")
        if sum(sizes) != count:
            raise Error(f"has {counted(count, noun)}, but segments of {list(sizes)}")
    elif not loose or count < fixed:
        if count != fixed:
            least = "at least " if loose else ""
            raise Error(f"takes {least}{counted(fixed, noun)}, not {count}")
        return [1] * count
    elif (count - fixed) % loose:
        raise Error(f"cannot share {counted(count - fixed, noun)} among {loose} groups")
    else:
        sizes = [1 if kind == "1" else (count - fixed) // loose for kind in layout]
    for number, (kind, size) in enumerate(zip(layout, sizes, strict=True)):
        if size < (kind == "1") or size > 1 and kind != "*":
            raise Error(f"{noun} group {number} cannot hold {counted(size, noun)}")
    return sizes


def split(items: tuple[T, ...], sizes: Sequence[int]) -> list[tuple[T, ...]]:
    groups, at = [], 0
    for size in sizes:
        groups.append(items[at : at + size])
        at += size
    return groups

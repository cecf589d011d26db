"""Whether the parser would put back just what a custom form leaves out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ...builtin.attribute import Attribute
from ...builtin.attributes import ArrayAttr, StringAttr
from ...builtin.pending import PENDING
from ...builtin.types import Type, none
from ...core import layout
from ...core.blocks import Region
from ...core.operation import Operation
from ...core.values import Value
from ...support.errors import Error
from ...text.printing.printer import Printer


def implies_terminator(
    regions: Iterable[Region], name: str, *, add_block: bool = True
) -> bool:
    """Whether each region is one block that ends with the op `name`."""
    for region in regions:
        last = region.blocks[0].last if len(region.blocks) == 1 else None
        if last is None or last.name != name or last.successors:
            return False
        if not add_block and region.blocks[0].first is last and not region.arguments:
            return False
    return True


def has_empty_block(regions: Iterable[Region]) -> bool:
    return any(
        region.blocks and region.entry.first is None and not region.arguments
        for region in regions
    )


def have_types(values: Sequence[Value], derive: Callable[[], Iterable[Type]]) -> bool:
    """Whether `derive` gives exactly the types of `values`."""
    try:
        return [value.type for value in values] == list(derive())
    except Error:
        return False


def are_inferred(op: Operation, *groups: int) -> bool:
    """Whether the constraints give these groups of results just the types that they have."""
    types = [
        [PENDING] if index in groups else [result.type for result in group]
        for index, group in enumerate(op._result_groups())
    ]
    properties = dict(op.properties)
    if layout.RESULT_SEGMENTS in properties:
        properties[layout.RESULT_SEGMENTS] = layout.segments(list(map(len, types)))
    twin = type(op).__new__(type(op))
    flat = [each for group in types for each in group]
    twin._fill(op.operands, flat, properties, op.discardable, op.regions, op.successors)

    def infer() -> list[Type]:
        twin._check()
        return [result.type for result in twin.results]

    return have_types(op.results, infer)


def need_plain_string(p: Printer, attribute: Attribute) -> None:
    """The short form of a string, or of a list of them, has no place for a type."""
    for each in attribute if isinstance(attribute, ArrayAttr) else (attribute,):
        if isinstance(each, StringAttr) and each.type is not none:
            p.use_generic_form()

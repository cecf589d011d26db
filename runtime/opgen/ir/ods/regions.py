"""How a rewrite rule fills the regions of an op that it builds, or inlines one it matched."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..builtin.types import Type, types_text
from ..core import insertion
from ..core.blocks import Op, Region
from ..core.interfaces.control_flow import yielded_by
from ..core.layout import counted
from ..core.values import Value
from ..rewriting import surroundings
from ..support.errors import Error, NoAnswer


class Body(NamedTuple):
    """`build` takes a block's arguments, and builds its ops."""

    build: Callable[..., object]
    # The arguments' types, where the op's definition does not give them.
    types: Sequence[Type] = ()
    has_rest: bool = False


def with_regions(op: Op, *contents: Body | Region | None) -> Op:
    """Fill each region of a new op: by building, with a copy, or with no blocks."""
    try:
        for region, content in zip(op.regions, contents, strict=False):
            if isinstance(content, Body):
                build_block(region, content)
            else:
                _copy(content, region)
        op._check()
        op._verify()
    except NoAnswer:
        raise
    except Error as error:
        raise op._blame(error) from None
    return op


def build_block(region: Region, body: Body) -> None:
    for type in body.types:
        region.entry.add_argument(type)
    code, count = body.build.__code__, len(region.arguments)
    if count < code.co_argcount or count > code.co_argcount and not body.has_rest:
        has = counted(count, "argument")
        raise Error(f"the region has {has}, but the rule names {code.co_argcount}")
    with insertion.InsertionPoint(region):
        body.build(*region.arguments)


def _copy(source: Region | None, region: Region) -> None:
    from ..core.cloning import copy_blocks

    region.remove(region.entry)
    if source is not None:
        copy_blocks(source, region)
        if (conversion := surroundings.conversion.get()) is not None:
            conversion.convert_arguments(region)


def inline_region(region: Region, arguments: Sequence[Value]) -> tuple[Value, ...]:
    """Build a copy of the region's ops, and return what its terminator yields."""
    point, conversion = insertion.current(), surroundings.conversion.get()
    if len(region.blocks) > 1 or point is None:
        raise NoAnswer("only a region of one block can be inlined")
    wanted = [argument.type for argument in region.arguments]
    if conversion is not None and len(arguments) == len(wanted):
        arguments = list(map(conversion.cast, arguments, wanted))
    if (given := [value.type for value in arguments]) != wanted:
        raise Error(
            f"a region of ({types_text(wanted)}) is given ({types_text(given)})"
        )
    if not region.blocks:
        return ()
    copies: dict[Value, Value] = dict(zip(region.arguments, arguments, strict=True))
    end = region.entry.terminator
    for op in region.entry.operations:
        if op is not end:
            point.insert(op.clone(copies))
    results = [copies.get(value, value) for value in (yielded_by(end) if end else ())]
    return tuple(results if conversion is None else map(conversion.value, results))

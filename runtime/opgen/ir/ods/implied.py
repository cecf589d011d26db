"""Regions whose contents follow from the op, so that nobody has to write them."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..builtin.types import Type
from ..core.blocks import Block, Op, Region
from ..core.operation import Attributes, Operation
from ..core.values import Value
from ..support.errors import Error, NoAnswer
from .regions import Body, build_block

_MOST_KEPT = 1024


class _Step(NamedTuple):
    cls: type[Operation]
    # Positions among the block's arguments and the results so far.
    operands: list[int]
    types: list[Type]
    properties: Attributes


# Most ops share a few bodies, and copying one is quicker than building it.
_recipes: dict[object, list[_Step]] = {}


def _steps_of(region: Region) -> list[_Step] | None:
    """Return None for anything but one block of plain ops on its own values."""
    if len(region.blocks) != 1:
        return None
    places: dict[Value, int] = {a: i for i, a in enumerate(region.arguments)}
    steps = []
    for op in region.entry.operations:
        if op.regions or op.discardable or any(v not in places for v in op.operands):
            return None
        types = [result.type for result in op.results]
        operands = [places[value] for value in op.operands]
        steps.append(_Step(type(op), operands, types, op.properties))
        for result in op.results:
            places[result] = len(places)
    return steps


def _key(read: object) -> object:
    """An operand can only be read for its type, and `0.0 == -0.0` must not count."""
    if isinstance(read, tuple):
        return tuple(map(_key, read))
    if isinstance(read, Value):
        return read.type
    return repr(read) if isinstance(read, int | float) else read


def _recipe(op: Any) -> list[_Step]:
    body: Body = op._implied_body()
    types = tuple([argument.type for argument in op.regions[0].arguments])
    reads = tuple([_key(cell.cell_contents) for cell in body.build.__closure__ or ()])
    key = type(op), types, reads
    if key not in _recipes:
        region = Region([Block(types)])
        try:
            build_block(region, body)
            steps = _steps_of(region)
        except NoAnswer as refusal:
            raise Error(f"its region cannot be built: {refusal.message}") from None
        finally:
            for inner in reversed(region.entry.operations):
                inner.erase()
        if steps is None:
            raise Error("an implied region holds plain ops on its own arguments")
        if len(_recipes) >= _MOST_KEPT:
            _recipes.clear()
        _recipes[key] = steps
    return _recipes[key]


def fill_implied(op: Operation) -> None:
    """Fill the op's new region, which has its arguments."""
    block = op.regions[0].entry
    values: list[Value] = list(block.arguments)
    for cls, positions, types, properties in _recipe(op):
        new = cls._new(tuple([values[each] for each in positions]), types, properties)
        new._origin, new._offset = op._origin, op._offset
        block.append(new)
        values += new.results


def with_implied(op: Op) -> Op:
    """Complete an op that has been parsed without its region."""
    region = op.regions[0]
    if not region.blocks:
        region.append(Block())
        region._fresh = True
    if not region.arguments:
        op._check()
    region._fresh = False
    fill_implied(op)
    return op


def is_implied(op: Operation) -> bool:
    try:
        return _steps_of(op.regions[0]) == _recipe(op)
    except Error:
        return False

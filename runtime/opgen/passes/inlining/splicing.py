"""Moves the ops of a body to where a call is."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir.core import layout
from ...ir.core.blocks import Block, Region
from ...ir.core.dialects import op_class
from ...ir.core.insertion import InsertionPoint
from ...ir.core.interfaces.calls import CallInterface
from ...ir.core.interfaces.control_flow import yielded_by
from ...ir.core.operation import NO_ATTRIBUTES, Operation
from ...ir.core.values import Value
from ...ir.rewriting.casts import build_cast
from ..call_graph import returns_in
from .bodies import Body
from .locations import CallSite


def make_jump(name: str, values: Sequence[Value], target: Block) -> Operation:
    cls, sizes = op_class(name), {}
    if layout.OPERAND_SEGMENTS in cls._declared:
        sizes[layout.OPERAND_SEGMENTS] = layout.segments([len(values)])
    properties, _ = cls._sort_attributes(sizes, NO_ATTRIBUTES)
    jump = cls._new(tuple(values), (), properties, successors=(target,))
    jump._check_counts()
    jump._check()
    return jump


class Splicer:
    """Leaves to `finish` the work that would be done again for each call in a chain."""

    def __init__(self) -> None:
        self._calls: list[Operation] = []
        self._replacements: dict[Value, Value] = {}
        # For a region that has gained blocks: the block that follows each.
        self._orders: dict[Region, dict[Block, Block | None]] = {}

    def current(self, value: Value) -> Value:
        """Return what will stand for the value in the end."""
        passed = []
        while value in self._replacements:
            passed.append(value)
            value = self._replacements[value]
        self._replacements.update(dict.fromkeys(passed, value))
        return value

    def splice(
        self, call: CallInterface, body: Body, region: Region
    ) -> list[Operation]:
        """Empty `region`, which is the body or a copy. Return all the ops that moved.

        Take the calls of a block from last to first, so that no op is split off twice.
        """
        block, entry = call._placed(), region.entry
        returns = returns_in(region, body.callee)
        moved = [o for b in region.blocks for op in b.operations for o in op.walk()]
        _relocate(call, region, moved)
        arguments = _converted(call.call_arguments(), entry.arguments, call, call)
        for parameter, argument in zip(entry.arguments, arguments, strict=True):
            parameter.replace_all_uses_with(argument)
        for op in entry.operations:
            block.insert(op, before=call)
        results: Sequence[Value] = ()
        if body.needs_blocks:
            rest = self._split(call, region.blocks[1:])
            results = rest.arguments
        for end in returns:
            values = _converted(yielded_by(end), call.results, call, end)
            if body.needs_blocks:
                jump = make_jump(body.callee.jump_op(), values, rest)
                end._placed().insert(jump, before=end).location = end.location
            else:
                results = values
            end.erase()
        self._replacements.update(zip(call.results, results, strict=True))
        self._calls.append(call.detach())
        call._use(())
        return [op for op in moved if op.block is not None]

    def _split(self, call: Operation, between: list[Block]) -> Block:
        """Return a new block, behind `between`, with the ops that follow the call."""
        block, rest = call._placed(), Block(result.type for result in call.results)
        for argument in rest.arguments:
            argument.location = call.location
        while call._next is not None:
            rest.append(call._next)
        region = block.region
        assert region is not None
        if region not in self._orders:
            blocks = region.blocks[:]
            self._orders[region] = dict(zip(blocks, [*blocks[1:], None], strict=True))
        order, added = self._orders[region], [*between, rest]
        order.update(zip([block, *added], [*added, order[block]], strict=True))
        for each in added:
            region.append(each)
        return rest

    def finish(self) -> None:
        for call in self._calls:
            for result in call.results:
                result.replace_all_uses_with(self.current(result))
        for call in self._calls:
            call.erase()
        for region, order in self._orders.items():
            block = order[region.entry]
            while block is not None:
                block = order[region.append(block)]


def _relocate(call: Operation, region: Region, ops: list[Operation]) -> None:
    site = CallSite(call.location)
    for op in ops:
        op.location = site.around(op.location)
    inner = [block for op in ops for each in op.regions for block in each.blocks]
    for block in region.blocks[1:] + inner:
        for argument in block.arguments:
            argument.location = site.around(argument.location)


def _converted(
    values: Sequence[Value], receivers: Sequence[Value], call: Operation, at: Operation
) -> list[Value]:
    """Return the values, each cast in front of `at` if its receiver has another type."""
    converted = []
    for value, receiver in zip(values, receivers, strict=True):
        cast: Value | None = value
        if value.type is not receiver.type:
            with InsertionPoint.before(at, call.location):
                cast = build_cast(value, receiver.type, call)
        assert cast is not None
        converted.append(cast)
    return converted

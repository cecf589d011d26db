"""Whether a body may stand where a call does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...ir.builtin.types import Type
from ...ir.core.blocks import Block
from ...ir.core.insertion import InsertionPoint
from ...ir.core.interfaces.calls import CallInterface
from ...ir.core.interfaces.control_flow import yielded_by
from ...ir.core.operation import Operation
from ...ir.core.values import Value
from ...ir.ods.checks.structure import KnownRules, RegionRules
from ...ir.rewriting.casts import build_cast
from ...ir.support.errors import Error
from ...ir.support.limits import NESTING
from ...ir.verify.dominance import is_unordered
from ..symbol_uses import follow, table_around
from .bodies import Body
from .splicing import make_jump

# The rest is left to attributes, types and locations, so that the text can be read back.
MOST_NESTED = NESTING // 2


class Places:
    def __init__(self) -> None:
        self._rules = KnownRules()

    def fits(self, body: Body, call: CallInterface) -> bool:
        assert call.block is not None and call.block.region is not None
        region, around = call.block.region, _around(call)
        parent, rules = around[0], self._rules.of(region)
        helpers = _helpers(body, call)
        if helpers is None or body.depth and len(around) + body.depth > MOST_NESTED:
            return False
        if body.needs_blocks and not _takes_blocks(call.block, parent, rules):
            return False
        if is_unordered(body.region) and not is_unordered(region):
            return False
        if body.scoped and not _keeps_scope(body, call, parent):
            return False
        for cls in body.classes | helpers:
            if cls._parents and parent.name not in cls._parents:
                return False
            if not rules.may_hold(cls):
                return False
        table = table_around(call)
        scope = around if table is None else around[: around.index(table) + 1]
        wanted = body.ancestors | {cls._ancestors for cls in helpers if cls._ancestors}
        if not all(any(op.name in names for op in scope) for names in wanted):
            return False
        return table is body.table or all(
            follow(path, table) == follow(path, body.table) for path in body.paths
        )


def _around(op: Operation) -> list[Operation]:
    found = []
    while (parent := op.parent) is not None:
        found.append(op := parent)
    return found


def _keeps_scope(body: Body, call: CallInterface, parent: Operation) -> bool:
    """Whether the indices of ops with `scoped_indices` stay at the top of a function."""
    if "function" in parent.traits:
        return True
    passed: dict[Value, Value]
    passed = dict(zip(body.region.arguments, call.call_arguments(), strict=True))
    return all(each in passed and _is_fixed(passed[each]) for each in body.scoped)


def _is_fixed(value: Value) -> bool:
    op, owner = value.defining_op, value.block.parent if value.block else None
    if op is not None and "constant" in op.traits:
        return True
    return owner is not None and "function" in owner.traits


def _takes_blocks(block: Block, parent: Operation, rules: RegionRules) -> bool:
    if block.terminator is None or rules.most_blocks is not None:
        return False
    return not parent.traits & {"single_block", "graph_regions"}


def _helpers(body: Body, call: CallInterface) -> set[type[Operation]] | None:
    """Return the classes of the casts and jumps it takes; None if one cannot be built."""
    passings: list[tuple[Sequence[Value], Sequence[Value]]]
    passings = [(call.call_arguments(), body.region.arguments)]
    passings += [(yielded_by(end), call.results) for end in body.returns]
    if call.results and not body.returns and not body.needs_blocks:
        return None
    if any(len(given) != len(wanted) for given, wanted in passings):
        return None
    pairs = {(a.type, b.type) for each in passings for a, b in zip(*each, strict=True)}
    helpers = [_trial_cast(a, b, call) for a, b in pairs if a is not b]
    if body.needs_blocks:
        helpers.append(_trial_jump(body, (result.type for result in call.results)))
    return None if None in helpers else {type(op) for op in helpers if op is not None}


def _trial_cast(given: Type, wanted: Type, call: Operation) -> Operation | None:
    scratch = Block([given])
    with InsertionPoint(scratch):
        cast = build_cast(scratch.arguments[0], wanted, call)
    return None if cast is None else cast.defining_op


def _trial_jump(body: Body, types: Iterable[Type]) -> Operation | None:
    scratch = Block(types)
    try:
        return make_jump(body.callee.jump_op(), scratch.arguments, scratch)
    except Error:
        return None

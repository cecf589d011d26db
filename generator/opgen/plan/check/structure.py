"""Plans the checks that have to wait until an op is complete and in place."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from opgen.model.behaviour.interfaces import REGION_BRANCH
from opgen.model.entries import Op
from opgen.model.expressions import Name
from opgen.model.kinds import SymbolKind, innermost_kind
from opgen.model.members import Region, Value
from opgen.model.sorts import ATTRIBUTE

from ..behaviour.variables import bind_names
from ..bodies import Body
from ..steps import Step
from . import steps as s


@contextmanager
def region_steps(body: Body, region: Region) -> Iterator[Name | None]:
    """Run the block's steps on the region, or on each if it is variadic."""
    if region.is_one:
        yield None
        return
    target, local = body.temporary("region", ATTRIBUTE)
    with body.nested() as steps:
        yield local
    body.add(s.ForEachRegion(target, region, body=tuple(steps)))


def plan_structure(op: Op) -> tuple[Step, ...]:
    body = Body()
    if any(region.yields for region in op.regions):
        bind_names(body, op)
    for region in op.regions:
        with region_steps(body, region) as local:
            if region.holds:
                body.add(s.HoldsOnly(region, local))
            if region.terminator:
                body.add(s.EndsWith(region, local))
            if region.yields is not None:
                body.add(s.Yields(region, local, region.yields))
    if any(each.interface is REGION_BRANCH for each in op.implementations):
        body.add(s.EdgesAgree(_entering(op)))
    for successor in op.successors:
        if successor.operands is not None:
            body.add(s.PassesTo(successor))
    for hook in op.hooks_for("verify"):
        body.add(s.RunHook(hook))
    return body.finish()


def _entering(op: Op) -> tuple[Value, ...] | None:
    starts = [way for way in op.control_flow if way.source is None]
    entered = [way.target for way in starts]
    lists = {each.name: each for each in op.operands if each.arity == "variadic"}
    passed = dict.fromkeys(way.passes_text for way in starts if way.passes_text)
    is_simple = starts and all(each in entered for each in op.regions)
    if is_simple and passed.keys() <= lists.keys():
        return tuple(lists[name] for name in passed)
    return None


def plan_symbols(op: Op) -> tuple[Step, ...]:
    steps: list[Step] = []
    for attribute in op.attributes:
        kind = innermost_kind(attribute.kind)
        if isinstance(kind, SymbolKind) and kind.targets:
            steps.append(s.RefersTo(attribute, kind.targets))
    if hook := op.hook("verify_symbols"):
        steps.append(s.RunHook(hook, takes_symbols=True))
    return tuple(steps)

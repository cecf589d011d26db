"""Finds the types that a format leaves out, and that its parser might not give back.

The verifier lets a dynamic size stand for a static one, a shaped type have any encoding,
layout or memory space, and a result have any type that a table allows. The parser makes
just one of those types.
"""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model import expressions as e
from opgen.model.constraints import Match
from opgen.model.entries import Op
from opgen.model.expressions import Expr
from opgen.model.formats import Format
from opgen.model.members import Member
from opgen.model.sorts import INT, INTS

from ..steps import Step
from .print_steps import KeepInferred, KeepTypes
from .slots import Slot, filled_slots


def type_guards(op: Op, format: Format) -> Iterator[Step]:
    for value, type in format.derived:
        if _is_loose(op) or _may_differ(type):
            yield KeepTypes(value, type)
    if positions := _inferred_positions(op, format):
        yield KeepInferred(positions)


def _is_loose(op: Op) -> bool:
    return any(result.is_loose for result in op.results)


def _may_differ(node: Expr) -> bool:
    if isinstance(node, e.Index) and isinstance(node.items, e.Written):
        # The first of a variadic, which may be empty, or a fixed one of all the values.
        return isinstance(node.items.part, Member)
    if isinstance(node, e.MakeShaped):
        return True
    if isinstance(node, e.MakeType) and any(map(_has_sizes, node.parameters)):
        return True
    return any(map(_may_differ, node.children()))


def _has_sizes(node: Expr) -> bool:
    if isinstance(node, e.Items | e.Spread):
        return any(map(_has_sizes, node.children()))
    return not isinstance(node, e.Constant) and node.sort in (INT, INTS)


def _inferred_positions(op: Op, format: Format) -> tuple[int, ...]:
    slots, derived = filled_slots(format), dict(format.derived)
    if Slot("results", is_type=True) in slots:
        return ()
    has_choice = op.overloads is not None and bool(op.overloads.chosen)
    vague = [
        each.member
        for each in op.constraints
        if isinstance(each, Match)
        and each.inferred
        and (has_choice or _is_loose(op) or _may_differ(each.inferred))
    ]
    vague += [each for each in op.results if each.is_loose and each.types]
    return tuple(
        position
        for position, result in enumerate(op.results)
        if result in vague
        and result not in derived
        and Slot(result, is_type=True) not in slots
    )

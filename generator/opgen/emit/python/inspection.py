"""Finds the operands whose values, and not just types, an op's rules read."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.spec import terms
from opgen.spec.model import Attribute, Condition, Let, Match, Op, Region, Value
from opgen.spec.python_names import rule_name
from opgen.spec.terms import Expr, Pattern

_READERS = ("constant", "is_constant", "is_zero")


def inspected_operands(op: Op) -> tuple[int, ...] | None:
    """Return their positions, or None if those cannot be told."""
    positions = {
        rule_name(value.name): index for index, value in enumerate(op.operands)
    }
    found = set()
    for node in _nodes(op):
        if node.form == "hook" and any(terms.VALUE in arg.sort for arg in node.args):
            return None
        if node.form == "call" and node.value in _READERS:
            position = positions.get(str(node.args[0].value))
            if position is None or not all(value.is_one for value in op.operands):
                return None
            found.add(position)
    return tuple(sorted(found))


def _nodes(op: Op) -> Iterator[Expr]:
    pending: list[Expr | Pattern | None] = []
    for step in op.steps:
        member = step.member if isinstance(step, Match) else None
        if isinstance(step, Condition | Let):
            pending.append(step.expression)
        elif isinstance(member, Value):
            pending += [member.pattern, member.types]
        elif isinstance(member, Attribute):
            pending.append(member.kind.pattern)
        elif isinstance(member, Region):
            pending.append(member.arguments)
    while pending:
        node = pending.pop()
        if isinstance(node, Pattern):
            pending += [part.expression for part in node.walk()]
        elif node is not None:
            yield node
            pending += [*node.args, node.pattern]

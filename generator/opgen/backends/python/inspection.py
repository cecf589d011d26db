"""Finds what the runtime must know to share work between ops that are alike."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model import expressions as terms
from opgen.model.entries import Attribute, Condition, Let, Match, Op, Region, Value
from opgen.model.expressions import Expr, Pattern

from .names import rule_name

_READERS = ("constant", "is_constant", "is_zero")


def ends_in_types(op: Op) -> bool:
    """Whether all the op's types stand at its end, where nothing else depends on them."""
    if op.format is None or op.hook("parse"):
        return False
    last = op.format.elements[-6:]
    words = [
        e.text or e.form + "".join(f"({c.form})" for c in e.children) for e in last
    ]
    return words == [
        "operands",
        "attr-dict",
        ":",
        "type(operands)",
        "->",
        "type(results)",
    ]


def prints_plainly(op: Op) -> bool:
    """Whether the op's text follows from its own parts, with the operands in order."""
    elements = op.format.walk() if op.format else ()
    in_types = {id(c) for e in elements if e.form.endswith("type") for c in e.children}
    shown = [
        e.member
        for e in elements
        if isinstance(e.member, Value) and id(e) not in in_types
    ]
    has_hook = any(hook.role in ("print", "custom_print") for hook in op.hooks)
    return not has_hook and shown in ([], list(op.operands))


def has_one_type(op: Op) -> bool:
    """Whether one type variable stands for every operand and result."""
    variables = [
        (
            {part.name for part in value.pattern.conjuncts() if part.form == "variable"}
            if value.pattern
            else set()
        )
        for value in (*op.operands, *op.results)
    ]
    return bool(variables and set.intersection(*variables))


def inspected_operands(op: Op) -> tuple[int, ...] | None:
    """Return the operands whose values the rules read, or None if that may be any."""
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

"""Finds what the runtime must know to share work between ops that are alike."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model import expressions as e
from opgen.model import formats as f
from opgen.model.constraints import expressions_of
from opgen.model.entries import Op
from opgen.model.expressions import Expr
from opgen.model.members import Value
from opgen.model.patterns import Variable
from opgen.model.sorts import VALUE, innermost

_READERS = ("constant", "is_constant", "is_zero")


def ends_in_types(op: Op) -> bool:
    """Whether all the op's types stand at its end, where nothing else depends on them."""
    ending = "operands attr-dict `:` type(operands) `->` type(results)"
    return (
        op.format is not None
        and not op.hook("parse")
        and op.format.text.endswith(ending)
    )


def prints_plainly(op: Op) -> bool:
    """Whether the op's text follows from its own parts, with the operands in order."""
    elements = op.format.all_elements if op.format else ()
    typed = [
        e
        for each in elements
        if isinstance(each, f.Types | f.FunctionalType)
        for e in f.children_of(each)
    ]
    members = [f.member_of(each) for each in elements if each not in typed]
    shown = [member for member in members if isinstance(member, Value)]
    return not op.hooks_for("print", "custom_print") and shown in (
        [],
        list(op.operands),
    )


def has_one_type(op: Op) -> bool:
    """Whether one type variable stands for every operand and result."""
    variables = [
        {part.name for part in value.pattern.conjuncts() if isinstance(part, Variable)}
        for value in (*op.operands, *op.results)
    ]
    return bool(variables and set.intersection(*variables))


def inspected_operands(op: Op) -> tuple[int, ...] | None:
    """Return the operands whose values the constraints read, or None if that may be any."""
    positions = {value.variable: index for index, value in enumerate(op.operands)}
    is_fixed = all(value.is_one for value in op.operands)
    found = set()
    for node in _nodes([x for each in op.constraints for x in expressions_of(each)]):
        if isinstance(node, e.HookCall):
            if any(innermost(argument.sort) == VALUE for argument in node.arguments):
                return None
        elif isinstance(node, e.Call) and node.function in _READERS:
            operand = node.arguments[0]
            if (
                not is_fixed
                or not isinstance(operand, e.Name)
                or operand.name not in positions
            ):
                return None
            found.add(positions[operand.name])
    return tuple(sorted(found))


def _nodes(expressions: list[Expr]) -> Iterator[Expr]:
    for expression in expressions:
        for node in expression.walk():
            yield node
            if isinstance(node, e.Matches):
                yield from _nodes(node.pattern.expressions())

"""Bounds the code that a rule compiles to. Nesting and sharing can make it exponential."""

from __future__ import annotations

from opgen.model.expressions import Expr, Pattern

MOST_PARTS = 50_000


def is_heavier(root: Expr | Pattern, most: int = MOST_PARTS) -> bool:
    """Whether it has more than `most` parts once all that it shares is written out."""
    pending: list[Expr | Pattern | None] = [root]
    while pending and most >= 0:
        node = pending.pop()
        most -= node is not None
        if isinstance(node, Pattern):
            pending += [*node.parts, node.expression]
        elif node is not None:
            pending += [*node.args * (1 + _repeats_arguments(node)), node.pattern]
    return most < 0


def _repeats_arguments(node: Expr) -> bool:
    """Code that tests for an unknown first has the tested part twice."""
    is_tested = node.form in ("if", "hook", "each", "spread") or node.value in (
        "!=",
        "in",
    )
    return node.may_be_unknown and (is_tested or node.form == "not")

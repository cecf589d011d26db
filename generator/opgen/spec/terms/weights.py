"""Bounds the code that an expression becomes. Nesting and sharing can make it exponential."""

from __future__ import annotations

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.expressions import Expr
from opgen.model.patterns import Pattern

MOST_PARTS = 50_000


def is_heavier(root: Expr | Pattern, most: int = MOST_PARTS) -> bool:
    """Whether it has more than `most` parts once all that it shares is written out."""
    pending: list[Expr | Pattern] = [root]
    while pending and most >= 0:
        most -= 1
        pending += _parts(pending.pop())
    return most < 0


def _parts(node: Expr | Pattern) -> list[Expr | Pattern]:
    if isinstance(node, p.InSet):
        return [node.pattern]
    if isinstance(node, p.Computed | p.Where):
        return [node.expression]
    if isinstance(node, p.PatternNode):
        return list(p.parts_of(node))
    if isinstance(node, e.Matches):
        return [node.subject, node.pattern]
    children = node.children()
    return [*children, *children] if _repeats_parts(node) else [*children]


def _repeats_parts(node: Expr) -> bool:
    """Code that tests for an unknown first has the tested part twice."""
    if isinstance(node, e.Comparison):
        return node.may_be_unknown and node.sign in ("!=", "in")
    tested = e.Conditional | e.HookCall | e.Comprehension | e.Spread | e.Not
    return node.may_be_unknown and isinstance(node, tested)

"""Resolves fragments: named expressions that rules share, most often to build ops."""

from __future__ import annotations

from opgen.model.rewrites import Fragment
from opgen.model.sorts import RowOf, innermost

from ..source.nodes import Map
from ..source.problems import Fault
from ..source.scope import Declared
from .expressions import known
from .steps import (
    declare_fields,
    read_constraints,
    read_expression,
    read_fields,
    report_unused,
)


def fragment(declared: Declared) -> Fragment:
    return declared.once("fragment", lambda: _fragment(declared))


def _fragment(declared: Declared) -> Fragment:
    node, scope = declared.node, declared.scope
    entries = node.get("arguments", Map())
    arguments = read_fields(entries)
    variables = declare_fields(entries, arguments)
    with scope.report.stage():
        constraints = read_constraints(node, scope, variables)
        result = known(read_expression(node["result"], scope, variables))
    if isinstance(innermost(result.sort), RowOf):
        raise Fault(node["result"].location, "this is a whole row; pick a column")
    report_unused(
        variables, [*(each.expression for each in constraints), result], scope
    )
    return Fragment(declared.ref, node.prose("summary"), arguments, constraints, result)

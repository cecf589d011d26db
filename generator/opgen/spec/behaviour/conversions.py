"""Resolves conversions."""

from __future__ import annotations

from opgen.model.behaviour.passes import Conversion, TypeRule
from opgen.model.rewrites import Option
from opgen.model.sorts import TYPE

from ..rewrites.expressions import RuleReader
from ..rewrites.op_calls import find_op, op_names_near
from ..rewrites.rules import read_rules
from ..rewrites.steps import (
    declare_options,
    read_constraints,
    read_expression,
    report_unused,
)
from ..source.nodes import Map, Text
from ..source.problems import Fault, Skip, suggestion
from ..source.schema import bundled_names
from ..source.scope import Declared, Scope
from ..source.snippets import Snippet
from .options import options_for


def conversion(declared: Declared) -> Conversion:
    node, scope = declared.node, declared.scope
    options = options_for(declared)
    names: dict[str, list[str]] = {"illegal": [], "legal": []}
    types = []
    with scope.report.stage():
        for key, found in names.items():
            for name in node.each(key):
                with scope.report.guard():
                    found.append(_dialect_or_op(name, scope))
        for entry in node.each("types"):
            with scope.report.guard():
                types.append(_type_rule(entry, options, scope))
        rules = read_rules(node.get("rules", Map()), options, scope)
    return Conversion(
        declared.ref,
        node.prose("summary"),
        tuple(names["illegal"]),
        tuple(names["legal"]),
        tuple(types),
        rules,
    )


def _dialect_or_op(name: Text, scope: Scope) -> str:
    dialects = {*scope.world.scopes, *bundled_names()}
    if name in dialects:
        return str(name)
    if (op := find_op(name, scope)) is not None:
        return next(full for full, each in op.scope.declared_ops.items() if each is op)
    if scope.is_partial:
        raise Skip
    hint = suggestion(name, [*sorted(dialects), *op_names_near(name, scope)])
    hint = hint or "; generate its dialect in the same run"
    raise Fault(name.location, f"unknown dialect or op '{name}'{hint}")


def _type_rule(entry: Map, options: tuple[Option, ...], scope: Scope) -> TypeRule:
    variables, snippet = declare_options(options), Snippet(entry["match"])
    pattern = RuleReader(snippet, scope, variables).pattern(snippet.tree)
    variables.warn_of_lookalikes()
    with scope.report.stage():
        constraints = read_constraints(entry, scope, variables)
        replacement = read_expression(entry["replace"], scope, variables, TYPE)
    mentions = pattern.names()
    used = [name for name in variables if mentions.count(name) > 1]
    expressions = [*(each.expression for each in constraints), replacement]
    report_unused(variables, expressions, scope, [*used, *(o.name for o in options)])
    text = " ".join(entry["replace"].split())
    return TypeRule(pattern, constraints, replacement, text, options)

"""Resolves sets of rewrite rules."""

from __future__ import annotations

from opgen.ir.core.layout import counted
from opgen.model.constraints import Condition, Let
from opgen.model.entries import Op
from opgen.model.expressions import Expr
from opgen.model.problems import Location
from opgen.model.rewrites import Option, Rule, RuleSet
from opgen.model.sorts import VALUE, VALUES

from ..source.nodes import Map, Text
from ..source.problems import Fault
from ..source.scope import Declared, Scope
from .expressions import length_of
from .source_patterns import SourceReader
from .steps import declare_options, read_constraints, read_expression, report_unused

# Each doubles the number of times that the rule is tried.
_MOST_SWAPS = 6


def rule_set(declared: Declared, options: tuple[Option, ...]) -> RuleSet:
    node, scope = declared.node, declared.scope
    with scope.report.stage():
        rules = read_rules(node["rules"], options, scope)
    return RuleSet(declared.ref, node.prose("summary"), rules, node.flag("canonical"))


def read_rules(
    entries: Map, options: tuple[Option, ...], scope: Scope
) -> tuple[Rule, ...]:
    """Mistakes are only reported."""
    rules = []
    for name, entry in entries.items():
        with scope.report.guard():
            rules.append(_rule(name, entry, options, scope))
    return tuple(rules)


def _rule(name: Text, node: Map, options: tuple[Option, ...], scope: Scope) -> Rule:
    either_order = node.flag("either_order")
    source = SourceReader(node["match"], scope, declare_options(options), either_order)
    match, variables = source.read(), source.variables
    if either_order and not 0 < source.swap_count <= _MOST_SWAPS:
        raise Fault(
            node.key("either_order").location,
            f"this needs from 1 to {_MOST_SWAPS} commutative ops of two operands in "
            f"'match', not {source.swap_count}",
        )
    variables.warn_of_lookalikes()
    replacements = []
    with scope.report.stage():
        constraints = read_constraints(node, scope, variables)
        for text in node.each("replace"):
            with scope.report.guard():
                found = read_expression(text, scope, variables)
                if found.sort not in (VALUE, VALUES):
                    raise Fault(
                        text.location,
                        f"this is of sort {found.sort}, but only a value can replace a result",
                    )
                replacements.append(found)
    _check_count(match.op, replacements, constraints, node.key("replace").location)
    repeated = [each for each in variables if source.mentions.count(each) > 1]
    expressions = [*(each.expression for each in constraints), *replacements]
    report_unused(
        variables, expressions, scope, [*repeated, *(o.name for o in options)]
    )
    benefit = node["benefit"].integer if "benefit" in node else source.op_count
    return Rule(
        str(name),
        node.prose("summary"),
        benefit,
        match,
        constraints,
        tuple(replacements),
        options,
    )


def _check_count(
    op: Op,
    replacements: list[Expr],
    constraints: tuple[Condition | Let, ...],
    where: Location,
) -> None:
    """Where the spec does not tell a count, the driver checks it."""
    counts = [
        1 if each.sort == VALUE else length_of(each, constraints)
        for each in replacements
    ]
    count = sum(filter(None, counts))
    if None not in counts and all(result.is_one for result in op.results):
        if count != len(op.results):
            raise Fault(
                where,
                f"{op.name} has {counted(len(op.results), 'result')}, "
                f"but this gives {counted(count, 'value')}",
            )

"""The `let` and `where` of a rewrite rule, a fragment or a table."""

from __future__ import annotations

import keyword
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from opgen.model.constraints import Condition, Let
from opgen.model.expressions import Expr, Name
from opgen.model.problems import Location
from opgen.model.rewrites import Field, Option
from opgen.model.sorts import BOOL, STR, TYPE, Sort, parse_sort
from opgen.model.vocabulary import CLASSES, SETS

from ..source.nodes import Map, Text
from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Scope
from ..source.snippets import Snippet
from ..terms.bindings import BROKEN, TYPE_SECTIONS, Binding, Variables
from ..terms.literals import kind_of
from .expressions import RuleReader


def read_expression(
    text: Text, scope: Scope, variables: Variables, sort: Sort | None = None
) -> Expr:
    snippet = Snippet(text)
    return RuleReader(snippet, scope, variables).expression(snippet.tree, sort)


def declare(name: str, where: Location, binding: Binding, variables: Variables) -> None:
    if keyword.iskeyword(name) or name in ("true", "false", "_") or not name.isascii():
        raise Fault(where, f"'{name}' cannot be a name in a rule; choose another")
    if name in variables:
        line = variables.places[name].line
        raise Fault(where, f"'{name}' is already bound on line {line}; rename one")
    variables[name], variables.places[name] = binding, where


def read_fields(entries: Map) -> tuple[Field, ...]:
    """Read names with their sorts. A list in place of a sort gives the cases of an enum."""
    fields = []
    for name, sort in entries.items():
        if isinstance(sort, list):
            fields.append(Field(str(name), STR, tuple(dict.fromkeys(map(str, sort)))))
        else:
            fields.append(Field(str(name), parse_sort(sort)))
    return tuple(fields)


def declare_fields(entries: Map, fields: Sequence[Field]) -> Variables:
    variables = Variables()
    for name, field in zip(entries, fields, strict=True):
        declare(name, name.location, Binding(field.sort, cases=field.cases), variables)
    return variables


def declare_options(options: Iterable[Option]) -> Variables:
    variables = Variables()
    for option in options:
        binding = Binding(option.sort, cases=option.cases, has_length=True)
        declare(option.name, option.location, binding, variables)
    return variables


def read_conditions(node: Map, scope: Scope, variables: Variables) -> list[Condition]:
    conditions = []
    for text in node.each("where"):
        with scope.report.guard():
            expression = read_expression(text, scope, variables, BOOL)
            conditions.append(Condition(expression, " ".join(text.split()), None))
    return conditions


def read_constraints(
    node: Map, scope: Scope, variables: Variables
) -> tuple[Condition | Let, ...]:
    """Return the lets in order, with each condition as early as its names allow.

    So a condition guards every let that it does not need. Mistakes are only reported.
    """
    bound = set(variables)
    lets = []
    for name, text in node.get("let", {}).items():
        with scope.report.guard():
            try:
                expression = read_expression(text, scope, variables)
            except (Fault, Skip):
                variables.setdefault(name, BROKEN)
                raise
            alias = variables[expression.name] if isinstance(expression, Name) else None
            binding = Binding(
                expression.sort,
                expression.may_be_unknown,
                kind=kind_of(expression, variables),
                origin=alias.origin if alias else None,
            )
            declare(name, name.location, binding, variables)
            lets.append(Let(str(name), expression, " ".join(text.split())))
    waiting = read_conditions(node, scope, variables)
    ordered: list[Condition | Let] = []
    for let in (*lets, None):
        # In written order, since one condition may guard the next.
        while waiting and (let is None or set(waiting[0].expression.names()) <= bound):
            ordered.append(waiting.pop(0))
        if let is not None:
            ordered.append(let)
            bound.add(let.name)
    return tuple(ordered)


def report_unused(
    variables: Variables,
    expressions: Iterable[Expr],
    scope: Scope,
    used: Collection[str] = (),
) -> None:
    """A name that nothing reads is most likely misspelt."""
    read = {*used, *(name for each in expressions for name in each.names())}
    for name, place in variables.places.items():
        if name not in read:
            is_type = variables[name].sort == TYPE
            types = chain(scope.names(*TYPE_SECTIONS), CLASSES, SETS) if is_type else ()
            hint = suggestion(name, types) or "; remove it, or write _ in a pattern"
            scope.report.add(place, f"'{name}' is bound but never used{hint}")

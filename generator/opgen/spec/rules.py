"""Reads an op's rules: its members, overloads, conditions and computed names."""

from __future__ import annotations

from . import terms
from .expressions import Binding
from .members import MemberReader, Members
from .model import (
    Condition,
    Let,
    Step,
)
from .nodes import Map, Text
from .overloads import read_overloads
from .patterns import Reader, Variables
from .problems import Fault, Location, suggestion
from .python_names import rule_name
from .scheduling import Planner
from .scope import Scope
from .snippets import Snippet
from .variables import hint_for, note_unused


def read_condition(entry: Text | Map, scope: Scope, variables: Variables) -> Condition:
    text = entry if isinstance(entry, Text) else entry["check"]
    snippet = Snippet(text)
    expression = Reader(snippet, scope, variables).expression(snippet.tree, terms.BOOL)
    message = None if isinstance(entry, Text) else entry.prose("message") or None
    return Condition(expression, " ".join(text.split()), message)


def read_rules(
    node: Map, scope: Scope
) -> tuple[Members, tuple[Step, ...], tuple[tuple[str, str], ...]]:
    """Return an op's members, its rules in order, and its builder's type arguments."""
    reader = MemberReader(node, scope)
    reader.declare()
    variables, report = reader.variables, scope.report
    lets: list[tuple[Let, Location]] = []
    conditions: list[tuple[Condition, Location]] = []
    table = None
    with report.stage():
        lets = _read_lets(node, scope, variables)
        with report.guard():
            members = reader.read()
            attributes = {rule_name(a.name): a for a in members.attributes}
            if node.get("overloads"):
                table = read_overloads(node["overloads"], variables, attributes, scope)
        for entry in node.each("where"):
            with report.guard():
                conditions.append(
                    (read_condition(entry, scope, variables), entry.location)
                )
    choices = _read_choices(node, variables, members)
    planner = Planner(members, variables, {variable for _, variable in choices})
    steps = planner.order(table, node.location, lets, conditions)
    note_unused(steps, variables, choices, scope)
    return members, steps, choices


def _read_lets(
    node: Map, scope: Scope, variables: Variables
) -> list[tuple[Let, Location]]:
    lets = []
    for name, text in node.get("let", {}).items():
        # Bound even if its expression is wrong, so that one mistake gives one error.
        before = variables.get(name)
        with scope.report.guard():
            if before is not None and name not in variables.places:
                raise Fault(
                    name.location,
                    f"'{name}' is a member of the op; choose another name",
                )
            snippet = Snippet(text)
            expression = Reader(snippet, scope, variables).expression(
                snippet.tree, before.sort if before else None
            )
            variables[name] = Binding(expression.sort, expression.may_be_unknown)
            variables.places[name] = name.location
            lets.append(
                (Let(str(name), expression, " ".join(text.split())), name.location)
            )
        variables.setdefault(name, Binding(terms.INT))
    return lets


def _read_choices(
    node: Map, variables: Variables, members: Members
) -> tuple[tuple[str, str], ...]:
    free = [
        v
        for r in members.results
        for v in r.pattern.variables()
        if hint_for(v, members.results)
    ]
    free = [v for v in free if v not in node.get("let", ())]
    for argument, variable in node.get("builder", {}).items():
        if variable not in free:
            hint = suggestion(variable, free)
            raise Fault(
                variable.location,
                f"'{variable}' is not a type variable of a result{hint}",
            )
        if any(argument in (m.name, m.python) for m in members.all()):
            raise Fault(
                argument.location,
                f"'{argument}' is a member of the op; choose another name",
            )
    return tuple(
        (str(argument), str(variable))
        for argument, variable in node.get("builder", {}).items()
    )

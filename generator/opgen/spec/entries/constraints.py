"""Reads what constrains an op: its members, overloads, conditions and computed names."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.constraints import (
    Condition,
    Constraint,
    Let,
    Match,
    Overloads,
    result_showing,
)
from opgen.model.members import Attribute, Region, Value
from opgen.model.problems import Location
from opgen.model.references import Ref
from opgen.model.sorts import BOOL

from ..source.nodes import Map, Text
from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Scope
from ..source.snippets import Snippet
from ..terms.bindings import BROKEN, Binding, Variables
from ..terms.literals import kind_of
from ..terms.member_lists import Members
from ..terms.patterns import Reader
from .members import MemberReader
from .overloads import read_overloads
from .preferred_types import inline_lets, read_preferred
from .scheduling import Scheduler
from .variables import note_unused


def read_condition(entry: Text | Map, scope: Scope, variables: Variables) -> Condition:
    text = entry if isinstance(entry, Text) else entry["check"]
    snippet = Snippet(text)
    expression = Reader(snippet, scope, variables).expression(snippet.tree, BOOL)
    message = None if isinstance(entry, Text) else entry.prose("message") or None
    return Condition(expression, " ".join(text.split()), message)


@dataclass(frozen=True, slots=True)
class Constrained:
    members: Members
    # In the order in which they run, or None if a mistake leaves that open.
    constraints: tuple[Constraint, ...] | None
    # The builder's type arguments, each with the variable that it chooses.
    choices: tuple[tuple[str, str], ...]
    variables: Variables


def read_constraints(
    node: Map, owner: Ref, scope: Scope, traits: tuple[str, ...]
) -> Constrained:
    """Mistakes are only reported, so that the op's format can be checked too."""
    reader = MemberReader(node, owner, scope, "allows_unranked" in traits)
    reader.declare()
    variables, report = reader.variables, scope.report
    failures = report.failures
    lets = _read_lets(node, scope, variables)
    members = reader.read()
    table = _read_table(node, scope, variables, members)
    choices: tuple[tuple[str, str], ...] = ()
    with report.guard():
        choices = _read_choices(node, variables, members)
    preferred = read_preferred(node, scope, variables, members)
    can_order = report.failures == failures
    conditions: list[tuple[Condition, Location]] = []
    for entry in node.each("where"):
        with report.guard():
            conditions.append((read_condition(entry, scope, variables), entry.location))
            continue
        variables.doubt(entry if isinstance(entry, Text) else entry["check"], scope)

    columns = [column for row in node.each("overloads") for column in row]
    chosen = list(node.get("builder", {}).values())
    variables.warn_of_lookalikes({*columns, *chosen, *node.get("let", ())})
    matched: list[Attribute | Value | Region] = [
        *members.attributes,
        *members.operands,
        *members.results,
        *members.regions,
    ]
    unordered: list[Constraint] = [
        Match(member, inferred=preferred.get(member.name)) for member in matched
    ]
    unordered += [let for let, _ in lets]
    unordered += [condition for condition, _ in conditions]
    if report.failures != failures:
        # The mistake may be a misspelt use, so only names that read as types are blamed.
        variables.doubtful |= variables.places.keys() - variables.lookalikes().keys()
    note_unused(unordered, variables, {*columns, *chosen}, scope)
    constraints = None
    if can_order:
        with report.guard():
            if preferred:
                preferred, lets = inline_lets(preferred, lets, unordered)
            scheduler = Scheduler(members, variables, set(chosen), preferred)
            constraints = scheduler.order(table, node.location, lets, conditions)
    return Constrained(members, constraints, choices, variables)


def _read_table(
    node: Map, scope: Scope, variables: Variables, members: Members
) -> Overloads | None:
    attributes = {a.variable: a for a in members.attributes}
    if node.get("overloads"):
        with scope.report.guard():
            return read_overloads(node["overloads"], variables, attributes, scope)
    return None


def _read_lets(
    node: Map, scope: Scope, variables: Variables
) -> list[tuple[Let, Location]]:
    lets = []
    for name, text in node.get("let", {}).items():
        # Bound even if its expression is wrong, so that one mistake gives one error.
        before = variables.get(name)
        if before is BROKEN and name in variables.doubtful:
            before = None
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
            variables[name] = Binding(
                expression.sort,
                expression.may_be_unknown,
                kind=kind_of(expression, variables),
            )
            variables.places[name] = name.location
            lets.append(
                (Let(str(name), expression, " ".join(text.split())), name.location)
            )
            continue
        variables.setdefault(name, BROKEN)
        variables.doubtful.add(name)
        variables.doubt(text, scope)
    return lets


def _read_choices(
    node: Map, variables: Variables, members: Members
) -> tuple[tuple[str, str], ...]:
    free = [
        v
        for r in members.results
        for v in r.pattern.variables()
        if result_showing(v, members.results)
    ]
    free = [v for v in free if v not in node.get("let", ())]
    for argument, variable in node.get("builder", {}).items():
        if variable in variables.doubtful:
            raise Skip
        if variable not in free:
            hint = suggestion(variable, free)
            raise Fault(
                variable.location,
                f"'{variable}' is not a type variable of a result{hint}",
            )
        if any(argument in (m.name, m.variable) for m in members.all()):
            raise Fault(
                argument.location,
                f"'{argument}' is a member of the op; choose another name",
            )
    return tuple(
        (str(argument), str(variable))
        for argument, variable in node.get("builder", {}).items()
    )

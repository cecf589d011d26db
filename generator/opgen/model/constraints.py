"""What an op must satisfy, beyond having the right number of each member."""

from __future__ import annotations

from dataclasses import dataclass
from typing import assert_never

from .expressions import Expr
from .kinds import Plain, element_names, pattern_of
from .members import Attribute, Region, Value
from .patterns import Pattern, Shaped, Variable


@dataclass(frozen=True)
class Match:
    """Bind and check the names in a member's declaration."""

    member: Value | Attribute | Region
    # For a result: the part of its pattern that gives its type, and that type.
    # A type without such a part is only given to a result that has none yet.
    inferred_by: Pattern | None = None
    inferred: Expr | None = None


@dataclass(frozen=True)
class Overloads:
    """Legal combinations. A cell lists types, sets or plain values; none means any."""

    columns: tuple[str, ...]
    rows: tuple[tuple[tuple[Pattern | Plain, ...], ...], ...]
    # Columns that only results have; the table chooses them when types are inferred.
    chosen: tuple[str, ...]


@dataclass(frozen=True)
class Condition:
    expression: Expr
    text: str
    message: str | None


@dataclass(frozen=True)
class Let:
    name: str
    expression: Expr
    text: str


Constraint = Match | Overloads | Condition | Let


def declared_pattern(member: Value | Attribute) -> Pattern | None:
    return member.pattern if isinstance(member, Value) else pattern_of(member.kind)


def declared_variables(member: Value | Attribute) -> list[str]:
    pattern = declared_pattern(member)
    parts = element_names(member.kind) if isinstance(member, Attribute) else None
    named = [part for part in parts or () if part != "_"]
    return named + (pattern.variables() if pattern else [])


def expressions_of(constraint: Constraint) -> list[Expr]:
    match constraint:
        case Condition(expression) | Let(_, expression):
            return [expression]
        case Match(member):
            if isinstance(member, Region):
                return list(filter(None, [member.arguments, member.yields]))
            if isinstance(member, Value) and member.types:
                return [member.types]
            pattern = declared_pattern(member)
            found = pattern.expressions() if pattern else []
            if constraint.inferred and not constraint.inferred_by:
                return [*found, constraint.inferred]
            return found
        case Overloads():
            return []
        case _:
            assert_never(constraint)


def mentioned_names(constraint: Constraint) -> list[str]:
    """Return each name that is bound or read, as often as it stands there."""
    names = [name for each in expressions_of(constraint) for name in each.names()]
    if isinstance(constraint, Overloads):
        return list(constraint.columns)
    if isinstance(constraint, Let):
        return [constraint.name, *names]
    if isinstance(constraint, Match) and not isinstance(constraint.member, Region):
        return declared_variables(constraint.member) + names
    return names


def result_showing(
    variable: str, results: tuple[Value, ...] | list[Value]
) -> tuple[Value, bool] | None:
    """Return a result that shows the variable, and whether as its element type."""
    for result in results:
        for part in result.pattern.conjuncts() if result.is_one else ():
            subject = part.element if isinstance(part, Shaped) else part
            for each in subject.conjuncts():
                if isinstance(each, Variable) and each.name == variable:
                    return result, isinstance(part, Shaped)
    return None

"""The names that the expressions in an entry's methods can use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from opgen.model.expressions import Expr
from opgen.model.members import Member, Parameter, Region, Successor
from opgen.model.sorts import Sort

from ..source.scope import Scope
from ..terms.bindings import Binding, Variables
from ..terms.kinds import attribute_binding


def extended(variables: Variables, members: Iterable[Region | Successor]) -> Variables:
    """Return the names of an op's constraints, with its regions and successors."""
    wider = Variables()
    wider.update({member.variable: Binding(member.sort) for member in members})
    wider.update(variables)
    wider.places.update(variables.places)
    return wider


def parameter_names(parameters: Sequence[Parameter], own: Sort) -> Variables:
    """Return the names for a type or an attribute, which calls itself `self`."""
    variables = Variables()
    variables["self"] = Binding(own)
    variables.update({each.variable: attribute_binding(each) for each in parameters})
    return variables


def note_used(expression: Expr, variables: Variables, scope: Scope) -> None:
    """A variable that only a method reads is no misspelling."""
    for name in expression.names():
        if name in variables.places:
            scope.world.unused[variables.places[name]] = None


def member_names(members: Iterable[Member]) -> set[str]:
    return {member.variable for member in members}

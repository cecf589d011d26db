"""Finds the names that an op binds and never uses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import chain

from opgen.model.constraints import (
    Constraint,
    Match,
    declared_variables,
    mentioned_names,
)
from opgen.model.members import Value
from opgen.model.vocabulary import CLASSES, SETS, is_scalar_type

from ..source.problems import suggestion
from ..source.scope import Scope
from ..terms.bindings import TYPE_SECTIONS, Variables


def note_unused(
    constraints: Iterable[Constraint],
    variables: Variables,
    chosen: Iterable[str],
    scope: Scope,
) -> None:
    """A name that stands only once constrains nothing, and is most likely misspelt."""
    mentions = Counter(chosen)
    for each in constraints:
        mentions.update(mentioned_names(each))
        if (
            isinstance(each, Match)
            and isinstance(each.member, Value)
            and not each.member.is_one
        ):
            # Here one mention says that all the values agree, if it reads as a variable.
            mentions.update(n for n in declared_variables(each.member) if len(n) <= 2)
    for name, place in variables.places.items():
        if mentions[name] > 1 or name in variables.doubtful:
            scope.world.unused[place] = None
        elif place not in scope.world.unused:
            scope.world.unused[place] = partial(_unused, name, variables, scope)


def _unused(name: str, variables: Variables, scope: Scope) -> str:
    others = (other for other in variables if other != name)
    known = chain(others, scope.names(*TYPE_SECTIONS), CLASSES, SETS)
    if is_scalar_type(name.lower()):
        hint = f"; the type is written '{name.lower()}'"
    else:
        hint = suggestion(name, known) or "; write _ if anything will do"
    return f"'{name}' is bound but never used{hint}"

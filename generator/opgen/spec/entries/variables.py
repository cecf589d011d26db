"""Where an op's rules bind and use their variables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import chain

from opgen.model.entries import (
    Attribute,
    Condition,
    Let,
    Match,
    Member,
    Overloads,
    Region,
    Step,
    Value,
)
from opgen.model.vocabulary import CLASSES, SETS, is_scalar_type

from ..source.problems import suggestion
from ..source.scope import Scope
from ..terms.patterns import TYPE_SECTIONS, Variables


def pattern_variables(member: Member) -> list[str]:
    if isinstance(member, Value):
        return member.pattern.variables()
    assert isinstance(member, Attribute)
    pattern = member.kind.pattern
    return [
        *(p for p in member.kind.parts or () if p != "_"),
        *(pattern.variables() if pattern else ()),
    ]


def hint_for(
    variable: str, results: tuple[Value, ...] | list[Value]
) -> tuple[Value, bool] | None:
    """Return a result that shows the variable, and whether as its element type."""
    for result in results:
        for part in result.pattern.conjuncts() if result.is_one else ():
            subject = part.parts[0] if part.form == "shaped" else part
            if any(
                p.form == "variable" and p.name == variable for p in subject.conjuncts()
            ):
                return result, part.form == "shaped"
    return None


def mentioned_names(step: Step) -> list[str]:
    """Return each name that a step binds or reads, as often as it stands there."""
    if isinstance(step, Overloads):
        return list(step.columns)
    if isinstance(step, Condition):
        return list(step.expression.names())
    if isinstance(step, Let):
        return [step.name, *step.expression.names()]
    member = step.member
    if isinstance(member, Region):
        return list(member.arguments.names()) if member.arguments else []
    pattern = member.pattern if isinstance(member, Value) else member.kind.pattern
    names = [*pattern_variables(member), *(pattern.needs() if pattern else ())]
    return [
        *names,
        *(member.types.names() if isinstance(member, Value) and member.types else ()),
    ]


def note_unused(
    steps: Iterable[Step], variables: Variables, chosen: Iterable[str], scope: Scope
) -> None:
    """A name that stands only once constrains nothing, and is most likely misspelt."""
    mentions = Counter(chosen)
    for step in steps:
        mentions.update(mentioned_names(step))
        if (
            isinstance(step, Match)
            and isinstance(step.member, Value)
            and not step.member.is_one
        ):
            # Here one mention says that all the values agree, if it reads as a variable.
            mentions.update(n for n in pattern_variables(step.member) if len(n) <= 2)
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

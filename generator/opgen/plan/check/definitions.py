"""Plans the checks of a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from opgen.model.constraints import Condition
from opgen.model.entries import Definition
from opgen.model.expressions import Name
from opgen.model.formats import Element, Group
from opgen.model.kinds import ListKind, pattern_of, sort_of, unlisted
from opgen.model.members import Parameter
from opgen.model.patterns import Instance
from opgen.model.sorts import TYPE

from ..steps import Step
from . import steps as s
from .matching import Matcher


def plan_definition_check(
    definition: Definition, checks_classes: bool = False
) -> tuple[Step, ...]:
    """Without `checks_classes`, the class of each type is left to the constructor."""
    body = Matcher()
    for parameter in definition.parameters:
        body.add(s.ReadPlain(body.bind(parameter.variable), parameter))
        _match(parameter, body, checks_classes)
    if definition.format is not None and not definition.hook("print"):
        for element in definition.format.all_elements:
            for step in _printable(element) if isinstance(element, Group) else ():
                body.add(step)
    for condition in definition.constraints:
        assert isinstance(condition, Condition)
        body.require(condition)
    for hook in definition.hooks_for("verify"):
        body.add(s.RunHook(hook))
    return body.finish()


def _match(parameter: Parameter, body: Matcher, checks_classes: bool) -> None:
    pattern = pattern_of(unlisted(parameter.kind))
    # An interface has no common class, so the constructor takes any type for it.
    is_class = isinstance(pattern, Instance) and pattern.common_class() is not None
    if pattern is None or is_class and not checks_classes:
        return
    local = Name(parameter.variable, sort=sort_of(parameter.kind))
    if isinstance(parameter.kind, ListKind):
        target, each = body.temporary("each", TYPE)
        with body.nested() as steps:
            body.match(pattern, each, parameter.name)
        body.add(s.ForEach(target, local, body=tuple(steps)))
    elif parameter.is_one:
        body.match(pattern, local, parameter.name)
    else:
        with body.nested() as steps:
            body.match(pattern, local, parameter.name)
        body.add(s.IfGiven(local, body=tuple(steps)))


def _parameters(elements: Iterable[Element]) -> tuple[Parameter, ...]:
    members = (member for element in elements for member in element.members())
    return tuple(member for member in members if isinstance(member, Parameter))


def _printable(group: Group) -> Iterator[Step]:
    """A type has no generic form, so it cannot hold what its format would leave out."""
    anchors = _parameters([group.anchor])
    names = " or ".join(anchor.name for anchor in anchors)
    for branch in (group.then, group.otherwise):
        is_beside = group.anchor in branch
        verb = "needs" if is_beside else "excludes"
        for parameter in _parameters(branch):
            if parameter not in anchors:
                message = f"{parameter.name} {verb} {names}"
                yield s.Printable(parameter, anchors, is_beside, message)

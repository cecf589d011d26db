"""Reads `implements`: an expression or a hook for each method of an interface."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from opgen.model.behaviour.interfaces import (
    Answer,
    Implementation,
    Interface,
    Method,
    Subject,
    expression_sort,
)
from opgen.model.expressions import Expr
from opgen.model.members import Parameter
from opgen.model.problems import Location
from opgen.model.sorts import ATTRIBUTE, CALLEE, STR, TYPE, VALUE
from opgen.model.words import snake_case

from ..rewrites.expressions import known
from ..rewrites.steps import read_expression
from ..source.nodes import Map, Text
from ..source.problems import Fault, suggestion
from ..source.scope import Declared, Scope
from ..terms.bindings import Binding, Variables
from .interfaces import find_interface
from .names import member_names, note_used, parameter_names


@dataclass(frozen=True)
class Implementer:
    """The op, type or attribute whose `implements` is read."""

    # It starts the names of its stubs, which belong to the dialect where it stands.
    key: Text
    subject: Subject
    variables: Variables
    # What its class has already, which a method must not hide.
    taken: frozenset[str]
    scope: Scope


def read_implementations(node: Map, who: Implementer) -> list[Implementation]:
    """Mistakes are only reported."""
    found: list[Implementation] = []
    for name, given in node.items():
        with who.scope.report.guard():
            interface = find_interface(name, who.scope)
            _check_fit(interface, name, who, found)
            found.append(_implementation(interface, name.location, given, who))
    return found


def read_for_definition(
    declared: Declared, parameters: Sequence[Parameter]
) -> list[Implementation]:
    node, is_type = declared.node, declared.section == "types"
    hook_methods = map(str, [*node.each("methods"), *node.each("class_methods")])
    who = Implementer(
        declared.key,
        "types" if is_type else "attributes",
        parameter_names(parameters, TYPE if is_type else ATTRIBUTE),
        frozenset([*member_names(parameters), *hook_methods]),
        declared.scope,
    )
    return read_implementations(node.get("implements", Map()), who)


def method_names(implementations: Iterable[Implementation]) -> set[str]:
    return {m.name for each in implementations for m in each.interface.methods}


def _check_fit(
    interface: Interface, name: Text, who: Implementer, earlier: list[Implementation]
) -> None:
    if interface.subject != who.subject:
        raise Fault(
            name.location, f"'{name}' is for {interface.subject}, not {who.subject}"
        )
    taken = who.taken | method_names(earlier)
    for method in interface.methods:
        if method.name in taken:
            raise Fault(
                name.location,
                f"'{who.key}' has a '{method.name}' already, which is a method of "
                f"'{name}' too; rename one",
            )


def _implementation(
    interface: Interface, where: Location, given: Map, who: Implementer
) -> Implementation:
    report, methods = who.scope.report, {m.name: m for m in interface.methods}
    answers = []
    with report.stage():
        for name in given:
            if name not in methods:
                hint = suggestion(name, methods)
                hint = hint or f"; it has {', '.join(methods) or 'none'}"
                report.add(
                    name.location, f"'{interface.name}' has no method '{name}'{hint}"
                )
        for method in interface.methods:
            with report.guard():
                if method.name in given or method.is_required:
                    answer = given.get(method.name)
                    answers.append(_answer(interface, method, answer, who))
    return Implementation(interface, tuple(answers), where)


def _answer(
    interface: Interface, method: Method, given: Text | Map | None, who: Implementer
) -> Answer:
    if isinstance(given, Text):
        expression = _expression(method, given, who)
        return Answer(method, expression, " ".join(given.split()))
    name, where = _stub_name(who.key, method), who.key.location
    if given is not None:
        name, where = given["hook"], given["hook"].location
    hook = who.scope.world.hook(name, "implements", where)
    return Answer(method, hook=replace(hook, serves=f"{interface.name}.{method.name}"))


def _stub_name(key: str, method: Method) -> str:
    stem = snake_case(key).replace(".", "_").replace("$", "_").lstrip("_")
    return f"{stem}_{method.name}"


def _expression(method: Method, text: Text, who: Implementer) -> Expr:
    variables = Variables()
    variables.update({n: Binding(expression_sort(s)) for n, s in method.arguments})
    shared = variables.keys() & who.variables.keys()
    variables.update(who.variables)
    sort = expression_sort(method.returns)
    found = read_expression(
        text, who.scope, variables, None if sort == CALLEE else sort
    )
    if sort == CALLEE and found.sort not in (STR, ATTRIBUTE, VALUE):
        raise Fault(text.location, "what is called must be a symbol or a value")
    for name in sorted(shared.intersection(found.names())):
        raise Fault(
            text.location,
            f"'{name}' is a name of '{who.key}' and an argument of '{method.name}'; "
            "rename one, or write a hook",
        )
    note_used(found, who.variables, who.scope)
    return known(found)

"""Renders the verifiers and the type inference of a dialect, and the header they use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args

import jinja2

from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.dialects import Dialect, TypeSet
from opgen.model.entries import Definition, Entry, Op
from opgen.model.expressions import Name
from opgen.model.members import Parameter
from opgen.model.problems import Problem
from opgen.model.sorts import ATTRIBUTE, TYPE, innermost
from opgen.plan.behaviour.methods import MethodPlan, plan_interface, plan_own_methods
from opgen.plan.check.definitions import plan_definition_check
from opgen.plan.check.ops import plan_check
from opgen.plan.check.steps import CheckStep
from opgen.plan.check.structure import plan_structure, plan_symbols

from ... import marks
from ...interface import OutputFile, Target
from ...rendering import new_environment
from .. import names
from ..behaviour import interfaces
from ..text import cpp_string
from . import literals, members, needs, overloads
from .expressions import Printer
from .methods import MethodBody, control_flow
from .scopes import Inexpressible, Scope, Unit
from .sorts import TYPE_NAMES, type_of
from .wrapping import wrapped

HELPERS = "OpgenChecks.h"


class Checks:
    def __init__(self, target: Target) -> None:
        self._jinja = environment(target.cache)

    def check(self, dialect: Dialect) -> Iterator[Problem]:
        for entry in (*dialect.definitions, *dialect.ops):
            try:
                unit = Unit(dialect)
                self._entry(unit, entry)
                self._sets(unit)
            except Inexpressible as fault:
                yield Problem(entry.location, f"C++ cannot check {entry.name}: {fault}")
        for owner, plan in _methods(dialect):
            if obstacle := self._obstacle(dialect, owner, plan):
                yield _unanswered(owner, plan, obstacle)

    def render(self, dialect: Dialect) -> Iterator[OutputFile]:
        unit, header = Unit(dialect), marks.header(f"{dialect.package}/", "ods")
        entries = [self._entry(unit, x) for x in (*dialect.definitions, *dialect.ops)]
        for owner, plan in _methods(dialect):
            is_left_out = self._obstacle(dialect, owner, plan) is not None
            entries.append(self._method(unit, owner, plan, is_left_out))
        text = self._jinja.get_template("ods/checks/checks.cpp.j2").render(
            header=header,
            stem=names.stem(dialect.namespace),
            type_names=TYPE_NAMES,
            shaped=[each for each in dialect.definitions if each.is_shaped],
            sets=self._sets(unit),
            entries=[text for text in entries if text.strip()],
        )
        yield OutputFile(f"{names.stem(dialect.namespace)}Checks.cpp", wrapped(text))
        helpers = self._jinja.get_template("ods/checks/helpers.h.j2")
        yield OutputFile(HELPERS, helpers.render(header=header))

    def _entry(self, unit: Unit, entry: Entry) -> str:
        def scope() -> Scope:
            return Scope(unit)

        if isinstance(entry, Definition):
            template = self._jinja.get_template("ods/checks/definition.cpp.j2")
            return template.render(
                entry=entry,
                scope=scope,
                steps=plan_definition_check(entry, checks_classes=True),
            )
        assert isinstance(entry, Op)
        return self._jinja.get_template("ods/checks/op.cpp.j2").render(
            entry=entry,
            scope=scope,
            needs=needs,
            constraints=plan_check(entry).steps,
            structure=plan_structure(entry),
            symbols=plan_symbols(entry),
            printer=Printer,
            flow=control_flow(entry),
        )

    def _method(
        self,
        unit: Unit,
        owner: Entry | None,
        plan: MethodPlan,
        is_left_out: bool = False,
    ) -> str:
        return self._jinja.get_template("ods/checks/method.cpp.j2").render(
            entry=owner,
            body=MethodBody(plan),
            cpp=Scope(unit, plan.interface),
            interfaces=interfaces,
            is_left_out=is_left_out,
        )

    def _obstacle(
        self, dialect: Dialect, owner: Entry | None, plan: MethodPlan
    ) -> str | None:
        """Return why a method cannot be written in C++, if it cannot."""
        unit = Unit(dialect)
        try:
            self._method(unit, owner, plan)
            self._sets(unit)
        except Inexpressible as fault:
            return str(fault)
        return None

    def _sets(self, unit: Unit) -> list[tuple[str, str]]:
        """Return each set's function and its test. One set may bring in another."""
        tests: dict[str, str] = {}
        while missing := [x for x in unit.sets.values() if x[0] not in tests]:
            for name, each in missing:
                printer = Printer(Scope(unit))
                tests[name] = printer.tests.fit(
                    each.pattern, Name("type", sort=TYPE)
                ).text
        return sorted(tests.items())


def _methods(dialect: Dialect) -> Iterator[tuple[Entry | None, MethodPlan]]:
    """Yield each method that has a body in C++, with its entry unless it is a default."""
    for interface in dialect.interfaces:
        yield from ((None, plan) for plan in plan_interface(interface) if plan.steps)
    for entry in (*dialect.definitions, *dialect.ops):
        for plan in plan_own_methods(entry):
            if interfaces.is_declared(plan.interface, entry):
                yield entry, plan


def _unanswered(owner: Entry | None, plan: MethodPlan, obstacle: str) -> Problem:
    ref = (owner or plan.interface).ref
    assert ref is not None
    message = f"in C++, '{plan.method.name}' of '{ref.key}' always fails"
    return Problem(
        ref.location, f"{message}, since {obstacle}; write a hook", "warning"
    )


def _wanted(cpp: Scope, pattern: p.Pattern) -> str:
    """Return what an error says that a pattern asks for."""
    if isinstance(pattern, p.InSet):
        return cpp_string(TypeSet(pattern.ref, pattern.pattern).description)
    if isinstance(pattern, p.Computed):
        return Printer(cpp).typed(pattern.expression).text
    return cpp_string(pattern.text)


def _block(cpp: Scope, render: Callable[[], str]) -> str:
    """Return statements for the inside of braces, whose first line is indented already."""
    with cpp.block():
        return render().strip().replace("\n", "\n  ")


_PLAIN: dict[str, Callable[..., Any]] = {
    "class_name": literals.class_name,
    "class_of": names.class_of,
    "getter": names.getter,
    "hook": names.hook,
    "legal": overloads.legal,
    "method_name": names.method,
    "operand": members.operand,
    "parameter_type": names.parameter_type,
    "quoted": cpp_string,
    "sort": members.sort_of,
    "stored": members.stored,
    "type": type_of,
}
_OF_SCOPE: dict[str, Callable[..., Any]] = {
    "argument": members.argument,
    "declare": lambda cpp, target, type: cpp.declare(target.name, type),
    "expr": lambda cpp, node: Printer(cpp).text(node),
    "fails": lambda cpp, test: Printer(cpp).fails(test).text,
    "fresh": Scope.fresh,
    "given": overloads.given,
    "is_present": members.is_present,
    "misfit": lambda cpp, x, pattern: Printer(cpp).tests.misfit(pattern, x).text,
    "plain": members.plain,
    "rows": overloads.rows,
    "shown": lambda cpp, shown: Printer(cpp).shown(shown),
    "typed": lambda cpp, node: Printer(cpp).typed(node).text,
    "value": lambda cpp, node: Printer(cpp).value(node),
    "wanted": _wanted,
}


def _knows_context(parameter: Parameter) -> bool:
    is_uniqued = innermost(k.sort_of(parameter.kind)) in (TYPE, ATTRIBUTE)
    return is_uniqued and not parameter.kind.is_a(k.Atom.VERBATIM)


def _with_scope(function: Callable[..., Any]) -> Callable[..., Any]:
    return jinja2.pass_context(lambda context, *given: function(context["cpp"], *given))


def _is_a(form: type) -> Callable[[object], bool]:
    return lambda step: type(step) is form


@cache
def environment(compiled: Path | None) -> jinja2.Environment:
    found = new_environment(compiled)
    found.filters |= _PLAIN
    found.filters |= {name: _with_scope(each) for name, each in _OF_SCOPE.items()}
    found.globals["block"] = lambda cpp, caller: _block(cpp, caller)
    found.tests |= {step.__name__: _is_a(step) for step in get_args(CheckStep)}
    found.tests["in_context"] = _knows_context
    return found

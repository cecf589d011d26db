"""Resolves the interfaces that a spec declares."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from opgen.model import expressions as e
from opgen.model.behaviour.interfaces import (
    BUILTIN,
    Interface,
    Method,
    MethodSort,
    expression_sort,
)
from opgen.model.expressions import Expr
from opgen.model.rewrites import Field
from opgen.model.sorts import TYPE, parse_sort

from ..rewrites.expressions import RuleChecker, RuleReader, known
from ..rewrites.steps import declare
from ..source.nodes import Map, Text
from ..source.problems import Fault
from ..source.scope import Declared, Scope
from ..source.snippets import Snippet, dotted
from ..terms.bindings import Binding, Variables


def find_interface(name: Text, scope: Scope) -> Interface:
    home = scope.world.home(name)
    declared = home.find(name, "interfaces")
    if declared is not None:
        return interface(declared)
    if name not in BUILTIN:
        raise home.missing(name, name.location, "interface", ["interfaces"], BUILTIN)
    return BUILTIN[name]


def interface(declared: Declared) -> Interface:
    return declared.once("interface", lambda: _interface(declared))


def _interface(declared: Declared) -> Interface:
    node, report = declared.node, declared.scope.report
    entries = node.get("methods", Map())
    methods = {str(name): _signature(name, entry) for name, entry in entries.items()}
    with report.stage():
        for name, entry in entries.items():
            with report.guard():
                methods[name] = _with_default(methods[name], entry, methods, declared)
    _refuse_circles(methods, entries)
    return Interface(
        str(declared.key),
        tuple(methods.values()),
        node.get("for", "ops")[:],
        declared.ref,
        node.prose("summary"),
        node.prose("description"),
    )


def _sort(text: str) -> MethodSort:
    return "float" if text == "float" else parse_sort(text)


def _signature(name: Text, entry: Map) -> Method:
    arguments = entry.get("arguments", {}).items()
    return Method(
        str(name),
        _sort(entry["returns"]),
        tuple((str(argument), _sort(sort)) for argument, sort in arguments),
        entry.prose("summary"),
        is_required="default" not in entry,
    )


def _with_default(
    method: Method, entry: Map, methods: Mapping[str, Method], declared: Declared
) -> Method:
    variables = Variables()
    if declared.node.get("for") == "types":
        variables["self"] = Binding(TYPE)
    for name, sort in entry.get("arguments", {}).items():
        if name == "self":
            raise Fault(name.location, "a method has 'self' anyway; remove this")
        declare(name, name.location, Binding(expression_sort(_sort(sort))), variables)
    if "default" not in entry:
        return method

    class Checker(_DefaultChecker):
        own, siblings = declared, methods

    class Reader(RuleReader):
        checker = Checker

    snippet = Snippet(entry["default"])
    default = Reader(snippet, declared.scope, variables).expression(
        snippet.tree, expression_sort(method.returns)
    )
    text = " ".join(entry["default"].split())
    return replace(method, default=known(default), default_text=text)


class _DefaultChecker(RuleChecker):
    """A default may call the other methods of its interface."""

    own: ClassVar[Declared]
    siblings: ClassVar[Mapping[str, Method]]

    def _Call(self, node: ast.Call) -> Expr:
        method = self.siblings.get(dotted(node.func) or "")
        if method is None:
            return super()._Call(node)
        fields = [Field(name, expression_sort(sort)) for name, sort in method.arguments]
        callee = replace(self.own.ref, section="methods", key=method.name)
        sort = expression_sort(method.returns)
        return e.Invoke(callee, self._given(fields, node), sort=sort)


def _refuse_circles(methods: Mapping[str, Method], entries: Map) -> None:
    """An implementation that left out all of a circle would never return."""
    waiting = {
        name: {
            node.callee.key
            for node in (method.default.walk() if method.default else ())
            if isinstance(node, e.Invoke) and node.callee.section == "methods"
        }
        for name, method in methods.items()
    }
    while ready := [
        name for name, calls in waiting.items() if not calls & set(waiting)
    ]:
        for name in ready:
            del waiting[name]
    for name in waiting:
        raise Fault(
            entries[name]["default"].location,
            f"the defaults of {', '.join(waiting)} call each other without end; "
            "remove one",
        )

"""Reads an op's operands, results, attributes, regions and successors."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from opgen.model.expressions import Expr, Items
from opgen.model.kinds import Atom, dynamic_operand, element_names
from opgen.model.members import (
    Arity,
    Attribute,
    Member,
    Region,
    Successor,
    Value,
    variable_name,
)
from opgen.model.patterns import ANYTHING, Pattern
from opgen.model.references import Ref
from opgen.model.sorts import INT, TYPE, TYPES, VALUE, VALUES, ListOf, Sort

from ..source.nodes import Map, Text
from ..source.problems import Fault, Report, Skip, suggestion
from ..source.scope import Scope
from ..source.snippets import Snippet, dotted, subscript
from ..terms.bindings import BROKEN, Binding, Variables, plain_words
from ..terms.default_checks import check_default
from ..terms.defaults import read_plain
from ..terms.kinds import ANY, attribute_binding, read_kind, split_default
from ..terms.member_lists import SECTIONS, Members
from ..terms.patterns import Reader
from ..terms.unranked import loosened

M = TypeVar("M", bound=Member)
_ARITIES: dict[str | None, Arity] = {
    "Optional": "optional",
    "Variadic": "variadic",
    "VariadicOfVariadic": "groups",
}
_SEGMENTS = ("operandSegmentSizes", "resultSegmentSizes")


def check_names(names: list[Text], report: Report) -> None:
    """Report members that share a name, or that expressions could not tell apart."""
    seen: dict[str, Text] = {}
    for name in names:
        first = seen.setdefault(variable_name(name), name)
        if name in _SEGMENTS:
            report.add(name.location, f"opgen adds '{name}' itself; remove it")
        elif first is not name:
            clash = (
                "is already declared" if first == name else f"clashes with '{first}'"
            )
            report.add(
                name.location,
                f"'{name}' {clash} on line {first.location.line}; rename one",
            )


def _has_unknown_arity(text: str) -> bool:
    """A wrong `Name[...]` may be a misspelt `Variadic`, so constraints cannot tell its sort."""
    return "[" in text and text.partition("[")[0].strip() not in _ARITIES


def _check_mixed(members: Members, report: Report) -> None:
    free = [each.name for each in members.operands if each.arity == "variadic"]
    for attribute in members.attributes:
        name = dynamic_operand(attribute.kind)
        if not name or name in members.broken:
            continue
        if name not in free or not attribute.is_required:
            report.add(
                attribute.location,
                "a Mixed list must be required, and name a variadic operand of its own"
                + ("" if name in free else suggestion(name, free)),
            )
            members.broken.add(attribute.name)
        else:
            free.remove(name)


class MemberReader:
    """Reads twice: first to learn all names and their sorts, then with the expressions."""

    def __init__(
        self, node: Map, owner: Ref, scope: Scope, allows_unranked: bool
    ) -> None:
        self._allows_unranked = allows_unranked
        self._node, self._owner, self._scope = node, owner, scope
        self._snippets: dict[int, Any] = {}
        self.variables = Variables()

    def declare(self) -> None:
        node = self._node
        with self._scope.report.stage():
            check_names(
                [n for s in SECTIONS for n in node.get(s, ())], self._scope.report
            )
        for section in ("operands", "results"):
            for name, text in node.get(section, {}).items():
                wrapper = text.partition("[")[0].strip()
                sort: Sort = VALUES if wrapper in _ARITIES else VALUE
                if _ARITIES.get(wrapper) == "groups":
                    sort = ListOf(sort)
                self.variables[variable_name(name)] = Binding(sort)
        self.variables.awaited.update(node.get("let", ()))
        for section in ("attributes", "operands", "results"):
            for name, text in node.get(section, {}).items():
                self.variables.awaited.update([variable_name(name), *plain_words(text)])
        self._read(declaring=True)
        if self._allows_unranked:
            # Without a rank, not even the length of a list of sizes is known.
            for name in self.variables.places:
                if (binding := self.variables[name]) is not BROKEN:
                    self.variables[name] = replace(binding, has_length=False)

    def read(self) -> Members:
        return self._read(declaring=False)

    def _read(self, declaring: bool) -> Members:
        node, report, found = self._node, self._scope.report, Members(self._owner)
        self._declaring = declaring

        def attempt(read: Callable[[], M], stand_in: M, text: object = None) -> M:
            with report.guard():
                return read()
            found.broken.add(stand_in.name)
            if isinstance(text, Text):
                self.variables.doubt(text, self._scope)
            return stand_in

        for name, text in node.get("attributes", {}).items():
            any_attribute = Attribute(**self._common(name, "optional", text), kind=ANY)
            read = partial(self._attribute, name, text)
            found.attributes.append(attempt(read, any_attribute, text))
            if name in found.broken:
                self.variables.setdefault(variable_name(name), BROKEN)
        for is_result, values in ((False, found.operands), (True, found.results)):
            for name, text in node.get(
                "results" if is_result else "operands", {}
            ).items():
                any_value = Value(
                    **self._common(name, "optional", text),
                    is_result=is_result,
                    pattern=ANYTHING,
                )
                read_value = partial(self._value, name, text, is_result)
                values.append(attempt(read_value, any_value, text))
                if name in found.broken and _has_unknown_arity(text):
                    self.variables[variable_name(name)] = BROKEN
        if declaring:
            return found
        for name, entry in node.get("regions", {}).items():
            any_region = Region(
                **self._common(name, "one", ""),
                blocks="any",
                arguments=None,
                terminator=None,
                holds=(),
            )
            found.regions.append(
                attempt(partial(self._region, name, entry), any_region)
            )
            for text in (*entry.each("arguments"), *entry.each("yields")):
                if name in found.broken:
                    self.variables.doubt(text, self._scope)
        for name, entry in node.get("successors", {}).items():
            any_successor = Successor(**self._common(name, "one", ""), operands=None)
            read_successor = partial(self._successor, name, entry, found)
            found.successors.append(attempt(read_successor, any_successor))
        _check_mixed(found, report)
        sized = [value for value in found.operands if value.sizes]
        for index, value in enumerate(sized):
            if value.sizes in (*_SEGMENTS, *(other.sizes for other in sized[:index])):
                report.add(
                    value.location,
                    f"'{value.sizes}' holds other sizes already; choose another name",
                )
        for member in (*found.regions[:-1], *found.successors[:-1]):
            if not member.is_one:
                report.add(
                    member.location,
                    f"only the last can be variadic; move '{member.name}' to the end",
                )
        return found

    def _reader(self, snippet: Snippet) -> Reader:
        return Reader(snippet, self._scope, self.variables, self._declaring)

    def _common(self, name: Text, arity: Arity, text: str) -> dict[str, Any]:
        return {
            "name": str(name),
            "owner": self._owner,
            "arity": arity,
            "text": str(text),
            "location": name.location,
        }

    def _attribute(self, name: Text, text: Text) -> Attribute:
        if id(text) not in self._snippets:
            self._snippets[id(text)] = split_default(text)
        snippet, default, is_optional = self._snippets[id(text)]
        kind = read_kind(self._reader(snippet), snippet.tree)
        is_optional = is_optional or kind.is_a(Atom.UNIT)
        if is_optional and set(element_names(kind) or "_") != {"_"}:
            raise Fault(
                text.location,
                "an optional attribute cannot name its elements; give it a default",
            )
        attribute = Attribute(
            **self._common(name, "optional" if is_optional else "one", text),
            kind=kind,
            default=(None if default is None else read_plain(text, kind, default)),
        )
        if default is not None and attribute.default is not None:
            check_default(text, default, kind, attribute.default, self._scope.report)
        known = self.variables.get(variable_name(name))
        if known is not None and variable_name(name) in self.variables.places:
            raise Fault(
                name.location,
                f"an earlier pattern uses '{name}'; declare this attribute first",
            )
        self.variables[variable_name(name)] = attribute_binding(attribute)
        for part in element_names(kind) or ():
            if part != "_":
                self.variables[part] = Binding(INT)
        return attribute

    def _value(self, name: Text, text: Text, is_result: bool) -> Value:
        if id(text) not in self._snippets:
            self._snippets[id(text)] = Snippet(text)
        snippet: Snippet = self._snippets[id(text)]
        reader, node = self._reader(snippet), snippet.tree
        wrapper, arguments = subscript(node)
        arity, sizes, types = _ARITIES.get(wrapper, "one"), None, None
        if arity != "one":
            if (
                arguments is None
                or len(arguments) != 1 + (arity == "groups")
                or is_result
                and arity == "groups"
            ):
                usage = (
                    "[type, sizes_attribute], for operands only"
                    if arity == "groups"
                    else "[type]"
                )
                raise snippet.fault(node, f"write {wrapper}{usage}")
            node, sizes = arguments[0], (
                dotted(arguments[-1]) if arity == "groups" else None
            )
        if arity == "groups" and (
            sizes is None or any(sizes in self._node.get(s, ()) for s in SECTIONS)
        ):
            raise snippet.fault(
                node, "name the sizes attribute with a new name; opgen declares it"
            )
        if isinstance(node, ast.Starred) and arity == "variadic":
            pattern: Pattern = ANYTHING
            types = None if self._declaring else reader.expression(node.value, TYPES)
        else:
            pattern = reader.pattern(node)
        return Value(
            **self._common(name, arity, text),
            is_result=is_result,
            pattern=loosened(pattern) if self._allows_unranked else pattern,
            types=types,
            sizes=sizes,
            is_loose=is_result and self._allows_unranked,
        )

    def _region(self, name: Text, entry: Map) -> Region:
        terminator, is_implied = entry.get("terminator"), "implied" in entry
        arguments, yields = entry.get("arguments"), entry.get("yields")
        return Region(
            **self._common(name, "variadic" if entry.flag("variadic") else "one", ""),
            blocks=entry.get("blocks", "one" if terminator or is_implied else "any")[:],
            arguments=None if arguments is None else self._types(arguments),
            terminator=terminator
            and self._scope.world.home(terminator).op_name(
                terminator, terminator.location
            ),
            holds=tuple(map(str, entry.each("holds"))),
            yields=None if yields is None else self._types(yields),
            is_implied=is_implied,
        )

    def _types(self, given: Text | list[Text]) -> Expr:
        def read(text: Text, sort: Sort) -> Expr:
            snippet = Snippet(text)
            return self._reader(snippet).expression(snippet.tree, sort)

        if isinstance(given, Text):
            return read(given, TYPES)
        return Items(tuple(read(text, TYPE) for text in given), sort=TYPES)

    def _successor(self, name: Text, entry: Map, members: Members) -> Successor:
        arity: Arity = "variadic" if entry.flag("variadic") else "one"
        passed = entry.get("operands")
        by_name = {value.name: value for value in members.operands}
        if passed in members.broken:
            raise Skip
        if passed is not None:
            if passed not in by_name:
                raise Fault(
                    passed.location,
                    f"unknown operand '{passed}'{suggestion(passed, by_name)}",
                )
            wanted = "VariadicOfVariadic" if arity == "variadic" else "Variadic"
            if by_name[passed].arity != _ARITIES[wanted]:
                raise Fault(
                    passed.location,
                    f"declare '{passed}' as {wanted}[...] to pass it to this successor",
                )
        return Successor(
            **self._common(name, arity, ""), operands=by_name.get(passed or "")
        )

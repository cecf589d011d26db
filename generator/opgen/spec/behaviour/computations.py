"""Reads an op's `computes`."""

from __future__ import annotations

import keyword
from copy import copy

from opgen.model import kinds as k
from opgen.model.behaviour import formulas as f
from opgen.model.constraints import Let
from opgen.model.entries import Hook
from opgen.model.members import Attribute

from ..source.nodes import List, Map, Text
from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Scope
from ..terms.bindings import BROKEN, Binding, Variables
from ..terms.literals import kind_of
from ..terms.member_lists import Members
from .formulas import Checked, FormulaChecker, Names


def computing_hooks(node: Map, scope: Scope) -> list[Hook]:
    entry = node.get("computes")
    if not isinstance(entry, Map) or "hook" not in entry:
        return []
    return [scope.world.hook(entry["hook"], "computes", entry["hook"].location)]


def read_computation(
    node: Map, members: Members, variables: Variables, scope: Scope
) -> f.Computation | None:
    """Return the op's formulas. It has none if a hook computes it, or nothing does."""
    if "computes" not in node:
        return None
    entry = node["computes"]
    if not isinstance(entry, Map):
        entry = Map(result=entry)
        entry.location = node["computes"].location
    _check_keys(entry)
    if not members.results:
        raise Fault(entry.location, "the op has no result to compute")
    if "hook" in entry or "numpy" in entry:
        return None
    for value in (*members.operands, *members.results):
        if not value.is_one:
            raise Fault(
                entry.location,
                f"a formula needs single values, and '{value.name}' is not one; "
                "write 'computes: {hook: name}'",
            )
    with scope.report.stage():
        computation = _Reader(members, variables, scope).read(entry)
    return computation


def _check_keys(entry: Map) -> None:
    if whole := next((key for key in ("hook", "numpy") if key in entry), None):
        if len(entry) > 1:
            raise Fault(
                entry.location, f"a '{whole}' computes it all; remove the other keys"
            )
    elif {"result", "by", "cases"} & entry.keys() not in ({"result"}, {"by", "cases"}):
        raise Fault(entry.location, "give either 'result', or 'by' with 'cases'")


def _one_line(text: Text) -> str:
    return " ".join(text.split())


class _Reader:
    def __init__(self, members: Members, variables: Variables, scope: Scope) -> None:
        self._members, self._scope = members, scope
        self._names = Names(
            copy(variables),
            {operand.variable: operand for operand in members.operands},
            {
                each.variable: each
                for each in members.attributes
                if isinstance(each.kind, k.FloatKind | k.NumberKind)
            },
        )

    def read(self, entry: Map) -> f.Computation:
        report, lets, conditions, cases = self._scope.report, [], [], []
        for name, text in entry.get("let", {}).items():
            with report.guard():
                lets.append(self._let(name, text))
        for text in entry.each("where"):
            with report.guard():
                conditions.append(
                    f.Formula(self._check(text).as_test(), _one_line(text))
                )
        by = self._chooser(entry) if "by" in entry else None
        written = entry["cases"] if by else {"": entry["result"]}
        for name, texts in written.items():
            with report.guard():
                cases.append(f.Case(str(name), self._results(texts)))
        return f.Computation(tuple(lets), tuple(conditions), by, tuple(cases))

    def _check(self, text: Text) -> Checked:
        checker = FormulaChecker(text, self._scope, self._names)
        return checker.check(checker.tree)

    def _let(self, name: Text, text: Text) -> Let | f.NamedFormula:
        variables = self._names.variables
        if (
            name in variables
            or keyword.iskeyword(name)
            or name in ("true", "false", "_")
        ):
            raise Fault(name.location, f"'{name}' is taken; choose another name")
        try:
            checker = FormulaChecker(text, self._scope, self._names)
            if checker.is_formula(checker.tree):
                term, is_test = checker.check(checker.tree)
                self._names.lets[name] = Checked(f.Named(str(name)), is_test)
                return f.NamedFormula(term, _one_line(text), str(name))
            found = checker.expression(checker.tree)
        except (Fault, Skip):
            variables[name] = BROKEN
            raise
        kind = kind_of(found, variables)
        variables[name] = Binding(found.sort, found.may_be_unknown, kind=kind)
        return Let(str(name), found, _one_line(text))

    def _results(self, written: Text | List) -> tuple[f.Formula, ...]:
        texts = [written] if isinstance(written, Text) else written
        count = len(self._members.results)
        if len(texts) != count:
            raise Fault(
                written.location,
                f"give one formula for each result: {count}, not {len(texts)}",
            )
        return tuple(f.Formula(self._check(x).term, _one_line(x)) for x in texts)

    def _chooser(self, entry: Map) -> Attribute:
        """Return the attribute under `by`, once `cases` is found to cover it."""
        name = entry["by"]
        enums = {
            each.name: (each, each.kind.enum)
            for each in self._members.attributes
            if isinstance(each.kind, k.EnumKind)
            and not each.kind.enum.is_flags
            and each.has_value
        }
        if name not in enums:
            raise Fault(
                name.location,
                f"'{name}' is not an enum attribute that always has one case"
                f"{suggestion(name, enums)}",
            )
        attribute, enum = enums[name]
        cases = dict(enum.cases)
        for case in entry["cases"]:
            if case not in cases:
                hint = suggestion(case, cases)
                raise Fault(case.location, f"'{case}' is not a case of {name}{hint}")
        if missing := [case for case in cases if case not in entry["cases"]]:
            raise Fault(
                entry["cases"].location, f"'cases' lacks {', '.join(missing)}; add that"
            )
        return attribute

"""Prints whether something fits a pattern whose names are all bound."""

from __future__ import annotations

from typing import TYPE_CHECKING, assert_never

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.expressions import Expr
from opgen.model.inference import built, items_of
from opgen.model.patterns import Pattern
from opgen.model.sorts import INT, INTS, TYPE

from .literals import class_name
from .precedence import ATOM, COMPARE, TRUE, Code, joined

if TYPE_CHECKING:
    from .expressions import Printer


class PatternTests:
    def __init__(self, printer: Printer) -> None:
        self._printer = printer

    def misfit(self, pattern: Pattern, subject: Expr) -> Code:
        if (
            isinstance(pattern, p.Exact | p.Variable | p.Computed)
            and pattern.sort == TYPE
        ):
            wanted = built(pattern)
            assert wanted is not None
            return self._printer.code(e.Comparison("!=", subject, wanted))
        return self.fit(pattern, subject).negated()

    def fit(self, pattern: Pattern, subject: Expr) -> Code:
        printer = self._printer
        match pattern:
            case p.Anything():
                return TRUE
            case p.Exact() | p.Variable() | p.Computed():
                wanted = built(pattern)
                assert wanted is not None
                is_number = pattern.sort == INT and isinstance(wanted, e.Constant)
                takes_unknown = (
                    isinstance(pattern, p.Computed) and pattern.takes_unknown
                )
                if is_number and not takes_unknown:
                    return self._call("opgen::isExactly", subject, printer.text(wanted))
                return printer.code(e.Comparison("==", subject, wanted))
            case p.IntegerOf(signedness):
                semantics = f"mlir::IntegerType::{signedness.title()}"
                return self._call("opgen::isInteger", subject, semantics)
            case p.Static():
                return self._call("opgen::isStatic", subject)
            case p.InSet():
                return self._call(printer.scope.unit.set_test(pattern), subject)
            case p.Where(condition):
                inner = printer.within({"self": printer.code(subject).at(ATOM)})
                return inner.code(condition)
            case p.Either(parts):
                return joined("or", [self.fit(part, subject) for part in parts])
            case p.Both(parts):
                return joined("and", [self.fit(part, subject) for part in parts])
            case p.Instance():
                return self._instance(pattern, subject)
            case p.Shaped():
                return joined("and", self._shaped(pattern, subject))
            case p.Parametric(cls, fields):
                tests = [self._instance(pattern, subject)]
                for name, part in fields:
                    field = e.Part(subject, cls, name, is_safe=True, sort=part.sort)
                    tests.append(self.fit(part, field))
                return joined("and", tests)
            case p.Sequence():
                return joined("and", self._sequence(pattern, subject))
            case p.Rest():
                raise AssertionError(f"{pattern} is dealt with before")
            case _:
                assert_never(pattern)

    def _call(self, function: str, subject: Expr, *more: str) -> Code:
        return Code(f"{function}({', '.join([self._printer.text(subject), *more])})")

    def _instance(
        self, pattern: p.Instance | p.Shaped | p.Parametric, subject: Expr
    ) -> Code:
        return self._call(f"opgen::is<{class_name(pattern.cls)}>", subject)

    def _shaped(self, pattern: p.Shaped, subject: Expr) -> list[Code]:
        element = e.Call("element", (subject,), sort=TYPE)
        tests = [self._instance(pattern, subject), self.fit(pattern.element, element)]
        if pattern.sizes is not None:
            sizes = e.Call("shape", (subject,), sort=INTS)
            is_ranked = Code(f"{self._printer.text(sizes)}.hasLength")
            fits = self.fit(pattern.sizes, sizes)
            if not pattern.takes_unranked:
                tests += [is_ranked, fits]
            elif fits is not TRUE:
                tests.append(joined("or", [is_ranked.negated(), fits]))
        return tests

    def _sequence(self, pattern: p.Sequence, subject: Expr) -> list[Code]:
        tests = []
        if pattern.least_length or not pattern.has_rest:
            sign = ">=" if pattern.has_rest else "=="
            items = self._printer.code(subject).at(ATOM)
            tests.append(Code(f"{items}.size() {sign} {pattern.least_length}", COMPARE))
        return tests + [self.fit(part, x) for part, x in items_of(pattern, subject)]

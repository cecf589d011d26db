"""Prints whether something fits a pattern whose names are all bound."""

from __future__ import annotations

from typing import TYPE_CHECKING, assert_never

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.expressions import Expr
from opgen.model.inference import built, items_of
from opgen.model.patterns import Pattern
from opgen.model.sorts import ATTRIBUTE, INT, INTS, TYPE, innermost

from .literals import literal, scalar_type, tuple_of
from .precedence import ATOM, BITS, COMPARE, TRUE, Code, joined

if TYPE_CHECKING:
    from .expressions import Printer

_OPPOSITES = {"is": "is not", "in": "not in", "==": "!="}


class PatternTests:
    def __init__(self, printer: Printer) -> None:
        self._printer, self._module = printer, printer.module
        self._is_sure = printer.scope.role == "rewrite"

    def misfit(self, pattern: Pattern, subject: Expr) -> Code:
        relation = self._relation(pattern)
        # An unknown size is both equal and unequal to any other.
        if relation is None or (relation[0] == "==" and pattern.sort in (INT, INTS)):
            return self.fit(pattern, subject).negated()
        sign, other = relation
        return Code(f"{self._at(subject, BITS)} {_OPPOSITES[sign]} {other}", COMPARE)

    def fit(self, pattern: Pattern, subject: Expr) -> Code:
        if relation := self._relation(pattern):
            return Code(f"{self._at(subject, BITS)} {' '.join(relation)}", COMPARE)
        match pattern:
            case p.Anything():
                return TRUE
            case p.Variable() | p.Computed():
                wanted = built(pattern)
                assert wanted is not None
                function = "is_same" if self._is_sure else "is_exactly"
                return self._ods(function, subject, self._printer.text(wanted))
            case p.IntegerOf(signedness):
                return self._ods("is_integer", subject, literal(signedness))
            case p.Static():
                return self._ods("is_static", subject)
            case p.Where(condition):
                inner = self._printer.within({"self": self._at(subject, ATOM)})
                return (
                    inner.holds(condition) if self._is_sure else inner.code(condition)
                )
            case p.Either(parts):
                classes = [part for part in parts if isinstance(part, p.Instance)]
                tests = [self._instance(subject, *classes)] if classes else []
                tests += [self.fit(x, subject) for x in parts if x not in classes]
                return joined("or", tests)
            case p.Both(parts):
                return joined("and", [self.fit(part, subject) for part in parts])
            case p.Instance():
                return self._instance(subject, pattern)
            case p.Shaped():
                return _all(self._shaped(pattern, subject))
            case p.Parametric(cls, fields):
                tests = [self._instance(subject, pattern)]
                for name, part in fields:
                    field = e.Part(subject, cls, name, is_safe=True, sort=part.sort)
                    tests.append(self.fit(part, field))
                return _all(tests)
            case p.Sequence():
                return _all(self._sequence(pattern, subject))
            case p.Exact() | p.InSet() | p.Rest():
                raise AssertionError(f"{pattern} is dealt with before")
            case _:
                assert_never(pattern)

    def _relation(self, pattern: Pattern) -> tuple[str, str] | None:
        """Return the operator and its right side, if the test is one comparison."""
        if isinstance(pattern, p.InSet):
            return "in", self._module.ref(pattern.ref)
        if isinstance(pattern, p.Either):
            names = [part.name for part in pattern.parts if isinstance(part, p.Exact)]
            if len(names) < len(pattern.parts):
                return None
            return "in", tuple_of(scalar_type(self._module, name) for name in names)
        if not isinstance(pattern, p.Exact | p.Variable | p.Computed):
            return None
        wanted, sort = built(pattern), pattern.sort
        assert wanted is not None
        if self._is_sure and (innermost(sort) == INT or sort == ATTRIBUTE):
            return None
        takes_unknown = isinstance(pattern, p.Computed) and pattern.takes_unknown
        if sort == INT and isinstance(wanted, e.Constant) and not takes_unknown:
            return None
        return "is" if sort == TYPE else "==", self._at(wanted, BITS)

    def _at(self, node: Expr, level: int) -> str:
        return self._printer.code(node).at(level)

    def _ods(self, function: str, subject: Expr, *more: str) -> Code:
        arguments = ", ".join([self._printer.text(subject), *more])
        return Code(f"{self._module.ods}.{function}({arguments})")

    def _instance(
        self, subject: Expr, *patterns: p.Instance | p.Shaped | p.Parametric
    ) -> Code:
        classes = " | ".join(self._module.ref(pattern.cls) for pattern in patterns)
        return Code(f"isinstance({self._printer.text(subject)}, {classes})")

    def _shaped(self, pattern: p.Shaped, subject: Expr) -> list[Code]:
        element = e.Part(subject, pattern.cls, "element", is_safe=True, sort=TYPE)
        tests = [self._instance(subject, pattern), self.fit(pattern.element, element)]
        if pattern.sizes is None:
            return tests
        rank = f"{self._at(subject, ATOM)}.rank"
        sizes = self.fit(pattern.sizes, e.Call("shape", (subject,), sort=INTS))
        if not pattern.takes_unranked:
            tests += [Code(f"{rank} is not None", COMPARE), sizes]
        elif sizes is not TRUE:
            tests.append(joined("or", [Code(f"{rank} is None", COMPARE), sizes]))
        return tests

    def _sequence(self, pattern: p.Sequence, subject: Expr) -> list[Code]:
        tests = []
        if pattern.least_length or not pattern.has_rest:
            sign = ">=" if pattern.has_rest else "=="
            length = f"len({self._printer.text(subject)})"
            tests.append(Code(f"{length} {sign} {pattern.least_length}", COMPARE))
        return tests + [self.fit(part, x) for part, x in items_of(pattern, subject)]


def _all(tests: list[Code]) -> Code:
    return joined("and", [test for test in tests if test is not TRUE] or [TRUE])

"""Plans how a rule holds a type or an attribute against a pattern."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.expressions import Expr, Name
from opgen.model.inference import items_of
from opgen.model.patterns import Pattern
from opgen.model.sorts import INTS, TYPE

from ..bodies import Body
from ..steps import Let, Step
from . import steps as s


class Matcher(Body):
    """With `explains`, each step that gives up says why."""

    def __init__(self, explains: bool = False) -> None:
        super().__init__()
        self._explains = explains
        self._reason = ""
        self._shown: tuple[tuple[str, Expr], ...] = ()

    @contextmanager
    def because(self, reason: str, found: Expr | None = None) -> Iterator[None]:
        self._reason, self._shown = reason, (("it", found),) if found else ()
        yield
        self._reason, self._shown = "", ()

    def add(self, step: Step, subject: str = "") -> None:
        if self._explains and self._reason and isinstance(step, s.Guard):
            step = replace(step, reason=self._reason, shown=self._shown)
        super().add(step, subject)

    def local(self, wish: str, value: Expr) -> Name:
        if isinstance(value, Name):
            return value
        target, local = self.temporary(wish, value.sort)
        self.add(Let(target, value))
        return local

    def name(self, name: str, value: Expr) -> Name:
        self.add(Let(self.bind(name), value))
        return Name(name, sort=value.sort)

    def fit(self, pattern: Pattern, subject: Expr, wish: str, what: str) -> None:
        """Bind the pattern's new names, and give up if the subject does not fit."""
        with self.because(f"{what} must be {pattern.text}", subject):
            self._match(pattern, subject, wish)

    def _match(self, pattern: Pattern, subject: Expr, wish: str) -> None:
        if isinstance(pattern, p.Anything):
            return
        if all(name in self.places for name in pattern.variables()):
            if not isinstance(pattern, p.Exact | p.InSet | p.Variable | p.Computed):
                subject = self.local(wish, subject)
            self.add(s.NeedFit(subject, pattern))
        elif isinstance(pattern, p.Variable):
            self.name(pattern.name, subject)
        elif isinstance(pattern, p.Both):
            for part in pattern.parts:
                self._match(part, subject, wish)
                if isinstance(part, p.Variable):
                    subject = Name(part.name, sort=part.sort)
        elif isinstance(pattern, p.Sequence):
            self._sequence(pattern, self.local(wish, subject), wish)
        else:
            assert isinstance(pattern, p.Shaped | p.Parametric)
            self._structure(pattern, self.local(wish, subject))

    def _sequence(self, pattern: p.Sequence, subject: Name, wish: str) -> None:
        if pattern.least_length:
            self.add(s.NeedLength(subject, pattern.least_length, pattern.has_rest))
        for part, item in items_of(pattern, subject):
            self._match(part, item, wish)

    def _structure(self, pattern: p.Shaped | p.Parametric, subject: Name) -> None:
        cls = pattern.cls
        self.add(s.NeedClass(subject, cls))
        if isinstance(pattern, p.Parametric):
            for name, part in pattern.fields:
                field = e.Part(subject, cls, name, is_safe=True, sort=part.sort)
                self._match(part, field, name)
            return
        element = e.Part(subject, cls, "element", is_safe=True, sort=TYPE)
        self._match(pattern.element, element, "element")
        if pattern.sizes is not None:
            self.add(s.NeedRank(subject))
            self._match(pattern.sizes, e.Call("shape", (subject,), sort=INTS), "sizes")

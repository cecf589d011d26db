"""Plans how a type is matched against a pattern, and how its variables are bound."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.model import patterns as p
from opgen.model.constraints import Condition
from opgen.model.expressions import Expr, Name, Part
from opgen.model.inference import items_of
from opgen.model.patterns import Pattern
from opgen.model.sorts import INT, INTS, TYPE

from ..bodies import Body
from ..steps import Let, Target
from . import steps as s

# A part of a pattern that is still to be matched, its local, and the words for it.
_Later = list[tuple[Pattern, Name, str]]


class Matcher(Body):
    def require(self, condition: Condition) -> None:
        names = dict.fromkeys(condition.expression.names())
        shown = tuple(Name(name, sort=INT) for name in names)
        message = condition.message or f"needs {condition.text}"
        self.add(s.Require(condition.expression, message, shown))

    def match(
        self, pattern: Pattern, subject: Expr, place: str, what: str = ""
    ) -> None:
        """`place` is the member being matched, and `what` the part of it."""
        what = what or place
        if isinstance(pattern, p.Variable):
            self._variable(pattern, subject, place)
        elif isinstance(pattern, p.Both):
            # A test may use a variable that another part binds.
            for part in sorted(pattern.parts, key=lambda part: not part.variables()):
                self.match(part, subject, place, what)
        elif isinstance(pattern, p.Shaped) and pattern.variables():
            self._shaped(pattern, subject, place, what)
        elif isinstance(pattern, p.Parametric) and pattern.variables():
            self._parametric(pattern, subject, place, what)
        elif isinstance(pattern, p.Sequence) and pattern.variables():
            self._sequence(pattern, subject, place, what)
        elif not isinstance(pattern, p.Anything):
            self.add(s.Test(what, subject, pattern))

    def unpack(self, names: Sequence[str], subject: Name, place: str) -> None:
        """Bind the elements of a list of integers."""
        later: _Later = []
        targets = []
        for name in names:
            variable = p.Variable(name, text=name, sort=INT)
            part = p.ANYTHING if name == "_" else variable
            targets.append(self._target(part, place, "", place, later))
            self.causes.note(name, [subject.name])
        self.add(s.Unpack(tuple(targets), place, subject, len(names)))
        self._finish(later, place)

    def _variable(self, pattern: p.Variable, subject: Expr, place: str) -> None:
        name = pattern.name
        if name not in self.places:
            self.add(Let(self.bind(name, place), subject))
            return
        variable, first = Name(name, sort=pattern.sort), self.places[name]
        if pattern.sort == TYPE:
            self.add(s.AgreeOnType(variable, first, subject, place))
        else:
            target = Target(name) if pattern.sort in (INT, INTS) else None
            self.add(s.Agree(target, variable, first, subject, place))

    def _target(
        self, pattern: Pattern, place: str, wish: str, what: str, later: _Later
    ) -> Target | None:
        """Return the local to unpack into. What is left to check goes into `later`."""
        if isinstance(pattern, p.Anything):
            return None
        if isinstance(pattern, p.Variable):
            if pattern.name not in self.places:
                return self.bind(pattern.name, place)
            wish = pattern.name
        target, local = self.temporary(f"{place}_{wish}", pattern.sort)
        later.append((pattern, local, what))
        return target

    def _finish(self, later: _Later, place: str) -> None:
        for pattern, local, what in later:
            self.match(pattern, local, place, what)

    def _shaped(self, pattern: p.Shaped, subject: Expr, place: str, what: str) -> None:
        cls, sizes, unranked = pattern.cls, pattern.sizes, pattern.takes_unranked
        later: _Later = []
        words = f"the element type of {what}"
        element = self._target(pattern.element, place, "element", words, later)
        if sizes is None:
            self.add(s.TakeElement(element, what, subject, cls))
        elif sizes.has_rest:
            first = sizes.parts[0]
            is_whole = isinstance(first, p.Rest) and len(sizes.parts) == 1
            whole = p.parts_of(first)[0] if is_whole else sizes
            shape = self._target(whole, place, "shape", f"the shape of {what}", later)
            self.add(s.Split(element, shape, what, subject, cls, None, unranked))
        else:
            each = tuple(
                self._target(
                    size, place, f"size{axis}", f"size {axis} of {what}", later
                )
                for axis, size in enumerate(sizes.parts)
            )
            rank = len(each)
            self.add(s.Split(element, each or None, what, subject, cls, rank, unranked))
        self._finish(later, place)

    def _parametric(
        self, pattern: p.Parametric, subject: Expr, place: str, what: str
    ) -> None:
        target, whole = self.temporary(f"{place}_type", TYPE)
        self.add(s.Cast(target, what, subject, pattern.cls))
        for name, part in pattern.fields:
            field = Part(whole, pattern.cls, name, is_safe=True, sort=part.sort)
            self.match(part, field, place, f"{name} of {what}")

    def _sequence(
        self, pattern: p.Sequence, subject: Expr, place: str, what: str
    ) -> None:
        if not pattern.has_rest:
            self.add(s.Unpack((), what, subject, pattern.least_length))
        elif pattern.least_length:
            self.add(s.AtLeast(what, subject, pattern.least_length))
        for part, item in items_of(pattern, subject):
            self.match(part, item, place, f"an element of {what}")

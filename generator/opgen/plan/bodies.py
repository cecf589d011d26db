"""Collects the steps of one function, and knows which names are bound so far."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import Any, cast

from opgen.model.expressions import Expr, Name, Node
from opgen.model.patterns import Pattern, PatternNode
from opgen.model.sorts import Sort

from .causes import Causes
from .liveness import pruned
from .steps import Step, Target


class Body:
    def __init__(self) -> None:
        # For each bound name, the place that bound it.
        self.places: dict[str, str] = {}
        self.causes = Causes(self.places)
        self._steps: list[Step] = []
        self._numbers = count()

    def add(self, step: Step, subject: str = "") -> None:
        """`subject` is what the step works out, for the error of an inexact division."""
        if any(map(self.causes.is_needed, step.parts())):
            fields = {k: self._explained(v, subject) for k, v in vars(step).items()}
            step = replace(step, **fields)
        self._steps.append(step)

    def _explained(self, held: Any, subject: str) -> Any:
        if isinstance(held, Node):
            return self.causes.explained(cast(Expr, held), subject)
        if isinstance(held, PatternNode):
            return self.causes.explained_pattern(cast(Pattern, held), subject)
        if isinstance(held, tuple):
            return tuple(self._explained(each, subject) for each in held)
        return held

    def bind(self, name: str, place: str = "") -> Target:
        self.places[name] = place or name
        return Target(name)

    def is_bound(self, pattern: Pattern) -> bool:
        return all(name in self.places for name in pattern.names())

    def temporary(self, wish: str, sort: Sort) -> tuple[Target, Name]:
        name = f"{wish}#{next(self._numbers)}"
        return Target(name), Name(name, sort=sort)

    @contextmanager
    def nested(self) -> Iterator[list[Step]]:
        """Collect the steps of a block. It may not run, so what it binds is gone after."""
        outer, places = self._steps, dict(self.places)
        self._steps = []
        yield self._steps
        self._steps = outer
        self.places.clear()
        self.places.update(places)

    def finish(self) -> tuple[Step, ...]:
        return pruned(self._steps)

"""What all steps share, and those that several kinds of plan have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.model.expressions import Expr, Node
from opgen.model.patterns import PatternNode


@dataclass(frozen=True)
class Target:
    """A local that a step assigns. Where a step has None instead, nothing reads it.

    A member or a variable has its name from the spec. A temporary has `wish#number`.
    """

    name: str


@dataclass(frozen=True)
class Step:
    @property
    def has_effect(self) -> bool:
        """Whether it must run even if nothing reads its targets."""
        return True

    def reads(self) -> Iterator[str]:
        for part in self.parts():
            if isinstance(part, Node | PatternNode):
                yield from part.names()

    def parts(self) -> Iterator[object]:
        """Yield what its fields hold, with tuples opened."""
        pending = list(vars(self).values())
        while pending:
            held = pending.pop()
            if isinstance(held, tuple):
                pending += held
            else:
                yield held


class Lookup(Step):
    """A step that only gives its targets their values."""

    @property
    def has_effect(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Block(Step):
    """A step that only decides which of the steps inside it run, and how often."""

    body: tuple[Step, ...]
    otherwise: tuple[Step, ...] = ()

    @property
    def has_effect(self) -> bool:
        return bool(self.body or self.otherwise)


class Loop(Block):
    """A block whose body may read what an earlier round assigned."""


@dataclass(frozen=True)
class Let(Step):
    target: Target | None
    value: Expr
    # Whether working the value out is a check in itself.
    may_fail: bool = False

    @property
    def has_effect(self) -> bool:
        return self.may_fail


def walk(steps: tuple[Step, ...]) -> Iterator[Step]:
    for step in steps:
        yield step
        for part in step.parts():
            if isinstance(part, Step):
                yield from walk((part,))

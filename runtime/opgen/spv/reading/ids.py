"""What the ids of a binary stand for while it is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from opgen import ir

from ..words import LONGEST, Words

T = TypeVar("T")


class Handler(NamedTuple):
    """How to read an instruction that has from `least` to `most` operand words."""

    read: Callable[[Words], None]
    least: int
    most: int = LONGEST


class Ids:
    """A table, since the bound in the header may be huge."""

    def __init__(self, bound: int) -> None:
        self.bound = bound
        self.things: dict[int, object] = {}

    def define(self, id: int, thing: object) -> None:
        if id in self.things:
            raise ir.Error(f"%{id} is defined twice")
        if not 0 < id < self.bound:
            raise ir.Error(f"%{id} is outside the header's bound of {self.bound}")
        self.things[id] = thing

    def get(self, id: int, cls: type[T], noun: str) -> T:
        thing = self.things.get(id)
        if not isinstance(thing, cls):
            raise self.wrong(id, noun)
        return thing

    def wrong(self, id: int, noun: str) -> ir.Error:
        if id in self.things:
            return ir.Error(f"%{id} is not {noun}")
        return ir.Error(f"%{id} should be {noun}, but is not defined before this")

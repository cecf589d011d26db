"""What the names of values and blocks stand for, at the place that is being read."""

from __future__ import annotations

from collections.abc import Sequence

from ...builtin.types import Type
from ...core.blocks import Block
from ...core.values import Value
from ...support.strings import shorten
from .scanner import Scanner

# An operand as it is written, before its type is known: the name and its offset.
Use = tuple[str, int]


class ValueNames:
    def __init__(self, scanner: Scanner) -> None:
        self._error = scanner.error
        # In order of definition, so a region drops its own by popping. The second value
        # of the group `%x` is under `%x#1`.
        self.defined: dict[str, Value] = {}
        # Stand-ins for values that are used ahead of their definitions.
        self.awaited: dict[str, tuple[Value, int]] = {}
        self._arrived: dict[Value, Value] = {}
        # True until the text has something that could make a use invalid: a value used
        # ahead of its definition, a second block, or an outer value in an isolated op.
        self.in_order = True

    def resolve(self, use: Use, type: Type) -> Value:
        name, offset = use
        value = self.defined.get(name)
        if value is None:
            if name.partition("#")[0] in self.defined:
                raise self._error(f"there is no result {shorten(name)}", offset)
            self.in_order = False
            value = self.awaited.setdefault(name, (Value._of_type(type), offset))[0]
        if value.type is not type:
            clash = f"{shorten(value.type)}, but is used here as {shorten(type)}"
            raise self._error(f"{shorten(name)} has the type {clash}", offset)
        return value

    def resolve_all(
        self, uses: Sequence[Use], types: Sequence[Type]
    ) -> tuple[Value, ...]:
        found, defined = [], self.defined
        for index, use in enumerate(uses):
            value = defined.get(use[0])
            if value is None or value.type is not types[index]:
                value = self.resolve(use, types[index])
            found.append(value)
        return tuple(found)

    def define(self, name: str, value: Value, offset: int) -> None:
        if self.defined.setdefault(name, value) is not value:
            raise self._error(f"{shorten(name)} is defined twice", offset)
        if name in self.awaited:
            stand_in, _ = self.awaited.pop(name)
            if stand_in.type is not value.type:
                clash = (
                    f"{shorten(value.type)}, but was used as {shorten(stand_in.type)}"
                )
                raise self._error(f"{shorten(name)} has the type {clash}", offset)
            self._arrived[stand_in] = value

    def forget_all_but(self, count: int) -> None:
        if not count:
            self.defined.clear()
        for _ in range(len(self.defined) - count):
            self.defined.popitem()

    def finish(self) -> None:
        """Replace the stand-ins, once for each op, which may have any number of them."""
        arrived = self._arrived
        for user in dict.fromkeys(user for each in arrived for user in each._users):
            user._use(tuple([arrived.get(value, value) for value in user.operands]))
        for name, (_, offset) in self.awaited.items():
            raise self._error(f"{shorten(name)} is not defined", offset)


class BlockNames:
    """The blocks of one region."""

    def __init__(self, scanner: Scanner) -> None:
        self._error = scanner.error
        self._blocks: dict[str, Block] = {}
        # Where each that is not defined yet was first named.
        self._awaited: dict[str, int] = {}

    def resolve(self, name: str, offset: int) -> Block:
        if name not in self._blocks:
            self._blocks[name] = Block()
            self._awaited[name] = offset
        return self._blocks[name]

    def define(self, name: str, offset: int) -> Block:
        if name in self._blocks and self._awaited.pop(name, None) is None:
            raise self._error(f"{shorten(name)} is defined twice", offset)
        return self._blocks.setdefault(name, Block())

    def finish(self) -> None:
        for name, offset in self._awaited.items():
            raise self._error(f"the block {shorten(name)} is not defined", offset)

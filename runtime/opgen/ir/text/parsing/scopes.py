"""What the parser knows about the names of values and blocks."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...builtin.types import Type
from ...core.blocks import Block
from ...core.layout import counted
from ...core.values import Value
from ...support.source import Source
from ...support.strings import shorten
from .attributes import AttributeParser
from .scanner import SUFFIX_ID, token

# An operand as it is written, before its type is known: the name and its offset.
Use = tuple[str, int]

_use = token(rf"(%{SUFFIX_ID})(?:\s*#([0-9]{{1,10}}))?")
# A whole list as the printer writes it, which is read in one step.
_plain_uses = re.compile(
    rf"((?>%{SUFFIX_ID}(?:, %{SUFFIX_ID})*)) (?=[:{{])", re.ASCII
).match
_label = token(rf"(\^{SUFFIX_ID})")


class BlockNames:
    """The blocks of one region, and where those not yet defined were first named."""

    def __init__(self) -> None:
        self.blocks: dict[str, Block] = {}
        self.undefined: dict[str, int] = {}


class ScopedParser(AttributeParser):
    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source, allow_unregistered)
        # In order of definition, so a region drops its own by popping. The second value
        # of the group `%x` is under `%x#1`.
        self._values: dict[str, Value] = {}
        self._forward: dict[str, tuple[Value, int]] = {}
        self._arrived: dict[Value, Value] = {}
        self._block_names = BlockNames()
        # True until the text has something that could make a use invalid: a value used
        # ahead of its definition, a second block, or an outer value in an isolated op.
        self._in_order = True

    def operand(self) -> Use:
        start = self.offset
        match = _use(self._text, start)
        if match is None:
            raise self.expected("a value such as %0")
        self.offset = match.end()
        number = match[2] and int(match[2])
        return f"{match[1]}#{number}" if number else match[1], start

    def operands(self) -> list[Use]:
        """Read any number of operands with commas between."""
        offset = self.offset
        plain = _plain_uses(self._text, offset)
        if plain is None:
            return self.comma_list(self.operand) if self.at("%") else []
        uses = []
        for name in plain[1].split(", "):
            uses.append((name, offset))
            offset += len(name) + 2
        self.offset = plain.end()
        return uses

    def optional_operand(self) -> list[Use]:
        return [self.operand()] if self.at("%") else []

    def same_count(self, uses: Sequence[Use], types: Sequence[Type]) -> None:
        if len(uses) != len(types):
            has = f"{counted(len(uses), 'operand')} but {counted(len(types), 'type')}"
            raise self.error(f"found {has}", uses[0][1] if uses else self._op_start)

    _op_start = 0

    def _resolve(self, use: Use, type: Type) -> Value:
        name, offset = use
        value = self._values.get(name)
        if value is None:
            if name.partition("#")[0] in self._values:
                raise self.error(f"there is no result {shorten(name)}", offset)
            self._in_order = False
            value = self._forward.setdefault(name, (Value._of_type(type), offset))[0]
        if value.type is not type:
            clash = f"{shorten(value.type)}, but is used here as {shorten(type)}"
            raise self.error(f"{shorten(name)} has the type {clash}", offset)
        return value

    def _define(self, name: str, value: Value, offset: int) -> None:
        if self._values.setdefault(name, value) is not value:
            raise self.error(f"{shorten(name)} is defined twice", offset)
        if name in self._forward:
            placeholder, _ = self._forward.pop(name)
            if placeholder.type is not value.type:
                clash = f"{shorten(value.type)}, but was used as {shorten(placeholder.type)}"
                raise self.error(f"{shorten(name)} has the type {clash}", offset)
            self._arrived[placeholder] = value

    def _label(self) -> str:
        match = _label(self._text, self.offset)
        if match is None:
            raise self.expected("a block such as ^bb1")
        self.offset = match.end()
        return match[1]

    def successor(self) -> Block:
        start, names = self.offset, self._block_names
        name = self._label()
        if name not in names.blocks:
            names.blocks[name] = Block()
            names.undefined[name] = start
        return names.blocks[name]

    def successors(self) -> list[Block]:
        return self.comma_list(self.successor) if self.at("^") else []

    def _define_block(self) -> Block:
        start, names = self.offset, self._block_names
        name = self._label()
        if name in names.blocks and names.undefined.pop(name, None) is None:
            raise self.error(f"{shorten(name)} is defined twice", start)
        return names.blocks.setdefault(name, Block())

    def _need_blocks_defined(self) -> None:
        for name, offset in self._block_names.undefined.items():
            raise self.error(f"the block {shorten(name)} is not defined", offset)

    def _link_forward_uses(self) -> None:
        """Done once for each op, which may have any number of such operands."""
        arrived = self._arrived
        for user in dict.fromkeys(
            u for placeholder in arrived for u in placeholder._users
        ):
            user._use(tuple([arrived.get(value, value) for value in user.operands]))
        for name, (_, offset) in self._forward.items():
            raise self.error(f"{shorten(name)} is not defined", offset)

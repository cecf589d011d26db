"""Reads ops, with their regions, blocks and values."""

from __future__ import annotations

from collections.abc import Sequence

from ..builtin.locations import Location
from ..builtin.types import Type, none
from ..core.blocks import Block, Region
from ..core.operation import Operation
from ..core.values import BlockArgument, Value
from ..support.errors import Error
from ..support.strings import shorten
from . import op_parts, sections
from .cursor import Cursor, Fault, placed
from .entries import Decoder, Entries
from .op_parts import OpParts
from .plain_ops import read_plain_ops
from .sections import Section, read_section


class OpReader:
    """A region states how many values it defines, and they take the next numbers.

    Numbering starts anew inside an op that uses no outer value.
    """

    def __init__(self, entries: Entries, allow_unregistered: bool) -> None:
        self._entries, self._version = entries, entries.file.version
        self._parts = OpParts(entries, allow_unregistered)
        # By number; None until it is defined.
        self._values: list[Value | None] = []
        # The numbers that the current region has yet to define.
        self._next = self._limit = 0
        # Stand-ins for values that are used ahead of their definitions.
        self._awaited: dict[int, Value] = {}
        self._arrived: dict[Value, Value] = {}
        self._depth = 0
        # Each block and value takes a byte, which bounds how many regions may announce.
        self._room = len(entries.file.data)
        # True until something could make a use invalid, as for text.
        self.in_order = True

    def read(self) -> Block:
        c, block = self._cursor(self._entries.file.section(Section.OP)), Block()
        self._block(c, block, ())
        c.finish()
        if block.arguments:
            raise c.error("the top level has no arguments")
        arrived = self._arrived
        for user in dict.fromkeys(user for each in arrived for user in each._users):
            user._use(tuple([arrived.get(value, value) for value in user.operands]))
        return block

    def _cursor(self, section: Cursor) -> Cursor:
        """Python reads numbers faster if all the busy cursors have one class."""
        return Decoder(self._entries, section.at, section.end, section.name, 0)

    def _block(self, c: Cursor, block: Block, siblings: Sequence[Block]) -> None:
        count, has_arguments = c.flagged()
        if has_arguments:
            self._arguments(c, block)
        while count:
            count -= self._plain_ops(c, block, count)
            if count:
                op = self._operation(c, siblings)
                op.block, op._previous = block, block.last
                if block.last is None:
                    block.first = op
                else:
                    block.last._next = op
                block.last = op
                count -= 1

    def _plain_ops(self, c: Cursor, block: Block, most: int) -> int:
        if self._awaited:
            return 0
        most = min(most, self._limit - self._next)
        count = read_plain_ops(c, block, most, self._parts, self._values, self._next)
        self._next += count
        return count

    def _arguments(self, c: Cursor, block: Block) -> None:
        arguments = []
        for index in range(c.count()):
            start = c.at
            if self._version >= sections.OPTIONAL_LOCATIONS:
                number, has_location = c.flagged()
            else:
                number, has_location = c.unsigned(), True
            argument = BlockArgument(self._type(c, number), block, index)
            argument._offset = start
            if has_location:
                argument._origin = self._location(c)
            arguments.append(argument)
        block.arguments = tuple(arguments)
        self._define(c, arguments)
        if self._version >= sections.USE_ORDERS and c.byte():
            _skip_use_orders(c, len(arguments))

    def _operation(self, c: Cursor, blocks: Sequence[Block]) -> Operation:
        start, unsigned, entries = c.at, c.unsigned, self._entries
        name, mask, location = unsigned(), c.byte(), self._location(c)
        if mask & op_parts.HAS_UNKNOWN_PART:
            raise Fault("this op has a part that opgen does not know", start)
        key = (
            name,
            unsigned() if mask & op_parts.HAS_ATTRIBUTES else None,
            unsigned() if mask & op_parts.HAS_PROPERTIES else None,
        )
        parts = self._parts.known.get(key) or self._parts.read(key, c, start)
        cls, properties, attributes, length = parts
        if length:
            entries.expand(length, start)
        types = []
        if mask & op_parts.HAS_RESULTS:
            for _ in range(unsigned()):
                types.append(self._type(c, unsigned()))
        operands = self._operands(c) if mask & op_parts.HAS_OPERANDS else ()
        successors: tuple[Block, ...] = ()
        if mask & op_parts.HAS_SUCCESSORS:
            numbers = [c.index("block", len(blocks)) for _ in range(c.count())]
            successors = tuple([blocks[number] for number in numbers])
        if mask & op_parts.HAS_USE_ORDERS:
            _skip_use_orders(c, len(types))
        regions = self._regions(c, cls) if mask & op_parts.HAS_REGIONS else ()
        op = cls._new(operands, types, properties, attributes, regions, successors)
        op._origin, op._offset = location, start
        shape = len(operands), len(types), len(regions), len(successors)
        if shape != cls._fixed_counts:
            try:
                op._check_counts()
            except Error as error:
                raise placed(error, start, cls.name) from None
        # After the regions, so that a use in those counts as one ahead of the definition.
        self._define(c, op.results)
        return op

    def _type(self, c: Cursor, index: int) -> Type:
        found: Type = self._entries.get(self._entries.types, index, c)[0]
        return found

    def _location(self, c: Cursor) -> Location:
        start, entries = c.at, self._entries
        found = entries.get(entries.attributes, c.unsigned(), c)[0]
        if not isinstance(found, Location):
            raise Fault(f"expected a location, not {shorten(found)}", start)
        return found

    def _operands(self, c: Cursor) -> tuple[Value, ...]:
        values, operands = self._values, []
        for _ in range(c.unsigned()):
            number = c.unsigned()
            if number >= len(values):
                raise c.missing("value", number, len(values))
            operands.append(values[number] or self._stand_in(number))
        return tuple(operands)

    def _stand_in(self, number: int) -> Value:
        self.in_order = False
        return self._awaited.setdefault(number, Value._of_type(none))

    def _define(self, c: Cursor, values: Sequence[Value]) -> None:
        for value in values:
            number = self._next
            if number == self._limit:
                raise c.error("this region defines more values than it states")
            self._values[number], self._next = value, number + 1
            if number in self._awaited:
                self._arrived[self._awaited.pop(number)] = value

    def _regions(self, c: Cursor, owner: type[Operation]) -> tuple[Region, ...]:
        count, is_isolated = c.flagged()
        outer = self._values, self._awaited, self._next, self._limit
        inside = c
        if is_isolated:
            self._values, self._awaited = [], {}
            if self._version >= sections.REGION_SECTIONS:
                inside = self._cursor(read_section(c, Section.OP)[1])
        elif "isolated_from_above" in owner.traits:
            self.in_order = False
        self._depth += 1
        if self._depth > self._entries.deepest_region:
            self._entries.deepest_region = self._depth
            self._entries.check_depth(c.at)
        regions = []
        for _ in range(count):
            regions.append(self._region(inside))
        if inside is not c:
            inside.finish()
        self._depth -= 1
        self._values, self._awaited, self._next, self._limit = outer
        return tuple(regions)

    def _region(self, c: Cursor) -> Region:
        block_count = c.count()
        if not block_count:
            return Region()
        value_count = c.count()
        self._room -= block_count + value_count
        if self._room < 0:
            raise c.error(
                "the regions state more blocks and values than the file holds"
            )
        first = len(self._values)
        self._values += [None] * value_count
        self._next, self._limit = first, first + value_count
        blocks = [Block() for _ in range(block_count)]
        region = Region(blocks)
        if block_count > 1:
            self.in_order = False
        for block in blocks:
            self._block(c, block, blocks)
        if self._next != self._limit:
            raise c.error("this region defines fewer values than it states")
        del self._values[first:]
        return region


def _skip_use_orders(c: Cursor, value_count: int) -> None:
    """opgen keeps no order among the uses of a value."""
    is_listed = value_count > 1
    for _ in range(c.count() if is_listed else 1):
        if is_listed:
            c.index("value", value_count)
        for _ in range(c.flagged()[0]):
            c.unsigned()

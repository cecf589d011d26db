"""Turns debug information into locations."""

from __future__ import annotations

from opgen import ir

from . import debug_info, opcodes
from .graph_reader import GraphReader
from .ids import Ids, Rule
from .words import Fault, Words, whole_string

# They say how the file was made, which no op has a place for.
_REMARKS = (
    opcodes.SOURCE,
    opcodes.SOURCE_CONTINUED,
    opcodes.SOURCE_EXTENSION,
    opcodes.MODULE_PROCESSED,
    opcodes.MEMBER_NAME,
)


class DebugReader:
    def __init__(self, ids: Ids, graphs: GraphReader) -> None:
        self.names: dict[int, str] = {}
        self._ids, self._graphs = ids, graphs
        # The opcode, the offset, the location and the id of what is there.
        self._notes: list[tuple[int, int, ir.Location, int]] = []
        self._locations: dict[int, ir.Location] = {}
        self.outer_rules = {
            opcodes.STRING: Rule(self._string, 2),
            opcodes.NAME: Rule(self._name, 2),
            **dict.fromkeys(_REMARKS, Rule(lambda words: None, 1)),
        }
        self.rules = {
            opcodes.LINE: Rule(self._line, 3, 3),
            opcodes.NO_LINE: Rule(self.end_line, 0, 0),
        }

    def _string(self, words: Words) -> None:
        self._ids.define(words[0], whole_string(words[1:]))

    def _name(self, words: Words) -> None:
        self.names[words[0]] = whole_string(words[1:])

    def _line(self, words: Words) -> None:
        file = self._ids.get(words[0], str, "a string")
        self._graphs.location = ir.FileLocation(file, words[1], words[2])

    def end_line(self, words: Words = ()) -> None:
        self._graphs.location = ir.UnknownLocation()

    def extended(self, words: Words) -> None:
        """Read an instruction of the debug set. Each has its name second."""
        opcode, operands = words[3], words[4:]
        if opcode == debug_info.DEBUG_OPERATION:
            targets = operands[2:]
        elif opcode in (debug_info.DEBUG_GRAPH, debug_info.DEBUG_TENSOR):
            targets = operands[:1]
        else:
            raise ir.Error(
                f"instruction {opcode} of the set {debug_info.DEBUG_SET!r} is not supported"
            )
        if len(operands) < 2:
            raise ir.Error("this debug instruction has no name")
        if operands[1] not in self._locations:
            name = self._ids.get(operands[1], str, "a string")
            self._locations[operands[1]] = debug_info.location_of(name)
        self._ids.define(words[1], None)
        location, offset = self._locations[operands[1]], self._graphs.offset
        self._notes += [(opcode, offset, location, target) for target in targets]

    def place(self) -> None:
        """Give out the locations. What is said of an op wins over its result's."""
        placed: dict[int, ir.Location] = {}
        for opcode, offset, location, id in self._notes:
            if id not in self._ids.things:
                raise Fault(
                    offset, f"debug information names %{id}, which is not defined"
                )
            if opcode != debug_info.DEBUG_TENSOR or id not in placed:
                placed[id] = location
        for id, location in placed.items():
            thing = self._ids.things[id]
            if isinstance(thing, ir.OpResult):
                thing = thing.owner
            for each in self._graphs.copies.get(id, [thing]):
                if isinstance(each, ir.Operation | ir.BlockArgument):
                    each.location = location

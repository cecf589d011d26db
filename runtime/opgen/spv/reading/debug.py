"""Turns debug information into locations."""

from __future__ import annotations

from functools import cache

from opgen import ir

from .. import debug_info, opcodes
from ..debug_info import TensorName
from ..words import Fault, Words, whole_string
from .constants import ConstantReader
from .graphs import GraphReader
from .ids import Handler, Ids

# They say how the file was made, which no op has a place for.
_REMARKS = (
    opcodes.SOURCE,
    opcodes.SOURCE_CONTINUED,
    opcodes.SOURCE_EXTENSION,
    opcodes.MODULE_PROCESSED,
    opcodes.MEMBER_NAME,
)


class DebugReader:
    def __init__(
        self, ids: Ids, constants: ConstantReader, graphs: GraphReader
    ) -> None:
        self.names: dict[int, str] = {}
        self._ids, self._constants, self._graphs = ids, constants, graphs
        # By id: where it is first named, its op's or graph's name, and its tensors'.
        self._offsets: dict[int, int] = {}
        self._owners: dict[int, ir.Location] = {}
        self._tensors: dict[int, dict[TensorName, None]] = {}
        # By id: all that `OpName` calls it.
        self._plain: dict[int, list[str]] = {}
        self._location_of = cache(debug_info.location_of)
        self.outer_rules = {
            opcodes.STRING: Handler(self._string, 2),
            opcodes.NAME: Handler(self._name, 2),
            **dict.fromkeys(_REMARKS, Handler(lambda words: None, 1)),
        }
        self.handlers = {
            opcodes.LINE: Handler(self._line, 3, 3),
            opcodes.NO_LINE: Handler(self.end_line, 0, 0),
        }

    def _string(self, words: Words) -> None:
        self._ids.define(words[0], whole_string(words[1:]))

    def _name(self, words: Words) -> None:
        name = self.names[words[0]] = whole_string(words[1:])
        if name:
            self._plain.setdefault(words[0], []).append(name)

    def _line(self, words: Words) -> None:
        file = self._ids.get(words[0], str, "a string")
        self._graphs.location = ir.FileLocation(file, words[1], words[2])

    def end_line(self, words: Words = ()) -> None:
        self._graphs.location = ir.UnknownLocation()

    def extended(self, words: Words) -> None:
        """Read an instruction of the debug set. Each has its name second."""
        opcode, operands = words[3], words[4:]
        self._ids.define(words[1], None)
        if opcode == debug_info.DEBUG_OPERATION:
            targets = operands[2:]
        elif opcode in (debug_info.DEBUG_GRAPH, debug_info.DEBUG_TENSOR):
            targets = operands[:1]
        else:
            return
        if len(operands) < 2:
            raise ir.Error("this debug instruction has no name")
        name = self._ids.get(operands[1], str, "a string")
        for target in targets:
            self._offsets.setdefault(target, self._graphs.offset)
        if opcode != debug_info.DEBUG_TENSOR:
            self._owners.update(dict.fromkeys(targets, self._location_of(name)))
        elif name:
            self._constants.spend(len(name))
            member = self._constants.word(operands[2]) if operands[2:] else None
            self._tensors.setdefault(targets[0], {})[TensorName(name, member)] = None

    def place(self) -> None:
        """Give out the locations."""
        for id, (name, *others) in self._plain.items():
            value = self._ids.things.get(id)
            if isinstance(value, ir.OpResult) and value.owner.operands:
                value.owner.location = debug_info.with_names(
                    value.owner.location, name, others
                )
        for id, offset in self._offsets.items():
            if id not in self._ids.things:
                raise Fault(
                    offset, f"debug information names %{id}, which is not defined"
                )
            thing = self._ids.things[id]
            location = self._location(id, thing)
            if isinstance(thing, ir.OpResult):
                thing = thing.owner
            for each in self._graphs.copies.get(id, [thing]):
                if location and isinstance(each, ir.Operation | ir.BlockArgument):
                    each.location = location

    def _location(self, id: int, thing: object) -> ir.Location | None:
        own, tensors = self._owners.get(id), list(self._tensors.get(id, ()))
        if tensors and (own is None or isinstance(own, ir.UnknownLocation)):
            own = self._location_of(tensors[0].name)
            # The location of an input or a constant is written as its tensor's name.
            if not isinstance(thing, ir.OpResult):
                del tensors[0]
        if own and isinstance(thing, ir.OpResult) and debug_info.is_output(thing):
            if tensors == [TensorName(debug_info.name_of(own), None)]:
                return own
        return own and debug_info.with_tensor_names(own, tensors)

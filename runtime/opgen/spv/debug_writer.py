"""Writes locations as debug information."""

from __future__ import annotations

from opgen import ir

from . import debug_info, opcodes
from .definition_writer import DefinitionWriter
from .dialect import spirv
from .graph_writer import GraphWriter
from .requirements import Requirements
from .words import MASK, Words, instruction, string_words


class DebugWriter:
    def __init__(
        self, definitions: DefinitionWriter, graphs: GraphWriter, needs: Requirements
    ) -> None:
        self.strings: list[int] = []
        # What follows the graphs.
        self.words: list[int] = []
        self._definitions, self._graphs, self._needs = definitions, graphs, needs
        self._string_ids: dict[str, int] = {}

    def with_line(self, location: ir.Location, words: Words) -> Words:
        """Return an instruction with its position around it, if it has one."""
        if not location.file:
            return words
        position = location.line & MASK, location.column & MASK
        line = instruction(opcodes.LINE, self._string(location.file), *position)
        return line + words + instruction(opcodes.NO_LINE)

    def describe(self, graph: spirv.Graph, id: int) -> None:
        """Name a graph that has been written, and all that is in it."""
        self._needs.add(ir.Availability(None, (debug_info.NON_SEMANTIC,)))
        title = self._string(debug_info.name_of(graph.location))
        scope = self._note(debug_info.DEBUG_GRAPH, id, title)
        ids, block = self._graphs.ids, graph.body.entry
        for argument in block.arguments:
            if name := debug_info.name_of(argument.location):
                self._note(debug_info.DEBUG_TENSOR, ids[argument], self._string(name))
        for op in block:
            own = ids.get(op.results[0]) if op.results else None
            if own is None or not (name := debug_info.name_of(op.location)):
                continue
            if "constant" not in op.traits and not isinstance(op, spirv.GraphConstant):
                self._note(debug_info.DEBUG_OPERATION, scope, self._string(name), own)
            elif isinstance(op.results[0].type, spirv.Tensor):
                self._note(debug_info.DEBUG_TENSOR, own, self._string(name))

    def _string(self, text: str) -> int:
        if text not in self._string_ids:
            id = self._string_ids[text] = self._definitions.new_id()
            self.strings += instruction(opcodes.STRING, id, *string_words(text))
        return self._string_ids[text]

    def _note(self, opcode: int, *operands: int) -> int:
        void = self._definitions.declare(opcodes.TYPE_VOID)
        set_id = self._graphs.import_set(debug_info.DEBUG_SET)
        id = self._definitions.new_id()
        self.words += instruction(opcodes.EXT_INST, void, id, set_id, opcode, *operands)
        return id

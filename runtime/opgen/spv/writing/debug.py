"""Writes locations as debug information."""

from __future__ import annotations

from opgen import ir

from .. import debug_info, opcodes
from ..debug_info import TensorName
from ..dialect import spirv
from ..words import MASK, Words, instruction, string_words
from .definitions import DefinitionWriter
from .graphs import GraphWriter


class DebugWriter:
    def __init__(self, definitions: DefinitionWriter, graphs: GraphWriter) -> None:
        self.strings: list[int] = []
        # What follows the graphs.
        self.words: list[int] = []
        self._definitions, self._graphs = definitions, graphs
        self._string_ids: dict[str, int] = {}
        # Equal constants share an id, which needs each name only once.
        self._named: set[tuple[int, TensorName]] = set()

    def with_line(self, location: ir.Location, words: Words) -> Words:
        """Return an instruction with its position around it, if it has one."""
        if not location.file:
            return words
        position = location.line & MASK, location.column & MASK
        line = instruction(opcodes.LINE, self._string(location.file), *position)
        return line + words + instruction(opcodes.NO_LINE)

    def plain_names(self, module: spirv.Module) -> list[int]:
        """`OpName` asks no extension of a driver. An op's own name comes first."""
        words: list[int] = []
        ids = self._graphs.ids
        for op in module.walk():
            if op.operands and op.results and op.results[0] in ids:
                others = debug_info.tensor_names(op.location)
                names = [each.name for each in others if each.member is None]
                for name in filter(None, [debug_info.name_in(op.location), *names]):
                    try:
                        text = string_words(name)
                        words += instruction(opcodes.NAME, ids[op.results[0]], *text)
                    except ir.Error as error:
                        raise op._blame(error) from None
        return words

    def describe(self, graph: spirv.Graph, id: int) -> None:
        """Name a graph that has been written, and all that is in it."""
        title = self._string(debug_info.name_of(graph.location))
        scope = self._note(debug_info.DEBUG_GRAPH, id, title)
        ids, block = self._graphs.ids, graph.body.entry
        for argument in block.arguments:
            self._name_tensors(argument, debug_info.name_of(argument.location))
        for op in block:
            if not op.results or op.results[0] not in ids:
                continue
            result, name = op.results[0], debug_info.name_of(op.location)
            if "constant" in op.traits or isinstance(op, spirv.GraphConstant):
                self._name_tensors(result, name)
                continue
            if name:
                operands = scope, self._string(name), ids[result]
                self._note(debug_info.DEBUG_OPERATION, *operands)
            is_named = any(debug_info.tensor_names(op.location))
            is_like_op = not is_named and debug_info.is_output(result)
            self._name_tensors(result, name if is_like_op else "")

    def _name_tensors(
        self, value: ir.OpResult | ir.BlockArgument, own_name: str
    ) -> None:
        id = self._graphs.ids[value]
        names = TensorName(own_name, None), *debug_info.tensor_names(value.location)
        for each in names:
            if each.name and _is_tensor(value.type, each.member):
                if (id, each) not in self._named:
                    self._named.add((id, each))
                    self._name_tensor(id, each)

    def _name_tensor(self, id: int, tensor: TensorName) -> None:
        operands = [id, self._string(tensor.name)]
        if tensor.member is not None:
            operands.append(self._definitions.word(tensor.member))
        self._note(debug_info.DEBUG_TENSOR, *operands)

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


def _is_tensor(type: ir.Type, member: int | None) -> bool:
    """A rewrite may have given a location to a value of another type."""
    if member is None:
        return isinstance(type, spirv.Tensor)
    return (
        isinstance(type, spirv.Struct)
        and member < len(type.members)
        and all(isinstance(each, spirv.Tensor) for each in type.members)
    )

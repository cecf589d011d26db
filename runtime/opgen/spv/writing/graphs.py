"""Writes the definitions of graphs."""

from __future__ import annotations

from collections.abc import Callable

from opgen import ir

from .. import opcodes
from ..codec import Codec, Ids
from ..debug_info import NON_SEMANTIC, is_non_semantic
from ..dialect import spirv
from ..registry import codec_of
from ..requirements import Requirements
from ..words import LONGEST, MASK, instruction, too_long
from .definitions import DefinitionWriter

# The words of OpExtInst that come before the attributes.
_LEAD = 5


class GraphWriter:
    def __init__(self, definitions: DefinitionWriter, needs: Requirements) -> None:
        self.words: list[int] = []
        self.ids: dict[ir.Value, int] = {}
        # The ids of the extended instruction sets, by name.
        self.sets: dict[str, int] = {}
        self._definitions, self._needs = definitions, needs
        self._codecs: dict[type[ir.Operation], tuple[int, int, Codec]] = {}
        self._attributes: dict[tuple[Codec, int], Ids] = {}
        self._unused: list[ir.Operation] = []
        self._constants: dict[str, Callable[[ir.Operation], int]] = {
            spirv.Constant.name: self._constant,
            spirv.ConstantCompositeReplicate.name: self._replicate,
            spirv.GraphConstant.name: self._graph_constant,
        }
        self._core: dict[str, Callable[[ir.Operation], None]] = {
            spirv.CompositeExtract.name: self._extract,
            spirv.GraphOutputs.name: self._outputs,
        }

    def import_set(self, name: str) -> int:
        if name not in self.sets:
            self.sets[name] = self._definitions.new_id()
            if is_non_semantic(name):
                self._needs.add(ir.Availability(None, (NON_SEMANTIC,)))
        return self.sets[name]

    def write(self, graph: spirv.Graph, id: int) -> None:
        if len(graph.body.blocks) != 1:
            raise ir.Error("cannot be serialized unless its body is exactly one block")
        definitions, block = self._definitions, graph.body.entry
        type = definitions.graph_type(graph.function_type)
        self.words += instruction(opcodes.GRAPH_ARM, type, id)
        for argument in block.arguments:
            index = definitions.word(argument.index)
            self._result(opcodes.GRAPH_INPUT_ARM, argument, index)
        self._write_block(block)
        self.words += instruction(opcodes.GRAPH_END_ARM)

    def _write_block(self, block: ir.Block) -> None:
        """This loop sets the speed of writing, so extended instructions are inline."""
        definitions, words, ids = self._definitions, self.words, self.ids
        types, new_id = definitions.types, definitions.new_id
        codecs, encoded, constants = self._codecs, self._attributes, self._constants
        following = block.first
        try:
            while (op := following) is not None:
                following = op._next
                found = codecs.get(type(op))
                if found is None:
                    if op.name in constants:
                        if not op.results[0]._users:
                            self._unused.append(op)
                        continue
                    if op.name in self._core:
                        self._core[op.name](op)
                        continue
                    found = self._look_up(type(op))
                set_id, opcode, codec = found
                attributes: Ids = ()
                if codec.size:
                    # A mapping never changes, and the layers of a network share a few.
                    key = codec, id(op.properties)
                    attributes = encoded.get(key, ())
                    if not attributes:
                        attributes = codec.encode(definitions, op.properties)
                        encoded[key] = attributes
                size = _LEAD + codec.size + len(op.operands)
                if size > LONGEST:
                    raise too_long(size)
                result = op.results[0]
                type_id = types.get(result.type) or definitions.type(result.type)
                ids[result] = own = new_id()
                words += (size << 16 | opcodes.EXT_INST, type_id, own, set_id, opcode)
                words += attributes
                for value in op.operands:
                    words.append(ids.get(value) or self._first_use(value))
        except ir.Error as error:
            assert op is not None
            raise op._blame(error) from None

    def _look_up(self, cls: type[ir.Operation]) -> tuple[int, int, Codec]:
        name, opcode, codec = codec_of(cls)
        self._needs.add(cls.availability)
        found = self._codecs[cls] = self.import_set(name), opcode, codec
        return found

    def _first_use(self, value: ir.Value) -> int:
        """Constants wait for this, so that where they stand does not change the bytes."""
        op = value.defining_op
        if op is None or op.name not in self._constants:
            raise ir.Error("uses a value before it is defined")
        try:
            id = self.ids[value] = self._constants[op.name](op)
        except ir.Error as error:
            raise op._blame(error) from None
        return id

    def keep(self, op: ir.Operation) -> bool:
        """Take a constant that stands outside any graph; say whether `op` is one."""
        if op.name in self._constants:
            self._unused.append(op)
        return op.name in self._constants

    def finish(self) -> None:
        for op in self._unused:
            self._first_use(op.results[0])

    def _constant(self, op: ir.Operation) -> int:
        return self._definitions.constant(op.properties["value"])

    def _replicate(self, op: ir.Operation) -> int:
        self._needs.add(op.availability)
        return self._definitions.replicate(op.properties["value"], op.results[0].type)

    def _graph_constant(self, op: ir.Operation) -> int:
        number = op.properties["graph_constant_id"]
        assert isinstance(number, ir.IntegerAttr)
        return self._definitions.graph_constant(number.value, op.results[0].type)

    def _use(self, value: ir.Value) -> int:
        return self.ids.get(value) or self._first_use(value)

    def _result(self, opcode: int, value: ir.Value, *operands: int) -> None:
        type = self._definitions.type(value.type)
        id = self.ids[value] = self._definitions.new_id()
        self.words += instruction(opcode, type, id, *operands)

    def _extract(self, op: ir.Operation) -> None:
        assert isinstance(op, spirv.CompositeExtract)
        indices = [index & MASK for index in op.indices]
        composite = self._use(op.composite)
        self._result(opcodes.COMPOSITE_EXTRACT, op.component, composite, *indices)

    def _outputs(self, op: ir.Operation) -> None:
        for index, value in enumerate(op.operands):
            operands = self._use(value), self._definitions.word(index)
            self.words += instruction(opcodes.GRAPH_SET_OUTPUT_ARM, *operands)

"""Reads graphs. An op's `_offset` is the word at which its instruction starts."""

from __future__ import annotations

from types import MappingProxyType
from typing import NamedTuple

from opgen import ir
from opgen.ir.core.operation import NO_ATTRIBUTES, Attributes
from opgen.ir.support.strings import shorten

from .. import opcodes
from ..codec import Codec
from ..dialect import create, spirv
from ..registry import find_instruction
from ..words import Words
from .constants import ConstantReader, number
from .ids import Handler, Ids
from .types import TypeReader

# Roughly what a value takes in memory.
_VALUE_SIZE = 256


class InstructionSet(NamedTuple):
    name: str


class _GraphConstant(NamedTuple):
    number: int
    type: ir.Type


class _Instruction(NamedTuple):
    cls: type[ir.Operation]
    codec: Codec
    # The properties that each run of attribute ids has been decoded to.
    decoded: dict[Words, Attributes]


class GraphReader:
    def __init__(self, ids: Ids, types: TypeReader, constants: ConstantReader) -> None:
        self.graphs: dict[int, spirv.Graph] = {}
        # The ops that stand for a constant: one in each graph that uses it.
        self.copies: dict[int, list[ir.Operation]] = {}
        # Where the instruction being read starts, and what OpLine has said of it.
        self.offset = 0
        self.location: ir.Location = ir.UnknownLocation()
        self.open: spirv.Graph | None = None
        self._ids, self._types, self._constants = ids, types, constants
        self._inline, self._external = spirv.Constant, spirv.GraphConstant
        self._block = ir.Block()
        self._values: dict[int, ir.Value] = {}
        self._inputs: set[int] = set()
        self._outputs: dict[int, ir.Value] = {}
        self._graph_constants: dict[int, int] = {}
        self._instructions: dict[Words, _Instruction] = {}
        # The properties and result type of each op, by its words and its operands' types.
        self._alike: dict[tuple[object, ...], tuple[Attributes, ir.Type]] = {}
        self.outer_rules = {
            opcodes.GRAPH_CONSTANT_ARM: Handler(self._graph_constant, 3, 3),
            opcodes.GRAPH_ARM: Handler(self._begin, 2, 2),
        }
        self.inner_rules = {
            opcodes.GRAPH_INPUT_ARM: Handler(self._input, 3),
            opcodes.COMPOSITE_EXTRACT: Handler(self._extract, 4),
            opcodes.GRAPH_SET_OUTPUT_ARM: Handler(self._output, 2),
            opcodes.GRAPH_END_ARM: Handler(self._end, 0, 0),
        }

    def _graph_constant(self, words: Words) -> None:
        type, id, number = words
        if self._graph_constants.setdefault(number, id) != id:
            raise ir.Error(f"the graph constant id {number} is used twice")
        self._ids.define(id, _GraphConstant(number, self._types.get(type)))

    def _begin(self, words: Words) -> None:
        type = self._ids.get(words[0], ir.FunctionType, "a graph type")
        # Many graphs may share one long type.
        self._constants.spend(len(type.text) + _VALUE_SIZE * len(type.inputs))
        self._block = ir.Block(type.inputs)
        graph = create(
            spirv.Graph, (), (), self._block, sym_name="", function_type=type
        )
        graph._origin, graph._offset = self.location, self.offset
        self._ids.define(words[1], graph)
        self.open = self.graphs[words[1]] = graph
        self._values, self._inputs, self._outputs = {}, set(), {}

    def _index(self, words: Words, noun: str, count: int) -> int:
        if len(words) > 1:
            raise ir.Error(f"opgen does not support an {noun} that is an array")
        index = self._constants.word(words[0])
        if index >= count:
            raise ir.Error(f"there is no {noun} {index}; the graph has {count}")
        return index

    def _input(self, words: Words) -> None:
        index = self._index(words[2:], "input", len(self._block.arguments))
        argument, type = self._block.arguments[index], self._types.get(words[0])
        if index in self._inputs:
            raise ir.Error(f"input {index} is read twice")
        if type is not argument.type:
            raise ir.Error(
                f"input {index} is {shorten(argument.type)}, not {shorten(type)}"
            )
        self._inputs.add(index)
        argument.location = self.location
        self._ids.define(words[1], argument)
        self._values[words[1]] = argument

    def _output(self, words: Words) -> None:
        assert self.open is not None
        index = self._index(words[1:], "output", len(self.open.function_type.results))
        if index in self._outputs:
            raise ir.Error(f"output {index} is set twice")
        self._outputs[index] = self._value(words[0])

    def _end(self, words: Words) -> None:
        assert self.open is not None
        indices = range(len(self.open.function_type.results))
        for index in indices:
            if index not in self._outputs:
                raise ir.Error(f"output {index} is never set")
        self._append(create(spirv.GraphOutputs, [self._outputs[i] for i in indices]))
        self.open = None

    def _extract(self, words: Words) -> None:
        operands, types = [self._value(words[2])], [self._types.get(words[0])]
        op = create(spirv.CompositeExtract, operands, types, indices=words[3:])
        self._ids.define(words[1], op.component)
        self._values[words[1]] = op.component
        self._append(op)

    def extended(self, words: Words) -> None:
        """Read the operands of OpExtInst."""
        cls, codec, decoded = self._instructions.get(words[2:4]) or self._look_up(words)
        split = 4 + codec.size
        attributes = words[4:split]
        if attributes not in decoded:
            decoded[attributes] = self._decode(cls, codec, attributes)
        operands, type = tuple(map(self._value, words[split:])), self._types.get(
            words[0]
        )
        key = words[0], words[2:split], *[each.type for each in operands]
        if key not in self._alike:
            self._alike[key] = MappingProxyType(dict(decoded[attributes])), type
        op = cls._new(operands, (type,), self._alike[key][0])
        try:
            if cls._fixed_counts != (len(operands), 1, 0, 0):
                op._check_counts()
        except ir.Error as error:
            raise ir.Error(f"{cls.name}: {error.message}") from None
        self._ids.define(words[1], op.results[0])
        self._values[words[1]] = op.results[0]
        self._append(op)

    def repeats(self, words: Words, at: int) -> int:
        """Read each OpExtInst from `at` on that differs from an earlier one only in its
        values, and return where they end. All else, errors too, is left to `extended`.
        """
        values, things, block = self._values, self._ids.things, self._block
        instructions, alike, location = self._instructions, self._alike, self.location
        bound, end = self._ids.bound, len(words)
        if block.last is None:
            return at
        while at < end and words[at] & 0xFFFF == opcodes.EXT_INST:
            stop = at + (words[at] >> 16)
            known = instructions.get(words[at + 3 : at + 5])
            if known is None or not (split := at + 5 + known[1][0]) <= stop <= end:
                break
            key: list[object] = [words[at + 1], words[at + 3 : split]]
            operands = []
            for id in words[split:stop]:
                value = values.get(id)
                if value is None:
                    self.offset = at
                    value = self._value(id)
                operands.append(value)
                key.append(value.type)
            found, id = alike.get(tuple(key)), words[at + 2]
            if found is None or id in things or not 0 < id < bound:
                break
            # This is `_new` and `_append` written out; the calls would double the time.
            op = ir.Operation()
            things[id] = values[id] = result = ir.OpResult()
            op.properties, result.type = found
            result._users, result.owner, result.index = [], op, 0
            for value in operands:
                value._users.append(op)
            op.operands, op.results = tuple(operands), (result,)
            op.discardable, op.regions, op.successors = NO_ATTRIBUTES, (), ()
            op._origin, op._offset = location, at
            op.block, op._previous, op._next = block, block.last, None
            op.__class__ = known[0]
            block.last._next = block.last = op
            at = stop
        return at

    def _look_up(self, words: Words) -> _Instruction:
        name = self._ids.get(words[2], InstructionSet, "an instruction set").name
        found = find_instruction(name, words[3])
        if found is None:
            raise ir.Error(
                f"instruction {words[3]} of the set {shorten(name)!r} is not supported; "
                "load a dialect that defines it"
            )
        instruction = self._instructions[words[2:4]] = _Instruction(*found, {})
        return instruction

    def _decode(self, cls: type[ir.Operation], codec: Codec, ids: Words) -> Attributes:
        try:
            if len(ids) < codec.size:
                raise ir.Error(f"has {len(ids)} of its {codec.size} attributes")
            given = codec.decode(self._constants, ids)
            made = {name: cls._declared[name].make(given[name]) for name in given}
            return cls._sort_attributes(made, NO_ATTRIBUTES)[0]
        except ir.Error as error:
            raise ir.Error(f"{cls.name}: {error.message}") from None

    def _append(self, op: ir.Operation) -> None:
        """Link a new op in directly; `Block.append` would double the cost of an op."""
        block = self._block
        op.block, op._previous = block, block.last
        op._origin, op._offset = self.location, self.offset
        if block.last is None:
            block.first = op
        else:
            block.last._next = op
        block.last = op

    def _value(self, id: int) -> ir.Value:
        """A constant belongs to the module, so a graph gets an op for it at first use."""
        value = self._values.get(id)
        if value is None:
            op = self._constant_op(id)
            self._append(op)
            value = self._values[id] = op.results[0]
        return value

    def _constant_op(self, id: int) -> ir.Operation:
        cls: type[ir.Operation]
        value: ir.Attribute
        constant = self._constants.constants.get(id)
        if constant is None:
            outside = self._ids.get(id, _GraphConstant, "a value of this graph")
            cls, name, result = self._external, "graph_constant_id", outside.type
            value = ir.IntegerAttr(outside.number, ir.i32)
        else:
            cls, name, value = self._inline, "value", self._constants.constant(id)
            assert isinstance(value, ir.TypedAttr)
            result = value.type
            if constant.is_replicate:
                cls = spirv.ConstantCompositeReplicate
                value = number(constant.data, constant.layout.element)
            if id in self.copies:
                self._constants.spend(len(constant.data))
        op = cls._new((), (result,), MappingProxyType({name: value}))
        self.copies.setdefault(id, []).append(op)
        return op

    def classes(self) -> list[type[ir.Operation]]:
        """The ops of extended instruction sets that have been met."""
        return [instruction.cls for instruction in self._instructions.values()]

    def keep_unused(self) -> None:
        """Put the tensors that nothing uses at the end of the last graph."""
        constants = self._constants
        unused = {
            id
            for id in constants.constants.keys() - constants.used
            if isinstance(constants.constants[id].layout.type, ir.ShapedType)
        }
        unused.update(
            id for id in self._graph_constants.values() if id not in self.copies
        )
        for id in sorted(unused):
            op = self._constant_op(id)
            op._offset = self.offset
            self._block.insert(op, before=self._block.last)

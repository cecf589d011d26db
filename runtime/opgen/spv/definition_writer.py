"""Writes the section of types and constants, each once, and hands out ids."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import count

from opgen import ir
from opgen.ir.strings import shorten

from . import limits, opcodes
from .dialect import spirv
from .requirements import Requirements
from .scalars import SCALARS, SIZES
from .words import LONGEST, MASK, Words, instruction

# A composite has three words besides its constituents.
_MOST_CONSTITUENTS = LONGEST - 3
_STRUCT_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
_LONG_VECTORS = ir.Availability(None, (), ("Vector16",))


class DefinitionWriter:
    def __init__(self, requirements: Requirements) -> None:
        self.words: list[int] = []
        self.new_id = count(1).__next__
        self.types: dict[ir.Type, int] = {}
        self._requirements = requirements
        self._tensor, self._struct = spirv.Tensor, spirv.Struct
        self._pointer = spirv.Pointer
        # By an opcode and its operands, less the id. SPIR-V forbids repeating a type.
        self._ids: dict[Words, int] = {}
        self._numbers: dict[ir.Type, dict[int, int]] = {type: {} for type in SCALARS}
        self._dense: dict[tuple[ir.Type, bytes], int] = {}
        self._rows: dict[ir.Type, list[tuple[int, int]]] = {}
        self._graph_constants: dict[int, ir.Type] = {}

    def declare(self, *key: int) -> int:
        """Return the id of the type with this opcode and these operands."""
        id = self._ids.get(key)
        if id is None:
            id = self._ids[key] = self.new_id()
            self.words += instruction(key[0], id, *key[1:])
        return id

    def _define(self, key: Words) -> int:
        """Return the id of the constant with this opcode, type and operands."""
        id = self._ids.get(key)
        if id is None:
            id = self._ids[key] = self.new_id()
            self.words += (len(key) + 1 << 16 | key[0], key[1], id) + key[2:]
        return id

    def type(self, type: ir.Type) -> int:
        id = self.types.get(type)
        if id is None:
            id = self.types[type] = self.declare(*self._declaration(type))
        return id

    def _declaration(self, type: ir.Type) -> Sequence[int]:
        if type in SCALARS:
            words, needed = SCALARS[type]
            self._requirements.add(needed)
            return words
        if isinstance(type, self._tensor):
            self._requirements.add(type.availability)
            element = self.type(type.element)
            return opcodes.TYPE_TENSOR_ARM, element, *self._shape(type)
        if isinstance(type, self._struct):
            return opcodes.TYPE_STRUCT, *map(self.type, type.members)
        if isinstance(type, self._pointer):
            storage = spirv.StorageClassAttr.to_number(type.storage_class)
            return opcodes.TYPE_POINTER, storage, self.type(type.pointee)
        if isinstance(type, ir.VectorType) and type in spirv.Vector:
            if type.shape[0] > 4:
                self._requirements.add(_LONG_VECTORS)
            return opcodes.TYPE_VECTOR, self.type(type.element), type.shape[0]
        raise ir.Error(f"the type {shorten(type)} cannot be serialized")

    def _shape(self, type: ir.ShapedType) -> Words:
        """The ids of the rank and the shape, as far as they are known."""
        if type.shape is None:
            return ()
        if len(type.shape) > limits.RANK:
            raise ir.Error(f"a tensor in a binary has at most {limits.RANK} sizes")
        rank = self.word(len(type.shape))
        if not type.is_static:
            return (rank,)
        element = ir.i32 if max(type._sizes) <= MASK else ir.i64
        array = self.declare(opcodes.TYPE_ARRAY, self.type(element), rank)
        sizes = self._scalars(element, type._sizes)
        return rank, self._define((opcodes.CONSTANT_COMPOSITE, array, *sizes))

    def graph_type(self, type: ir.FunctionType) -> int:
        types = map(self.type, (*type.inputs, *type.results))
        return self.declare(opcodes.TYPE_GRAPH_ARM, len(type.inputs), *types)

    def word(self, number: int) -> int:
        if not 0 <= number <= MASK:
            raise ir.Error(f"{number} does not fit in a word")
        return self._numbers[ir.i32].get(number) or self._scalar(ir.i32, number)

    def _scalar(self, type: ir.Type, bits: int) -> int:
        id = self.type(type)
        key: Words
        if type is ir.i1:
            key = opcodes.CONSTANT_TRUE if bits else opcodes.CONSTANT_FALSE, id
        elif (size := SIZES[type]) == 8:
            key = opcodes.CONSTANT, id, bits & MASK, bits >> 32
        elif bits >> 8 * size - 1 and getattr(type, "signedness", "") == "signed":
            key = opcodes.CONSTANT, id, bits - (1 << 8 * size) & MASK
        else:
            key = opcodes.CONSTANT, id, bits
        found = self._numbers[type][bits] = self._define(key)
        return found

    def _scalars(self, type: ir.Type, patterns: Sequence[int]) -> list[int]:
        known = self._numbers[type].get
        return [known(bits) or self._scalar(type, bits) for bits in patterns]

    def constant(self, attribute: ir.Attribute) -> int:
        if isinstance(attribute, ir.DenseElementsAttr):
            key = attribute.type, attribute.data
            id = self._dense.get(key)
            if id is None:
                id = self._dense[key] = self._elements(attribute)
            return id
        if isinstance(attribute, ir.FloatAttr):
            bits = attribute.bits
        elif isinstance(attribute, ir.IntegerAttr):
            bits = attribute.value & (1 << attribute.type.width) - 1
        else:
            raise ir.Error(f"the attribute {shorten(attribute)} cannot be serialized")
        known = self._numbers.get(attribute.type)
        return known and known.get(bits) or self._scalar(attribute.type, bits)

    def _elements(self, dense: ir.DenseElementsAttr) -> int:
        """Rows are composites of numbers, and each further rank one of rows."""
        type, data = dense.type, dense.data
        if isinstance(type, ir.TensorType):
            type = self._tensor(type.shape, type.element)
        if dense.is_splat and not any(data):
            return self._define((opcodes.CONSTANT_NULL, self.type(type)))
        rows = self._rows.get(type) or self._lay_out(type, dense.is_splat)
        size = SIZES[type.element]
        patterns = struct.unpack(f"<{len(data) // size}{_STRUCT_CODES[size]}", data)
        ids = self._scalars(type.element, patterns)
        for row, length in rows:
            if dense.is_splat:
                ids *= length
            ids = [
                self._define((opcodes.CONSTANT_COMPOSITE, row, *ids[at : at + length]))
                for at in range(0, len(ids), length)
            ]
        return ids[0]

    def _lay_out(self, type: ir.ShapedType, is_splat: bool) -> list[tuple[int, int]]:
        """Return the type id and the length of each level of rows, innermost first."""
        whole, sizes = self.type(type), type._sizes
        if max(sizes) > _MOST_CONSTITUENTS:
            other = f", or use {spirv.ConstantCompositeReplicate.name}" * is_splat
            raise ir.Error(
                f"a row of {max(sizes)} elements is too large for one instruction, which "
                f"holds {_MOST_CONSTITUENTS}; make it a graph constant "
                f"({spirv.GraphConstant.name}) and give its data to the host{other}"
            )
        rows = [
            (self.type(self._tensor(sizes[axis:], type.element)), sizes[axis])
            for axis in range(len(sizes) - 1, 0, -1)
        ]
        self._rows[type] = rows = [*rows, (whole, sizes[0])]
        return rows

    def replicate(self, value: ir.Attribute, type: ir.Type) -> int:
        opcode = opcodes.CONSTANT_COMPOSITE_REPLICATE_EXT
        return self._define((opcode, self.type(type), self.constant(value)))

    def graph_constant(self, number: int, type: ir.Type) -> int:
        earlier = self._graph_constants.setdefault(number, type)
        if earlier is not type:
            raise ir.Error(f"the id {number} also names a constant of type {earlier}")
        return self._define(
            (opcodes.GRAPH_CONSTANT_ARM, self.type(type), number & MASK)
        )

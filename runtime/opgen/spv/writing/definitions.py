"""Writes the section of types and constants, each once, and hands out ids."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import count
from typing import cast

from opgen import ir
from opgen.ir.builtin.types import Shape
from opgen.ir.support.strings import shorten

from .. import limits, opcodes
from ..dialect import spirv
from ..requirements import Requirements
from ..scalars import DECLARED, SCALARS, SIZES
from ..words import LONGEST, MASK, Words, instruction

# A composite has three words besides its constituents.
_MOST_CONSTITUENTS = LONGEST - 3
_STRUCT_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
# Vulkan does not have the older capability Vector16.
_LONG_VECTORS = ir.Availability(None, ("SPV_EXT_long_vector",), ("LongVectorEXT",))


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
        # By bit pattern. Types that are declared alike share their numbers.
        shared: dict[Words, dict[int, int]] = {words: {} for words in DECLARED}
        self._numbers = {type: shared[words] for type, (words, _) in SCALARS.items()}
        self._dense: dict[tuple[ir.Type, bytes], int] = {}
        self._shapes: dict[Shape, Words] = {}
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
            return opcodes.TYPE_TENSOR_ARM, element, *self._shape(type.shape)
        if isinstance(type, self._struct):
            if len(type.members) > limits.STRUCT_MEMBERS:
                raise ir.Error(
                    f"a struct in a binary has at most {limits.STRUCT_MEMBERS} members"
                )
            return opcodes.TYPE_STRUCT, *map(self.type, type.members)
        if isinstance(type, self._pointer):
            storage = spirv.StorageClassAttr.to_number(type.storage_class)
            return opcodes.TYPE_POINTER, storage, self.type(type.pointee)
        if isinstance(type, ir.VectorType) and type in spirv.Vector:
            if type.shape[0] > 4:
                self._requirements.add(_LONG_VECTORS)
            return opcodes.TYPE_VECTOR, self.type(type.element), type.shape[0]
        raise ir.Error(f"the type {shorten(type)} cannot be serialized")

    def _shape(self, shape: Shape | None) -> Words:
        """The ids of the rank and the shape, as far as they are known."""
        if shape is None:
            return ()
        ids = self._shapes.get(shape)
        if ids is None:
            if len(shape) > limits.RANK:
                raise ir.Error(f"a tensor in a binary has at most {limits.RANK} sizes")
            ids = (self.word(len(shape)),)
            if None not in shape:
                sizes = cast(tuple[int, ...], shape)
                element = ir.i32 if max(sizes) <= MASK else ir.i64
                array = self.declare(opcodes.TYPE_ARRAY, self.type(element), *ids)
                parts = self._scalars(element, sizes)
                ids += (self._define((opcodes.CONSTANT_COMPOSITE, array, *parts)),)
            self._shapes[shape] = ids
        return ids

    def graph_type(self, type: ir.FunctionType) -> int:
        types = map(self.type, (*type.inputs, *type.results))
        return self.declare(opcodes.TYPE_GRAPH_ARM, len(type.inputs), *types)

    def word(self, number: int) -> int:
        if not 0 <= number <= MASK:
            raise ir.Error(f"{number} does not fit in a word")
        return self._numbers[ir.i32].get(number) or self._scalar(ir.i32, number)

    def _scalar(self, type: ir.Type, bits: int) -> int:
        """Define a number that is new."""
        type_id = self.type(type)
        words: Words
        if type is ir.i1:
            opcode = opcodes.CONSTANT_TRUE if bits else opcodes.CONSTANT_FALSE
            words = ()
        elif (size := SIZES[type]) == 8:
            opcode, words = opcodes.CONSTANT, (bits & MASK, bits >> 32)
        elif bits >> 8 * size - 1 and getattr(type, "signedness", "") == "signed":
            opcode, words = opcodes.CONSTANT, (bits - (1 << 8 * size) & MASK,)
        else:
            opcode, words = opcodes.CONSTANT, (bits,)
        id = self._numbers[type][bits] = self.new_id()
        self.words += (len(words) + 3 << 16 | opcode, type_id, id) + words
        return id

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
            head = opcodes.CONSTANT_COMPOSITE, row
            if dense.is_splat:
                ids *= length
            if len(ids) == length:
                ids = [self._define(head + tuple(ids))]
            else:
                # One iterator, zipped with itself, cuts the ids into rows.
                cut = zip(*[iter(ids)] * length, strict=True)
                ids = [self._define(head + each) for each in cut]
        return ids[0]

    def _lay_out(self, type: ir.ShapedType, is_splat: bool) -> list[tuple[int, int]]:
        """Return the type id and the length of each level of rows, innermost first."""
        whole, sizes = self.type(type), type._sizes
        if max(sizes) > _MOST_CONSTITUENTS:
            other = (
                f", or use {spirv.ConstantCompositeReplicate.name}" if is_splat else ""
            )
            raise ir.Error(
                f"a row of {max(sizes)} elements is too large for one instruction, which "
                f"holds {_MOST_CONSTITUENTS}; make it a graph constant "
                f"({spirv.GraphConstant.name}) and give its data to the host{other}"
            )
        rows = [(whole, sizes[0])]
        if len(sizes) > 1:
            # Rows are declared from their parts, which is cheaper than making their types.
            element = self.types[type.element]
            for axis in range(1, len(sizes)):
                shape = self._shape(sizes[axis:])
                row = self.declare(opcodes.TYPE_TENSOR_ARM, element, *shape)
                rows.insert(0, (row, sizes[axis]))
        self._rows[type] = rows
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

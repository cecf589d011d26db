"""Reads the declarations of types."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from opgen import ir
from opgen.ir.support.limits import NESTING
from opgen.ir.support.strings import shorten

from .. import limits, opcodes
from ..dialect import spirv
from ..scalars import DECLARED, SIZES
from ..words import Words
from .constants import ConstantReader, Layout
from .ids import Handler, Ids

# Text adds levels of its own around a type, and must still be read back.
_DEEPEST = NESTING // 2


class TypeReader:
    def __init__(self, ids: Ids, constants: ConstantReader) -> None:
        # The types that values can have, by id.
        self.types: dict[int, ir.Type] = {}
        self._ids, self._constants = ids, constants
        self._depths: dict[ir.Type, int] = {}
        self.handlers = {
            opcodes.TYPE_VOID: Handler(lambda words: ids.define(words[0], None), 1, 1),
            opcodes.TYPE_BOOL: Handler(partial(self._scalar, opcodes.TYPE_BOOL), 1, 1),
            opcodes.TYPE_INT: Handler(partial(self._scalar, opcodes.TYPE_INT), 3, 3),
            opcodes.TYPE_FLOAT: Handler(
                partial(self._scalar, opcodes.TYPE_FLOAT), 2, 3
            ),
            opcodes.TYPE_VECTOR: Handler(self._vector, 3, 3),
            opcodes.TYPE_ARRAY: Handler(self._array, 3, 3),
            opcodes.TYPE_STRUCT: Handler(self._struct, 1),
            opcodes.TYPE_POINTER: Handler(self._pointer, 3, 3),
            opcodes.TYPE_TENSOR_ARM: Handler(self._tensor, 2, 4),
            opcodes.TYPE_GRAPH_ARM: Handler(self._graph, 2),
        }

    def get(self, id: int) -> ir.Type:
        type = self.types.get(id)
        if type is None:
            noun = "a scalar, vector, tensor, struct or pointer type"
            raise self._ids.wrong(id, noun)
        return type

    def _add(self, id: int, type: ir.Type) -> None:
        self._ids.define(id, type)
        self.types[id] = type
        if type in SIZES:
            self._constants.layouts[id] = Layout(type, (), type)
        elif isinstance(type, ir.ShapedType) and type.is_static:
            self._constants.layouts[id] = Layout(type.element, type._sizes, type)

    def _element(self, id: int) -> ir.Type:
        type = self.get(id)
        if type not in SIZES:
            raise ir.Error(f"opgen supports only scalar elements, not {shorten(type)}")
        return type

    def _members(self, ids: Sequence[int]) -> tuple[list[ir.Type], int]:
        """Return the types inside another, and how deep that one nests."""
        members = [self.get(id) for id in ids]
        self._constants.spend(sum(len(member.text) for member in members))
        depth = 1 + max((self._depths.get(each, 1) for each in members), default=0)
        if depth > _DEEPEST:
            raise ir.Error(f"types nest at most {_DEEPEST} deep")
        return members, depth

    def _scalar(self, opcode: int, words: Words) -> None:
        type = DECLARED.get((opcode, *words[1:]))
        if type is None:
            noun = "signedness" if opcode == opcodes.TYPE_INT else "encoding"
            detail = "".join(f" and the {noun} {word}" for word in words[2:])
            raise ir.Error(f"opgen has no type with {words[1]} bits{detail}")
        self._add(words[0], type)

    def _vector(self, words: Words) -> None:
        type = ir.VectorType([words[2]], self._element(words[1]))
        if type not in spirv.Vector:
            raise ir.Error(f"a vector cannot have {words[2]} elements")
        self._add(words[0], type)

    def _array(self, words: Words) -> None:
        layout = Layout(
            self._element(words[1]), (self._constants.word(words[2]),), None
        )
        self._ids.define(words[0], layout)
        self._constants.layouts[words[0]] = layout

    def _struct(self, words: Words) -> None:
        members, depth = self._members(words[1:])
        type = spirv.Struct(members)
        self._depths[type] = depth
        self._add(words[0], type)

    def _pointer(self, words: Words) -> None:
        (pointee,), depth = self._members(words[2:])
        type = spirv.Pointer(pointee, spirv.StorageClassAttr.from_number(words[1]))
        self._depths[type] = depth
        self._add(words[0], type)

    def _tensor(self, words: Words) -> None:
        shape: Sequence[int | None] | None = None
        if len(words) > 2:
            rank = self._constants.word(words[2])
            if rank > limits.RANK:
                raise ir.Error(f"its rank is {rank}, and the most is {limits.RANK}")
            shape = self._constants.listed(words[3]) if words[3:] else [None] * rank
            if len(shape) != rank:
                raise ir.Error(f"its rank is {rank}, but it has {len(shape)} sizes")
        self._add(words[0], spirv.Tensor(shape, self._element(words[1])))

    def _graph(self, words: Words) -> None:
        (types, _), inputs = self._members(words[2:]), words[1]
        if inputs > len(types):
            raise ir.Error(f"has {inputs} inputs, but only {len(types)} types")
        self._ids.define(words[0], ir.FunctionType(types[:inputs], types[inputs:]))

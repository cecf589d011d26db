"""Reads constants into bytes, which become attributes only if an op wants them."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from opgen import ir
from opgen.ir.builtin.attributes import number_attribute
from opgen.ir.support.strings import shorten

from .. import limits, opcodes
from ..scalars import SIZES
from ..words import LONGEST, Words
from .ids import Handler, Ids


class Layout(NamedTuple):
    """A type that constants can have. An array has no `type`: it only gives shapes."""

    element: ir.Type
    sizes: tuple[int, ...]
    type: ir.Type | None

    def __str__(self) -> str:
        return shorten(self.type or f"an array of {self.sizes[0]} {self.element}")


class Constant:
    """`data` holds each element, or the one that all of them are."""

    __slots__ = ("data", "is_replicate", "is_splat", "layout")

    def __init__(self, layout: Layout, data: bytes, is_splat: bool) -> None:
        self.layout, self.data, self.is_splat = layout, data, is_splat
        self.is_replicate = False


class ConstantReader:
    def __init__(self, ids: Ids, input_size: int) -> None:
        # By the id of a type.
        self.layouts: dict[int, Layout] = {}
        self.constants: dict[int, Constant] = {}
        # The constants that something refers to.
        self.used: set[int] = set()
        self._ids = ids
        self._limit = self._budget = (
            limits.EXPANSION + limits.EXPANSION_FACTOR * input_size
        )
        self.handlers = {
            opcodes.CONSTANT_TRUE: Handler(
                lambda words: self._boolean(words, b"\1"), 2, 2
            ),
            opcodes.CONSTANT_FALSE: Handler(
                lambda words: self._boolean(words, b"\0"), 2, 2
            ),
            opcodes.CONSTANT: Handler(self._number, 3, 4),
            opcodes.CONSTANT_NULL: Handler(self._null, 2, 2),
            opcodes.CONSTANT_COMPOSITE: Handler(self._composite, 3),
            opcodes.CONSTANT_COMPOSITE_REPLICATE_EXT: Handler(self._replicate, 3, 3),
        }

    def spend(self, size: int) -> None:
        self._budget -= size
        if self._budget < 0:
            raise ir.Error(
                f"its types, constants and names would take over {self._limit} bytes written out"
            )

    def _layout(self, id: int) -> Layout:
        layout = self.layouts.get(id)
        if layout is None:
            raise self._ids.wrong(id, "a scalar, vector, array or static tensor type")
        return layout

    def _add(self, id: int, constant: Constant) -> None:
        self._ids.define(id, constant)
        self.constants[id] = constant

    def _boolean(self, words: Words, data: bytes) -> None:
        layout = self._layout(words[0])
        if layout.type is not ir.i1:
            raise ir.Error(f"its type is {layout}, not a boolean")
        self._add(words[1], Constant(layout, data, True))

    def _number(self, words: Words) -> None:
        layout = self._layout(words[0])
        if layout.sizes or layout.element is ir.i1:
            raise ir.Error(f"its type is {layout}, not a number")
        size = SIZES[layout.element]
        if len(words) != 3 + (size == 8):
            raise ir.Error(f"{layout} does not take {len(words) - 2} words")
        bits = words[2] | words[3] << 32 if size == 8 else words[2]
        data = bits.to_bytes(8, "little")[:size]
        self._add(words[1], Constant(layout, data, True))

    def _null(self, words: Words) -> None:
        layout = self._layout(words[0])
        self._add(words[1], Constant(layout, bytes(SIZES[layout.element]), True))

    def _composite(self, words: Words) -> None:
        layout, ids = self._layout(words[0]), words[2:]
        if layout.sizes[:1] != (len(ids),):
            raise ir.Error(f"{layout} does not have {len(ids)} constituents")
        try:
            parts = [self.constants[id] for id in ids]
        except KeyError as error:
            raise self._ids.wrong(error.args[0], "a constant") from None
        self.used.update(ids)
        for inner in dict.fromkeys([part.layout for part in parts]):
            self._check_part(layout, inner)
        chunks = [part.data for part in parts]
        if parts[0].is_splat and len(set(chunks)) == 1:
            self._add(words[1], Constant(layout, chunks[0], True))
            return
        repeats = prod(layout.sizes[1:])
        self.spend(len(ids) * repeats * SIZES[layout.element])
        if repeats > 1:
            chunks = [p.data * repeats if p.is_splat else p.data for p in parts]
        self._add(words[1], Constant(layout, b"".join(chunks), False))

    def _check_part(self, whole: Layout, part: Layout) -> None:
        if part.element is not whole.element or part.sizes != whole.sizes[1:]:
            raise ir.Error(f"{part} cannot be a constituent of {whole}")

    def _replicate(self, words: Words) -> None:
        layout, part = self._layout(words[0]), self.get(words[2])
        # Arm's converter gives one number for a tensor of any rank.
        if part.layout.type is not layout.element or not layout.sizes:
            self._check_part(layout, part.layout)
        if not layout.sizes:
            raise ir.Error(f"its type is {layout}, not a composite")
        repeats = 1 if part.is_splat else layout.sizes[0]
        self.spend(len(part.data) * repeats)
        constant = Constant(layout, part.data * repeats, part.is_splat)
        constant.is_replicate = part.is_splat
        self._add(words[1], constant)

    def get(self, id: int) -> Constant:
        constant = self.constants.get(id)
        if constant is None:
            raise self._ids.wrong(id, "a constant")
        self.used.add(id)
        return constant

    def constant(self, id: int) -> ir.Attribute:
        constant = self.get(id)
        _, sizes, type = constant.layout
        if type is None:
            raise ir.Error(f"%{id} is an array, which may only give a tensor's shape")
        if sizes:
            return ir.DenseElementsAttr.from_bytes(constant.data, type)
        return number(constant.data, type)

    def word(self, id: int) -> int:
        constant = self.get(id)
        if constant.layout.sizes or not _is_integer(constant.layout.element):
            raise ir.Error(f"%{id} is {constant.layout}, not an integer")
        return int.from_bytes(constant.data, "little")

    def integer(self, id: int, type: ir.Type) -> ir.Attribute:
        """The signedness is the op's to choose, since a binary does not keep all."""
        constant = self.get(id)
        if constant.layout.sizes or not _is_like(constant.layout.element, type):
            raise ir.Error(f"%{id} is {constant.layout}, not {type}")
        return number(constant.data, type)

    def integers(self, id: int, type: ir.Type) -> Sequence[int]:
        layout = self.get(id).layout
        if not _is_like(layout.element, type):
            raise ir.Error(f"%{id} is {layout}, not a list of {type}")
        assert isinstance(type, ir.IntegerType)
        return self.listed(id, signed=type.signedness != "unsigned" and type.width > 1)

    def listed(self, id: int, *, signed: bool = False) -> list[int]:
        constant = self.get(id)
        (element, sizes, _), data = constant.layout, constant.data
        if len(sizes) != 1 or sizes[0] > LONGEST or isinstance(element, ir.FloatType):
            raise ir.Error(f"%{id} is {constant.layout}, not a short list of integers")
        size = SIZES[element]
        # Each becomes a Python object, several times the size of its bytes.
        self.spend(64 * sizes[0])
        numbers = [
            int.from_bytes(data[at : at + size], "little", signed=signed)
            for at in range(0, len(data), size)
        ]
        return numbers * sizes[0] if constant.is_splat else numbers


def number(data: bytes, type: ir.Type) -> ir.Attribute:
    if isinstance(type, ir.FloatType):
        return ir.FloatAttr.from_bits(int.from_bytes(data, "little"), type)
    signed = isinstance(type, ir.IntegerType) and type.signedness == "signed"
    return number_attribute(int.from_bytes(data, "little", signed=signed), type)


def _is_integer(type: ir.Type) -> bool:
    return isinstance(type, ir.IntegerType) and type is not ir.i1


def _is_like(one: ir.Type, other: ir.Type) -> bool:
    return (
        isinstance(one, ir.IntegerType)
        and isinstance(other, ir.IntegerType)
        and one.width == other.width
    )

"""Makes the indexing maps that an op's name implies."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from opgen import ir
from opgen.dialects.linalg import ElementwiseKind, Structured
from opgen.dialects.linalg.elementwise import Elementwise

Maps = tuple[ir.AffineMapAttr, ...]
NOTED_MAPS = "linalg.memoized_indexing_maps"
_SUM = re.compile(r"(\w+) \+ (\w+)")


def as_maps(maps: Sequence[ir.Attribute]) -> Maps:
    return cast(Maps, tuple(maps))


def rank_of(type: ir.Type) -> int:
    """Anything but a tensor or a memref is one element, even a vector."""
    if not isinstance(type, ir.TensorType | ir.MemRefType):
        return 0
    if type.shape is None:
        raise ir.Error(f"its operands must be ranked, but one is {type}")
    return len(type.shape)


@lru_cache(maxsize=1024)
def maps_of(text: str) -> Maps:
    loops, indices = text.split("->")
    each = re.findall(r"\(.*?\)", indices)
    return as_maps([ir.parse_attribute(f"affine_map<{loops} -> {e}>") for e in each])


def window_maps(text: str, strides: Sequence[int], dilations: Sequence[int]) -> Maps:
    return _window_maps(text, tuple(strides), tuple(dilations))


@lru_cache(maxsize=1024)
def _window_maps(
    text: str, strides: tuple[int, ...], dilations: tuple[int, ...]
) -> Maps:
    count = text.count("+")
    for name, steps in ("strides", strides), ("dilations", dilations):
        if len(steps) != count:
            raise ir.Error(f"{name} must have length {count}, not {len(steps)}")
        if 0 in steps:
            raise ir.Error(f"{name} cannot be 0")
    terms = iter(zip(strides, dilations, strict=True))

    def stepped(sum: re.Match[str]) -> str:
        stride, dilation = next(terms)
        return f"{sum[1]} * {stride} + {sum[2]} * {dilation}"

    return maps_of(_SUM.sub(stepped, text))


def selection(loops: int, positions: Sequence[int]) -> ir.AffineMapAttr:
    return _selection(loops, tuple(positions))


@lru_cache(maxsize=1024)
def _selection(loops: int, positions: tuple[int, ...]) -> ir.AffineMapAttr:
    return ir.AffineMapAttr.selecting(loops, positions)


def aligned_maps(operands: Sequence[ir.Type]) -> Maps:
    loops = rank_of(operands[-1]) if operands else 0
    return tuple([selection(loops, range(rank_of(t) and loops)) for t in operands])


def identity_maps(count: int, output: ir.Type) -> Maps:
    loops = rank_of(output)
    return (selection(loops, range(loops)),) * count


def aligned(
    cls: type[Elementwise],
    kind: ElementwiseKind,
    inputs: Sequence[ir.Value],
    output: ir.Value,
) -> Elementwise:
    """Build the op for operands of one shape."""
    maps = identity_maps(len(inputs) + 1, output.type)
    return cls(inputs, [output], kind=kind, indexing_maps=maps)


def kinds_of_loops(maps: Sequence[ir.Attribute]) -> tuple[str, ...]:
    output = as_maps(maps)[-1]
    used = output.positions
    loops = range(output.dimension_count)
    return tuple(["parallel" if loop in used else "reduction" for loop in loops])


@lru_cache(maxsize=1024)
def as_array(maps: Maps) -> ir.ArrayAttr:
    return ir.ArrayAttr(maps)


def note_maps(op: Structured) -> None:
    """MLIR's verifier leaves the maps on the op, and trusts any that it finds there."""
    maps = as_array(as_maps(op.operand_maps()))
    if op.discardable.get(NOTED_MAPS) != maps:
        op.attributes[NOTED_MAPS] = maps


def verify_attribute(
    op: ir.Operation, name: str, value: ir.Attribute, type: ir.Type | None
) -> None:
    if name != NOTED_MAPS and type is None:
        raise ir.Error(f"linalg has no attribute '{name}'")

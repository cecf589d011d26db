"""Holds the shapes of a structured op's operands against its indexing maps."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from opgen import ir

from .maps import Maps, as_maps, rank_of

Sizes = tuple[int | None, ...]


def sizes(type: ir.Type) -> Sizes:
    if isinstance(type, ir.TensorType | ir.MemRefType):
        return type.shape or ()
    return ()


def same_sizes(a: ir.Type, b: ir.Type) -> bool:
    return sizes(a) == sizes(b)


def has_sizes_of(a: ir.Type, b: ir.Type, axes: Sequence[int]) -> bool:
    all_sizes = sizes(b)
    return sizes(a) == tuple([all_sizes[axis] for axis in axes])


def _loop_sizes(maps: Maps, operands: Sequence[ir.Type]) -> list[int | None]:
    found: dict[int | None, int | None] = {}
    for map, type in zip(maps, operands, strict=True):
        for loop, size in zip(map.positions, sizes(type), strict=True):
            found.setdefault(loop, size)
    loops = range(maps[0].dimension_count if maps else 0)
    for loop in loops:
        if loop not in found:
            raise ir.Error(f"no axis runs along d{loop} alone, so its size is unknown")
    return [found[loop] for loop in loops]


def sizes_of_loops(
    maps: Sequence[ir.Attribute], operands: Sequence[ir.Type]
) -> tuple[int, ...]:
    found = _loop_sizes(as_maps(maps), operands)
    if None in found:
        raise ir.NoAnswer(f"the size of loop {found.index(None)} is dynamic")
    return tuple([size for size in found if size is not None])


def operands_fit(maps: Sequence[ir.Attribute], operands: Sequence[ir.Type]) -> bool:
    _check_operands(as_maps(maps), tuple(operands))
    return True


@lru_cache(maxsize=4096)
def _check_operands(maps: Maps, operands: tuple[ir.Type, ...]) -> None:
    classes = set(map(type, operands))
    if ir.TensorType in classes and ir.MemRefType in classes:
        raise ir.Error("tensors and memrefs cannot be mixed")
    if operands and classes.isdisjoint((ir.TensorType, ir.MemRefType)):
        raise ir.Error("it needs a tensor or a memref")
    if len(maps) != len(operands):
        raise ir.Error(f"it has {len(maps)} indexing maps for {len(operands)} operands")
    for index, (each, operand) in enumerate(zip(maps, operands, strict=True)):
        if each.symbol_count:
            raise ir.Error(f"indexing map {index} must not have symbols")
        if each.dimension_count != maps[0].dimension_count:
            raise ir.Error(f"indexing maps 0 and {index} differ in their dimensions")
        if (rank := len(each.results)) != rank_of(operand):
            raise ir.Error(f"operand {index} must have rank {rank}, but is {operand}")
    loops = _loop_sizes(maps, operands)
    last = [size - 1 for size in loops if size is not None]
    # As in MLIR, one dynamic loop excuses all the sizes.
    if len(last) == len(loops):
        for index, (each, operand) in enumerate(zip(maps, operands, strict=True)):
            _check_bounds(index, each, sizes(operand), last)


def _check_bounds(
    index: int, map: ir.AffineMapAttr, shape: Sizes, last: list[int]
) -> None:
    """Only the first and the last step of the nest are tried."""
    if all(
        loop is not None and size == last[loop] + 1
        for size, loop in zip(shape, map.positions, strict=True)
    ):
        return
    starts, ends = map.evaluate([0] * len(last)), map.evaluate(last)
    for axis, (size, loop) in enumerate(zip(shape, map.positions, strict=True)):
        if not size:
            continue
        place = f"axis {axis} of operand {index}"
        low, high = sorted((starts[axis], ends[axis]))
        if loop is not None and size != last[loop] + 1:
            raise ir.Error(f"{place} is {size}, but its loop is {last[loop] + 1} long")
        if low < 0 or high >= size:
            reached = low if low < 0 else high
            raise ir.Error(f"{place} is {size}, but the loops reach index {reached}")

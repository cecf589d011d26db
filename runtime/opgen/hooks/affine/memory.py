"""The ops that reach memory."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.affine.memory import (
    DmaStart,
    DmaWait,
    Load,
    Prefetch,
    Store,
    VectorLoad,
    VectorStore,
)

from .validity import Role, need_operands, role_of

_START_MAPS, _WAIT_MAPS = ("src_map", "dst_map", "tag_map"), ("tag_map",)
_Place = tuple[ir.Value, ir.AffineMapAttr, Sequence[ir.Value]]


def verify_access(op: Load | Store | VectorLoad | VectorStore) -> None:
    need_operands(op.indices, op.map_)


def _identity(count: int) -> ir.AffineMapAttr:
    return ir.AffineMapAttr.selecting(count, range(count))


def read(cls: type[Load], memref: ir.Value, *indices: ir.Value) -> Load:
    """Read the element at exactly these indices."""
    return cls(memref, indices, map_=_identity(len(indices)))


def write(
    cls: type[Store], value: ir.Value, memref: ir.Value, *indices: ir.Value
) -> Store:
    """Write the element at exactly these indices."""
    return cls(value, memref, indices, map_=_identity(len(indices)))


def _need_dimensions(indices: Sequence[ir.Value]) -> None:
    """For hints and transfers, MLIR lets a dimension stand for a symbol."""
    for index, value in enumerate(indices):
        if role_of(value) is Role.NONE:
            raise ir.Error(f"index {index} is not a valid dimension or symbol")


def verify_prefetch(op: Prefetch) -> None:
    _need_dimensions(op.indices)


def _split(
    op: ir.Operation, names: Sequence[str], counts: Sequence[int]
) -> tuple[list[_Place], Sequence[ir.Value]]:
    """Part a transfer's operands into a place for each map, and one of `counts` more."""
    maps: list[ir.AffineMapAttr] = [getattr(op, name) for name in names]
    sizes = [1 + map.dimension_count + map.symbol_count for map in maps]
    rest = op.operands
    if len(rest) - sum(sizes) not in counts:
        wanted = " or ".join(str(sum(sizes) + count) for count in counts)
        raise ir.Error(f"must have {wanted} operands, not {len(rest)}")
    places: list[_Place] = []
    for map, size in zip(maps, sizes, strict=True):
        places.append((rest[0], map, rest[1:size]))
        rest = rest[size:]
    return places, rest


def _verify_transfer(
    op: ir.Operation, names: Sequence[str], counts: Sequence[int]
) -> None:
    for memref, _, indices in _split(op, names, counts)[0]:
        if not isinstance(memref.type, ir.MemRefType) or memref.type.shape is None:
            raise ir.Error(f"expected a ranked memref, not {memref.type}")
        _need_dimensions(indices)


def _parse_transfer(
    p: ir.Parser, cls: type[ir.Operation], names: Sequence[str]
) -> ir.Operation:
    maps, groups = {}, []
    for name in names:
        memref = p.operand()
        p.expect("[")
        maps[name], indices = p.map_indices()
        p.expect("] ,")
        groups.append([memref, *indices])
    numbers = p.comma_list(p.operand)
    p.expect(":")
    memrefs = p.types()
    p.same_count([group[0] for group in groups], memrefs)
    uses, types = [], []
    for group, type in zip(groups, memrefs, strict=True):
        uses += group
        types += [type] + [ir.index] * (len(group) - 1)
    return p.create(cls, uses + numbers, types + [ir.index] * len(numbers), (), maps)


def _print_transfer(
    p: ir.Printer, op: ir.Operation, names: Sequence[str], counts: Sequence[int]
) -> None:
    try:
        places, numbers = _split(op, names, counts)
    except ir.Error:
        p.use_generic_form()
        return
    if any(each.type is not ir.index for each in numbers):
        p.use_generic_form()
    for memref, map, indices in places:
        p.write(f" {p.names[memref]}[{p.map_indices(map, indices)}],")
    p.write(f" {p.values(numbers)} : {p.types(place[0] for place in places)}")


def verify_dma_start(op: DmaStart) -> None:
    _verify_transfer(op, _START_MAPS, (1, 3))


def parse_dma_start(p: ir.Parser, cls: type[DmaStart]) -> ir.Operation:
    return _parse_transfer(p, cls, _START_MAPS)


def print_dma_start(p: ir.Printer, op: DmaStart) -> None:
    _print_transfer(p, op, _START_MAPS, (1, 3))


def verify_dma_wait(op: DmaWait) -> None:
    _verify_transfer(op, _WAIT_MAPS, (1,))


def parse_dma_wait(p: ir.Parser, cls: type[DmaWait]) -> ir.Operation:
    return _parse_transfer(p, cls, _WAIT_MAPS)


def print_dma_wait(p: ir.Printer, op: DmaWait) -> None:
    _print_transfer(p, op, _WAIT_MAPS, (1,))

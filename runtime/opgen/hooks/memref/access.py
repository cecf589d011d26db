"""Checks and syntax of atomic updates, prefetches and background copies."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.memref.access import (
    DmaStart,
    GenericAtomicRMW,
)


def verify_generic_atomic_rmw(op: GenericAtomicRMW) -> None:
    for inner in op.body.blocks[0]:
        if ir.effects_of(inner) != []:
            raise ir.Error(
                f"{inner.name}: an op in an atomic update cannot touch memory",
                inner.location,
            )


def _dma_parts(op: DmaStart) -> list[Sequence[ir.Value]]:
    """Split the operands: source, target, count, tag and stride. Indices follow a memref."""
    parts: list[Sequence[ir.Value]] = []
    rest = op.operands
    for what in ("source", "target", "count", "tag"):
        type = rest[0].type if rest else None
        if what == "count":
            length, indices = 1, rest[:1]
        elif isinstance(type, ir.MemRefType) and type.rank is not None:
            length, indices = 1 + type.rank, rest[1 : 1 + type.rank]
        else:
            raise ir.Error(
                f"the {what} must be a ranked memref, not {type or 'absent'}"
            )
        if len(rest) < length or any(each.type is not ir.index for each in indices):
            raise ir.Error(f"the {what} lacks an operand of type index")
        parts.append(rest[:length])
        rest = rest[length:]
    if [each.type for each in rest] not in ([], [ir.index, ir.index]):
        raise ir.Error("only a stride and the elements per stride may follow the tag")
    return [*parts, rest]


def verify_dma_start(op: DmaStart) -> None:
    _dma_parts(op)


def parse_dma_start(p: ir.Parser, cls: type[DmaStart]) -> ir.Operation:
    def place() -> list[ir.Use]:
        return [p.operand(), *p.bracketed("[", p.operand)]

    source = place()
    p.expect(",")
    target = place()
    p.expect(",")
    target.append(p.operand())
    p.expect(",")
    tag = place()
    while p.accept(","):
        tag.append(p.operand())
    attributes = p.attr_dict()
    p.expect(":")
    start, memrefs = p.offset, p.types()
    if len(memrefs) != 3:
        raise p.error("expected the types of the source, the target and the tag", start)
    types: list[ir.Type] = []
    for uses, memref in zip((source, target, tag), memrefs, strict=True):
        types += [memref, *[ir.index] * (len(uses) - 1)]
    return p.create(cls, [*source, *target, *tag], types, attributes=attributes)


def print_dma_start(p: ir.Printer, op: DmaStart) -> None:
    def place(part: Sequence[ir.Value]) -> str:
        return f"{p.names[part[0]]}[{p.values(part[1:])}]"

    source, target, count, tag, stride = _dma_parts(op)
    p.write(f" {place(source)}, {place(target)}, {p.values(count)}, {place(tag)}")
    if stride:
        p.write(f", {p.values(stride)}")
    p.write(f"{p.attr_dict(op)} : {p.types([source[0], target[0], tag[0]])}")

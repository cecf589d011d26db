"""The sizes of a tiled layout, and the custom form of `linalg.unpack`."""

from __future__ import annotations

from opgen import ir
from opgen.dialects import arith
from opgen.dialects.linalg.packing import Pack, Unpack

from .operands import SEGMENTS, dictionary_text, parse_integers, segments
from .shapes import Sizes, sizes

_DYNAMIC = -(1 << 63)


def _number(tile: int | ir.Value) -> int | None:
    if isinstance(tile, int):
        return tile
    source = tile.defining_op
    if isinstance(source, arith.Constant) and isinstance(source.value, ir.IntegerAttr):
        return source.value.value
    return None


def _check_tiling(op: Pack | Unpack, plain: Sizes, tiled: Sizes) -> None:
    axes, tiles = op.inner_dims_pos, op.static_inner_tiles
    if len(set(axes)) != len(axes):
        raise ir.Error(f"inner_dims_pos names an axis twice: {list(axes)}")
    if 0 in map(_number, op.mixed_inner_tiles) or any((n or 0) < 0 for n in tiles):
        raise ir.Error("the size of a tile must be positive")
    outer = list(plain)
    for axis, tile in zip(axes, tiles, strict=True):
        size = plain[axis]
        outer[axis] = None if size is None or tile is None else -(-size // tile)
    wanted = [outer[axis] for axis in op.outer_dims_perm or range(len(outer))]
    for axis, (size, due) in enumerate(zip(tiled, wanted, strict=False)):
        if size is not None and due is not None and size != due:
            raise ir.Error(f"axis {axis} of the tiled side must be {due}, not {size}")
    for size, tile in zip(tiled[len(plain) :], tiles, strict=True):
        if size != tile:
            has, needs = ("?" if each is None else each for each in (size, tile))
            raise ir.Error(f"a tile of size {needs} has size {has} in the tiled type")


def verify_pack(op: Pack) -> None:
    plain = sizes(op.source.type)
    _check_tiling(op, plain, sizes(op.dest.type))
    if op.padding_value is None:
        for axis, each in zip(op.inner_dims_pos, op.mixed_inner_tiles, strict=True):
            size, tile = plain[axis], _number(each)
            if size and tile and size % tile:
                raise ir.Error(f"tiles of {tile} need a padding_value to cover {size}")


def verify_unpack(op: Unpack) -> None:
    _check_tiling(op, sizes(op.dest.type), sizes(op.source.type))


def parse_unpack(p: ir.Parser, cls: type[Unpack]) -> ir.Operation:
    source, properties = p.operand(), {}
    if p.peek("outer_dims_perm"):
        properties["outer_dims_perm"] = parse_integers(p, "outer_dims_perm")
    properties["inner_dims_pos"] = parse_integers(p, "inner_dims_pos")
    p.expect("inner_tiles =")
    tiles = p.bracketed("[", lambda: p.operand() if p.at("%") else p.integer())
    numbers = [each if isinstance(each, int) else _DYNAMIC for each in tiles]
    properties["static_inner_tiles"] = ir.DenseArrayAttr(numbers, ir.i64)
    dynamic = [each for each in tiles if not isinstance(each, int)]
    p.expect("into")
    dest = p.operand()
    # MLIR's parser adds this though the op has no use for it, and its generic form shows it.
    attributes = {**p.attr_dict(), SEGMENTS: segments(1, 1, 0, len(dynamic))}
    p.expect(":")
    source_type = p.type()
    p.expect("->")
    dest_type = p.type()
    uses = [source, dest, *dynamic]
    types = [source_type, dest_type, *[ir.index] * len(dynamic)]
    results = [dest_type] if isinstance(dest_type, ir.TensorType) else []
    return p.create(cls, uses, types, results, properties, attributes)


def print_unpack(p: ir.Printer, op: Unpack) -> None:
    p.write(f" {p.names[op.source]}")
    if op.outer_dims_perm:
        p.write(f" outer_dims_perm = {list(op.outer_dims_perm)}")
    tiles = (str(n) if isinstance(n, int) else p.names[n] for n in op.mixed_inner_tiles)
    others = dict(p.other_attributes(op, op.properties))
    others.pop(SEGMENTS, None)
    p.write(
        f" inner_dims_pos = {list(op.inner_dims_pos)} inner_tiles = [{', '.join(tiles)}]"
        f" into {p.names[op.dest]}{dictionary_text(others)}"
        f" : {op.source.type} -> {op.dest.type}"
    )

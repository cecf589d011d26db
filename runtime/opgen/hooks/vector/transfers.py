"""The transfer ops, whose text leaves out a plain map, bounds and the mask's type."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from opgen import ir
from opgen.dialects.vector.transfers import TransferRead, TransferWrite

Operand = ir.Value | ir.Operation


@lru_cache(maxsize=256)
def _trailing(dimension_count: int, count: int) -> ir.AffineMapAttr:
    positions = range(dimension_count - count, dimension_count)
    return ir.AffineMapAttr.selecting(dimension_count, positions)


@lru_cache(maxsize=256)
def _unchecked(count: int) -> ir.Attribute:
    return ir.ArrayAttr([ir.BoolAttr(False)] * count)


@lru_cache(maxsize=256)
def _plain_map(base: ir.Type, vector: ir.Type) -> ir.AffineMapAttr | None:
    """Return the map to the base's last dimensions, if it has enough of them."""
    if not isinstance(base, ir.MemRefType | ir.TensorType) or base.shape is None:
        raise ir.Error(f"the base must be a memref or a tensor with a rank, not {base}")
    if not isinstance(vector, ir.VectorType):
        raise ir.Error(f"{vector} is not a vector")
    count = len(vector.shape)
    if isinstance(base.element, ir.VectorType):
        count -= len(base.element.shape)
    return _trailing(len(base.shape), count) if 0 <= count <= len(base.shape) else None


def _checked_map(
    base: ir.Type, vector: ir.Type, given: ir.Attribute | None
) -> ir.AffineMapAttr:
    plain = _plain_map(base, vector)
    map = plain if given is None else given
    if not isinstance(map, ir.AffineMapAttr):
        raise ir.Error(f"{vector} and {base} need an affine permutation_map")
    return map


def transfer_mask(vector: ir.Type, map: ir.Attribute) -> ir.Type:
    assert isinstance(vector, ir.VectorType) and isinstance(map, ir.AffineMapAttr)
    if len(map.results) != len(vector.shape):
        raise ir.Error("a mask needs a map with a result for each size of the vector")
    sizes = zip(map.positions, vector.shape, vector.scalable, strict=True)
    mapped = sorted([size for size in sizes if size[0] is not None]) or [(0, 1, False)]
    _, shape, scalable = zip(*mapped, strict=True)
    return ir.VectorType(shape, ir.i1, scalable)


def verify_transfer(op: TransferRead | TransferWrite) -> None:
    if "masked" in op.discardable:
        raise ir.Error("'masked' is no longer read; give in_bounds")
    map = op.permutation_map
    results = map.results
    if len(results) == 1 and map.positions[0] is not None:
        return
    if isinstance(op, TransferRead):
        results = tuple([result for result in results if result != 0])
    if len(set(map.positions) - {None}) != len(results):
        zeros = ", or 0" if isinstance(op, TransferRead) else ""
        raise ir.Error(f"the map's results must be distinct dimensions{zeros}")


def _parse_rest(
    p: ir.Parser, is_read: bool
) -> tuple[ir.Type, ir.Type, list[ir.Use], list[ir.Type], dict[str, ir.Attribute]]:
    """Return the base's and the vector's type, the mask if any, and the attributes."""
    masks = [p.operand()] if p.accept(",") else []
    attributes = p.attr_dict()
    start = p.offset
    p.expect(":")
    types = p.types()
    if len(types) != 2:
        raise p.error("expected the types of the base and the vector", start)
    base, vector = types if is_read else reversed(types)
    try:
        map = _checked_map(base, vector, attributes.get("permutation_map"))
        mask_types = [transfer_mask(vector, map)] if masks else []
    except ir.Error as error:
        raise p.error(error.message, start) from None
    left_out = {"permutation_map": map, "in_bounds": _unchecked(len(map.results))}
    return base, vector, masks, mask_types, {**left_out, **attributes}


def _parse_indices(p: ir.Parser) -> list[ir.Use]:
    p.expect("[")
    indices = p.operands()
    p.expect("]")
    return indices


@lru_cache(maxsize=64)
def _segments(*sizes: int) -> Mapping[str, ir.Attribute]:
    return {"operandSegmentSizes": ir.DenseArrayAttr(sizes, ir.i32)}


def parse_transfer_read(p: ir.Parser, cls: type[TransferRead]) -> ir.Operation:
    source, indices = p.operand(), _parse_indices(p)
    p.expect(",")
    padding = p.operand()
    base, vector, masks, mask_types, attributes = _parse_rest(p, is_read=True)
    assert isinstance(base, ir.ShapedType)
    return p.create(
        cls,
        [source, *indices, padding, *masks],
        [base, *[ir.index] * len(indices), base.element, *mask_types],
        [vector],
        _segments(1, len(indices), 1, len(masks)),
        attributes,
    )


def parse_transfer_write(p: ir.Parser, cls: type[TransferWrite]) -> ir.Operation:
    value = p.operand()
    p.expect(",")
    dest, indices = p.operand(), _parse_indices(p)
    base, vector, masks, mask_types, attributes = _parse_rest(p, is_read=False)
    return p.create(
        cls,
        [value, dest, *indices, *masks],
        [vector, base, *[ir.index] * len(indices), *mask_types],
        [base] if isinstance(base, ir.TensorType) else [],
        _segments(1, 1, len(indices), len(masks)),
        attributes,
    )


def _rest_text(p: ir.Printer, op: TransferRead | TransferWrite, vector: ir.Type) -> str:
    left_out = ["operandSegmentSizes"]
    if not any(op.in_bounds):
        left_out.append("in_bounds")
    if op.permutation_map == _plain_map(op.base.type, vector):
        left_out.append("permutation_map")
    mask = "" if op.mask is None else f", {p.names[op.mask]}"
    return mask + p.attr_dict(op, left_out)


def print_transfer_read(p: ir.Printer, op: TransferRead) -> None:
    base, vector = op.base, op.result.type
    p.write(
        f" {p.names[base]}[{p.values(op.indices)}], {p.names[op.padding]}"
        f"{_rest_text(p, op, vector)} : {base.type.text}, {vector.text}"
    )


def print_transfer_write(p: ir.Printer, op: TransferWrite) -> None:
    stored = op.operands[:2]
    p.write(
        f" {p.values(stored)}[{p.values(op.indices)}]"
        f"{_rest_text(p, op, op.value.type)} : {p.types(stored)}"
    )


def _type_of(operand: Operand) -> ir.Type:
    if isinstance(operand, ir.Value):
        return operand.type
    if len(operand.results) != 1:
        raise ir.Error(f"{operand.name} has {len(operand.results)} results, not one")
    return operand.results[0].type


def out_of(
    cls: type[TransferRead],
    base: Operand,
    indices: Sequence[Operand],
    padding: Operand,
    vector: ir.Type,
    *,
    mask: Operand | None = None,
    in_bounds: bool = False,
) -> TransferRead:
    """Read a vector of this type from the last dimensions of the base."""
    map = _checked_map(_type_of(base), vector, None)
    bounds = [in_bounds] * len(map.results)
    return cls(
        base,
        indices,
        padding,
        mask,
        permutation_map=map,
        in_bounds=bounds,
        result_type=vector,
    )


def into(
    cls: type[TransferWrite],
    value: Operand,
    base: Operand,
    indices: Sequence[Operand],
    *,
    mask: Operand | None = None,
    in_bounds: bool = False,
) -> TransferWrite:
    """Write a vector to the last dimensions of the base."""
    map = _checked_map(_type_of(base), _type_of(value), None)
    bounds = [in_bounds] * len(map.results)
    return cls(value, base, indices, mask, permutation_map=map, in_bounds=bounds)

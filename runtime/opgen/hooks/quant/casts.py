"""What the casts ask of their types."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.quant.types import AnyQuantized, Calibrated, Uniform
from opgen.ir import ods


def stored_as(type: ir.Type) -> ir.Type:
    return type.storage if isinstance(type, Uniform | AnyQuantized) else ir.none


def storage_of(type: ir.Type) -> ir.Type:
    storage = stored_as(ods.element(type))
    if storage is ir.none:
        raise ir.Error(f"{type} has no storage type; give the result's type")
    return ods.with_element(type, storage)


def expressed_as(type: ir.Type) -> ir.Type:
    if isinstance(type, Uniform | AnyQuantized | Calibrated):
        return type.expressed or ir.none
    return ir.none


def verify_cast(op: ir.Operation) -> None:
    source, target = op.operands[0].type, op.results[0].type
    if isinstance(source, ir.TensorType) and isinstance(target, ir.TensorType):
        if source.shape != target.shape:
            raise ir.Error(f"{source} and {target} differ in shape")
    for type in (source, target):
        if isinstance(type, Uniform) and (type.axis is not None or type.scale_shape):
            raise ir.Error("a scalar has no axes for its scales to lie along")
        if isinstance(type, ir.TensorType) and isinstance(type.element, Uniform):
            if type.element.scale_shape:
                _check_blocks(type, type.element)
            elif type.element.axis is not None and type.shape is not None:
                size = _size(type, type.element.axis)
                if size not in (None, len(type.element.scales)):
                    raise ir.Error(f"{type} needs {size} scales, one for each position")


def _size(type: ir.TensorType, axis: int) -> int | None:
    if type.shape is None or axis >= len(type.shape):
        raise ir.Error(f"{type} has no axis {axis}")
    return type.shape[axis]


def _check_blocks(type: ir.TensorType, element: Uniform) -> None:
    if type.shape is None or 0 in type.shape:
        raise ir.Error(f"{type} needs a rank and elements, to have scales for blocks")
    wanted: list[int | None] = [1] * len(type.shape)
    for axis, block in zip(element.block_axes, element.block_sizes, strict=True):
        size = _size(type, axis)
        if size is not None and size % block:
            raise ir.Error(f"blocks of {block} do not fill the size {size}")
        wanted[axis] = None if size is None else size // block
    found = element.scale_shape
    pairs = zip(wanted, found, strict=False)
    if len(wanted) != len(found) or any(a not in (None, b) for a, b in pairs):
        raise ir.Error(f"{type} needs one scale for each block, not {list(found)}")

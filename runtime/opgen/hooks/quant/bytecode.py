"""Makes the types from the fields that MLIR's bytecode stores."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.quant.types import AnyQuantized, Uniform
from opgen.ir import ods

_IS_SIGNED = 1
# A splat could claim any number of scales, and each is held and written out.
_MOST_REPEATED = 1 << 16


def _is_signed(flags: int) -> bool:
    return bool(flags & _IS_SIGNED)


def decode_any(
    cls: type[AnyQuantized], flags: int, storage: ir.Type, least: int, most: int
) -> ir.Type:
    return cls(storage, _is_signed(flags), least, most)


def decode_any_expressed(
    cls: type[AnyQuantized],
    flags: int,
    storage: ir.Type,
    expressed: ir.Type,
    least: int,
    most: int,
) -> ir.Type:
    return cls(storage, _is_signed(flags), least, most, _as_float(expressed))


def decode_per_tensor(
    cls: type[Uniform],
    flags: int,
    storage: ir.Type,
    expressed: ir.Type,
    scale: float,
    zero_point: int,
    least: int,
    most: int,
) -> ir.Type:
    head = storage, _is_signed(flags), least, most, _as_float(expressed)
    return cls(*head, [scale], [zero_point])


def decode_per_axis(
    cls: type[Uniform],
    flags: int,
    storage: ir.Type,
    expressed: ir.Type,
    axis: int,
    least: int,
    most: int,
    scales: list[float],
    zero_points: list[int],
) -> ir.Type:
    head = storage, _is_signed(flags), least, most, _as_float(expressed)
    return cls(*head, scales, zero_points, axis)


def decode_per_block(
    cls: type[Uniform],
    flags: int,
    storage: ir.Type,
    expressed: ir.Type,
    least: int,
    most: int,
    axes: list[int],
    sizes: list[int],
    scales: ir.Attribute,
    zero_points: ir.Attribute,
) -> ir.Type:
    scales = ods.as_instance(scales, ir.DenseElementsAttr)
    zero_points = ods.as_instance(zero_points, ir.DenseElementsAttr)
    if scales.shape != zero_points.shape:
        raise ir.Error("the scales and the zero points differ in shape")
    if scales.is_splat and (scales.type.element_count or 0) > _MOST_REPEATED:
        raise ir.Error(f"one scale stands for at most {_MOST_REPEATED} blocks")
    head = storage, _is_signed(flags), least, most, _as_float(expressed)
    return cls(
        *head, scales.values, zero_points.values, None, scales.shape, axes, sizes
    )


def _as_float(type: ir.Type) -> ir.FloatType:
    return ods.as_instance(type, ir.FloatType)

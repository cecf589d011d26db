"""`!quant.uniform`, with its scales for a tensor, along an axis or for blocks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import inf, isfinite, prod

from opgen import ir
from opgen.dialects.quant.types import Uniform
from opgen.ir import ods

from .storage import (
    full_range,
    has_sign,
    parse_float_type,
    parse_storage,
    storage_text,
    verify_storage,
)

_DEEPEST = 32


def per_tensor(
    cls: type[Uniform],
    storage: ir.Type,
    expressed: ir.FloatType,
    scale: float,
    zero_point: int = 0,
) -> Uniform:
    """Make the type with one scale, over the whole range of its storage."""
    is_signed = has_sign(storage)
    ends = full_range(storage, is_signed)
    return cls(storage, is_signed, *ends, expressed, [scale], [zero_point])


def per_axis(
    cls: type[Uniform],
    storage: ir.Type,
    expressed: ir.FloatType,
    axis: int,
    scales: Sequence[float],
    zero_points: Sequence[int] | None = None,
) -> Uniform:
    """Make the type with a scale for each position on an axis. Zero points default to 0."""
    is_signed = has_sign(storage)
    ends = full_range(storage, is_signed)
    zero_points = [0] * len(scales) if zero_points is None else zero_points
    return cls(storage, is_signed, *ends, expressed, scales, zero_points, axis)


@cache
def _positive_range(type: ir.FloatType) -> tuple[float, float]:
    """Return the least and the greatest finite float above zero."""
    if type.width > 64:
        return 5e-324, inf

    def value(bits: int) -> float:
        return ir.FloatAttr.from_bits(bits, type).value

    # The patterns rise with their values, up to the first that is no positive number.
    low, high = 1, 1 << type.width
    while high - low > 1:
        middle = (low + high) // 2
        is_positive = isfinite(value(middle)) and value(middle) > 0
        low, high = (middle, high) if is_positive else (low, middle)
    return value(0) or value(1), value(low)


def verify_uniform(type: Uniform) -> None:
    verify_storage(type)
    if type.scale_shape:
        if type.axis is not None:
            raise ir.Error("scales lie along an axis or over blocks, not both")
        if min(type.scale_shape) < 1 or prod(type.scale_shape) != len(type.scales):
            raise ir.Error(f"the scales do not fill the shape {list(type.scale_shape)}")
    elif type.block_axes or (type.axis is None and len(type.scales) > 1):
        raise ir.Error("several scales need an axis, and blocks a scale_shape")
    least, most = _positive_range(type.expressed)
    for scale in type.scales:
        if scale < least or scale > most:
            raise ir.Error(f"the scale {scale} is no positive {type.expressed}")


def _reread(number: int, storage: ir.Type, is_signed: bool) -> int:
    """Read the bits of a number with or without a sign. One that does not fit stays."""
    if not isinstance(storage, ir.IntegerType):
        return number
    least, most = full_range(storage, is_signed)
    count = most - least + 1
    return (
        (number - least) % count + least if -count <= 2 * number < 2 * count else number
    )


def parse_uniform(p: ir.AttributeParser, cls: type[Uniform]) -> ir.Type:
    scales: list[float] = []
    zero_points: list[int] = []

    def block() -> tuple[int, int]:
        axis = p.integer()
        p.expect(":")
        return axis, p.integer()

    def entries(depth: int) -> tuple[int, ...]:
        """Read `scale:zero_point`, or lists of those. Return their shape."""
        if depth == 0 or not p.at("{"):
            scales.append(ods.parse_float(p))
            zero_points.append(p.integer() if p.accept(":") else 0)
            return ()
        shapes = p.bracketed("{", lambda: entries(depth - 1))
        if len(set(shapes)) != 1:
            raise p.error("lists of scales must be of one length, and not empty")
        return len(shapes), *shapes[0]

    p.expect("<")
    storage = parse_storage(p)
    p.expect(":")
    expressed = parse_float_type(p)
    axis, blocks, depth = None, [], 0
    if p.accept(":"):
        if p.at("{"):
            blocks, depth = p.bracketed("{", block), _DEEPEST
        else:
            axis, depth = p.integer(), 1
    p.expect(",")
    if depth and not p.at("{"):
        raise p.expected("'{'")
    shape = entries(depth)
    p.expect(">")
    if depth <= 1:
        return cls(*storage, expressed, scales, zero_points, axis)
    # For blocks, MLIR holds scales in the expressed type and zero points as stored bits.
    scales = [ir.FloatAttr(scale, expressed).value for scale in scales]
    zero_points = [_reread(each, *storage[:2]) for each in zero_points]
    axes, sizes = [axis for axis, _ in blocks], [size for _, size in blocks]
    return cls(*storage, expressed, scales, zero_points, None, shape, axes, sizes)


def print_uniform(type: Uniform) -> str:
    head = f"{storage_text(type)}:{type.expressed}"
    zero_points = list(type.zero_points)
    holder = ir.f64
    if type.scale_shape:
        zero_points = [_reread(each, type.storage, True) for each in zero_points]
        holder = type.expressed
    texts = [
        str(ir.FloatAttr(scale, holder)).partition(" ")[0]
        + (f":{zero}" if zero else "")
        for scale, zero in zip(type.scales, zero_points, strict=True)
    ]
    if type.axis is not None:
        return f"<{head}:{type.axis}, {{{','.join(texts)}}}>"
    if type.scale_shape:
        blocks = zip(type.block_axes, type.block_sizes, strict=True)
        head += f":{{{', '.join(f'{axis}:{size}' for axis, size in blocks)}}}"
        for size in reversed(type.scale_shape):
            rows = (texts[at : at + size] for at in range(0, len(texts), size))
            texts = [f"{{{', '.join(row)}}}" for row in rows]
    return f"<{head}, {texts[0]}>"

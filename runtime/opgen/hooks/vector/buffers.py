"""The layouts that loads, stores and casts of buffers need."""

from __future__ import annotations

from math import prod

from opgen import ir
from opgen.dialects.vector.shapes import TypeCast


def _strided(layout: ir.Attribute) -> ir.StridedLayoutAttr | None:
    """Return the layout as strides, unless it is not linear."""
    if isinstance(layout, ir.StridedLayoutAttr):
        return layout
    if not isinstance(layout, ir.AffineMapAttr) or len(layout.results) != 1:
        return None
    if any(word in layout.spelling for word in ("div", "mod")):
        return None

    def terms(symbol: int) -> list[int]:
        axes, symbols = range(layout.rank), [symbol] * layout.symbol_count
        (offset,) = layout.evaluate([0] * layout.rank, symbols)
        units = ([int(other == axis) for other in axes] for axis in axes)
        return [offset, *(layout.evaluate(at, symbols)[0] - offset for at in units)]

    # What changes with the symbols is dynamic.
    pairs = zip(terms(0), terms(2), strict=True)
    offset, *strides = [a if a == b else None for a, b in pairs]
    return ir.StridedLayoutAttr(strides, offset)


def has_unit_stride(buffer: ir.Type) -> bool:
    if not isinstance(buffer, ir.MemRefType) or buffer.layout is None:
        return True
    layout = _strided(buffer.layout)
    return layout is not None and layout.strides[-1:] in ((), (1,))


def has_negative_stride(buffer: ir.Type) -> bool:
    if not isinstance(buffer, ir.MemRefType) or buffer.layout is None:
        return False
    layout = _strided(buffer.layout)
    return layout is not None and any((each or 0) < 0 for each in layout.strides)


def _dense_layout(shape: tuple[int | None, ...]) -> ir.StridedLayoutAttr:
    strides = [prod(n or 0 for n in shape[i + 1 :]) for i in range(len(shape))]
    return ir.StridedLayoutAttr(strides, 0)


def _flattened(buffer: ir.MemRefType) -> tuple[tuple[int | None, ...], ir.Type]:
    """Return the sizes and the scalar type, counting a vector's sizes as the buffer's."""
    if buffer.shape is None:
        raise ir.Error(f"{buffer} has no rank")
    if buffer.layout and _strided(buffer.layout) != _dense_layout(buffer.shape):
        raise ir.Error(f"{buffer} does not have the default layout")
    if isinstance(buffer.element, ir.VectorType):
        return (*buffer.shape, *buffer.element.shape), buffer.element.element
    return buffer.shape, buffer.element


def verify_type_cast(op: TypeCast) -> None:
    source, result = op.source.type, op.result.type
    assert isinstance(source, ir.MemRefType)
    if source.memory_space != result.memory_space:
        raise ir.Error("the memory space must stay the same")
    if _flattened(source) != _flattened(result):
        raise ir.Error(f"{source} and {result} do not hold the same scalars")

"""The layouts that loads, stores and casts of buffers need."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.vector.shapes import TypeCast


def has_unit_stride(buffer: ir.Type) -> bool:
    if not isinstance(buffer, ir.MemRefType) or buffer.layout is None:
        return True
    layout = ir.StridedLayoutAttr.of(buffer)
    return layout is not None and layout.strides[-1:] in ((), (1,))


def has_negative_stride(buffer: ir.Type) -> bool:
    if not isinstance(buffer, ir.MemRefType) or buffer.layout is None:
        return False
    layout = ir.StridedLayoutAttr.of(buffer)
    return layout is not None and any((each or 0) < 0 for each in layout.strides)


def _flattened(buffer: ir.MemRefType) -> tuple[tuple[int | None, ...], ir.Type]:
    """Return the sizes and the scalar type, counting a vector's sizes as the buffer's."""
    if buffer.shape is None:
        raise ir.Error(f"{buffer} has no rank")
    dense = ir.MemRefType(buffer.shape, buffer.element)
    if ir.StridedLayoutAttr.of(buffer) != ir.StridedLayoutAttr.of(dense):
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

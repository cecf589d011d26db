"""What the constraints of memref ops ask about layouts and memory spaces."""

from __future__ import annotations

from opgen import ir


def as_memref(type: ir.Type) -> ir.MemRefType:
    if not isinstance(type, ir.MemRefType):
        raise ir.Error(f"expected a memref, but found {type}")
    return type


def strides_of(type: ir.Type) -> ir.StridedLayoutAttr:
    layout = ir.StridedLayoutAttr.of(as_memref(type))
    if layout is None:
        raise ir.Error(f"strides cannot express the layout of {type}")
    return layout


def has_strides(type: ir.Type) -> bool:
    memref = as_memref(type)
    return memref.layout is None or ir.StridedLayoutAttr.of(memref) is not None


def is_row_major(type: ir.Type) -> bool:
    layout = as_memref(type).layout
    if isinstance(layout, ir.StridedLayoutAttr):
        # MLIR asks whether the layout's map is the identity, whatever the shape.
        return layout.strides == (1,) and layout.offset == 0
    return layout is None


def layout_symbols(type: ir.Type) -> int:
    layout = as_memref(type).layout
    if isinstance(layout, ir.StridedLayoutAttr):
        return (*layout.strides, layout.offset).count(None)
    return layout.symbol_count if isinstance(layout, ir.AffineMapAttr) else 0


def same_space(first: ir.Type, second: ir.Type) -> bool:
    return as_memref(first).memory_space == as_memref(second).memory_space


def base_buffer_of(type: ir.Type) -> ir.Type:
    memref = as_memref(type)
    return ir.MemRefType((), memref.element, None, memref.memory_space)

"""Hand-written parts of the bufferization dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.bufferization.ops import AllocTensor, Clone, ToBuffer, ToTensor

_ACCESSES = [ir.StringAttr(each) for each in ("none", "read", "write", "read-write")]


def verify_attribute(
    op: ir.Operation, name: str, value: ir.Attribute, type: ir.Type | None
) -> None:
    if type is None:
        if name != "bufferization.manual_deallocation":
            raise ir.Error(f"'{name}' is not bufferization.manual_deallocation")
        if not any(e.kind in ("allocate", "free") for e in ir.effects_of(op) or ()):
            raise ir.Error(f"'{name}' is for ops that allocate or free memory")
    elif name == "bufferization.writable":
        if not (isinstance(value, ir.IntegerAttr) and value.type is ir.i1):
            raise ir.Error(f"'{name}' must be true or false, not {value}")
        if not any(region.blocks for region in op.regions):
            raise ir.Error(f"'{name}' needs a function with a body")
    elif name == "bufferization.access":
        if value not in _ACCESSES:
            raise ir.Error(f"'{name}' must be one of {', '.join(map(str, _ACCESSES))}")
    elif name == "bufferization.buffer_layout":
        if not isinstance(value, ir.AffineMapAttr | ir.StridedLayoutAttr):
            raise ir.Error(f"'{name}' must be a layout, not {value}")
    else:
        raise ir.Error(
            f"'{name}' is not bufferization.writable, .access or .buffer_layout"
        )


def _shaped(value: ir.Value) -> ir.ShapedType:
    assert isinstance(value.type, ir.ShapedType)
    return value.type


def verify_same_shape(op: ToBuffer | ToTensor) -> None:
    source, result = _shaped(op.operands[0]), _shaped(op.results[0])
    if source.shape != result.shape:
        raise ir.Error(f"{source} and {result} must have the same shape")


def infer_to_tensor(op: ToTensor) -> ir.Type:
    buffer = _shaped(op.buffer)
    return ir.TensorType(buffer.shape, buffer.element)


def infer_to_buffer(op: ToBuffer) -> ir.Type:
    tensor = _shaped(op.source)
    return ir.MemRefType(tensor.shape, tensor.element)


def infer_clone(op: Clone) -> ir.Type:
    return op.input.type


def infer_alloc_tensor(op: AllocTensor) -> ir.Type:
    if op.copy is None:
        raise ir.Error("without a copy, it needs a result_type")
    return op.copy.type


def parse_properties(p: ir.Parser) -> ir.Attribute | None:
    if not p.accept("<"):
        return None
    start, entries = p.offset, p.attr_dict()
    p.expect(">")
    if entries.keys() - {"memory_space"}:
        raise p.error("the only property to give here is memory_space", start)
    return entries.get("memory_space")


def print_properties(
    p: ir.Printer, op: AllocTensor, memory_space: ir.Attribute | None
) -> None:
    if memory_space is not None:
        p.write(f" <{{memory_space = {memory_space}}}>")

"""Checks and syntax of globals and of memory on the stack."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.memref.allocation import Alloca, GetGlobal, Global


def verify_alloca(op: Alloca) -> None:
    parent = op.parent
    while parent is not None and parent.has_trait("symbol_table"):
        if parent.parent is None:
            raise ir.Error("must be inside a function or another scope that frees it")
        parent = parent.parent


def _contents_type(type: ir.Type) -> ir.TensorType:
    assert isinstance(type, ir.MemRefType)
    return ir.TensorType(type.shape, type.element)


def _holds_elements(value: ir.Attribute) -> bool:
    if isinstance(value, ir.OpaqueAttr):
        return value.spelling.startswith(("dense<", "dense_resource<", "sparse<"))
    return isinstance(value, ir.DenseElementsAttr)


def verify_global(op: Global) -> None:
    value = op.initial_value
    if value is None or isinstance(value, ir.UnitAttr):
        return
    wanted, found = _contents_type(op.type), getattr(value, "type", None)
    if not _holds_elements(value) or not isinstance(found, ir.TensorType):
        raise ir.Error(f"the initial value must be unit, or the elements of a {wanted}")
    if (found.shape, found.element) != (wanted.shape, wanted.element):
        raise ir.Error(f"the initial value must be a {wanted}, but is a {found}")


def parse_contents(p: ir.Parser) -> tuple[ir.Attribute, ir.Attribute | None]:
    start, type = p.offset, p.type()
    if not isinstance(type, ir.MemRefType) or not type.is_static:
        raise p.error(f"expected a memref with a static shape, not {type}", start)
    if not p.accept("="):
        return ir.TypeAttr(type), None
    if p.accept("uninitialized"):
        return ir.TypeAttr(type), ir.UnitAttr()
    start, value = p.offset, p.attribute(_contents_type(type))
    if not _holds_elements(value):
        raise p.error("expected elements, or 'uninitialized'", start)
    return ir.TypeAttr(type), value


def print_contents(
    p: ir.Printer, op: Global, type: ir.Attribute, initial_value: ir.Attribute | None
) -> None:
    p.write(op.type.text)
    if isinstance(initial_value, ir.UnitAttr):
        p.write(" = uninitialized")
    elif initial_value is not None:
        text, suffix = str(initial_value), f" : {_contents_type(op.type).text}"
        if not text.endswith(suffix):
            # The custom form has no place for the encoding of the value's type.
            p.use_generic_form()
        p.write(f" = {text.removesuffix(suffix)}")


def verify_get_global(op: GetGlobal, symbols: ir.SymbolTable) -> None:
    target = symbols[op.name_]
    assert isinstance(target, Global)
    if op.result.type is not target.type:
        raise ir.Error(f"@{op.name_} is a {target.type}, not a {op.result.type}")

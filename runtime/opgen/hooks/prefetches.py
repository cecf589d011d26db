"""The two flags of a prefetch, which `affine` and `memref` write alike."""

from __future__ import annotations

from opgen import ir


def _either(p: ir.Parser, if_true: str, if_false: str) -> ir.Attribute:
    if p.peek_keyword() not in (if_true, if_false):
        raise p.expected(f"'{if_true}' or '{if_false}'")
    return ir.BoolAttr(p.keyword() == if_true)


def parse_access(p: ir.Parser) -> ir.Attribute:
    return _either(p, "write", "read")


def print_access(p: ir.Printer, op: ir.Operation, is_write: ir.Attribute) -> None:
    p.write("write" if is_write == ir.BoolAttr(True) else "read")


def parse_cache(p: ir.Parser) -> ir.Attribute:
    return _either(p, "data", "instr")


def print_cache(p: ir.Printer, op: ir.Operation, is_data: ir.Attribute) -> None:
    p.write("data" if is_data == ir.BoolAttr(True) else "instr")

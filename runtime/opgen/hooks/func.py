"""Hand-written parts of the func dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.func.ops import CallIndirect, Constant
from opgen.hooks.calls import need_type
from opgen.hooks.calls import verify_call as verify_call


def verify_constant(op: Constant, symbols: ir.SymbolTable) -> None:
    need_type(symbols, op.value, op.result.type)


def parse_call_attributes(
    p: ir.Parser,
) -> tuple[ir.Attribute | None, ir.Attribute | None]:
    found: dict[str, ir.Attribute] = {}
    kinds = {"arg_attrs": CallIndirect.arg_attrs, "res_attrs": CallIndirect.res_attrs}

    def clause() -> None:
        start, name = p.offset, p.keyword()
        if name not in kinds or name in found:
            raise p.error("expected arg_attrs or res_attrs, each at most once", start)
        p.expect("=")
        found[name] = kinds[name].kind.parse(p)

    if p.peek_keyword() in kinds:
        p.comma_list(clause)
    return found.get("arg_attrs"), found.get("res_attrs")


def print_call_attributes(
    p: ir.Printer,
    op: CallIndirect,
    arg_attrs: ir.Attribute | None,
    res_attrs: ir.Attribute | None,
) -> None:
    pairs = ("arg_attrs", arg_attrs), ("res_attrs", res_attrs)
    p.write(
        ",".join(f" {name} = {value}" for name, value in pairs if value is not None)
    )

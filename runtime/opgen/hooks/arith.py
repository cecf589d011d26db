"""Hand-written parts of the arith dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.arith.values import Constant, Select


def verify_constant(op: Constant) -> None:
    value = op.properties["value"]
    if isinstance(value, ir.StringAttr):
        raise ir.Error(f"the value must be a number or elements, not {value}")
    if isinstance(value, ir.DenseElementsAttr) and not value.is_splat:
        if isinstance(value.type, ir.VectorType) and any(value.type.scalable):
            raise ir.Error("a scalable vector can only repeat one value")


def name_constant(op: Constant) -> Sequence[str | None]:
    value = op.properties["value"]
    if not isinstance(value, ir.IntegerAttr):
        return ("cst",)
    if value.type is ir.i1:
        return ("true" if value.value else "false",)
    return (
        (
            f"c{value.value}"
            if value.type is ir.index
            else f"c{value.value}_{value.type.text}"
        ),
    )


def parse_select_types(p: ir.Parser) -> tuple[ir.Type, ir.Type]:
    first = p.type()
    return (first, p.type()) if p.accept(",") else (ir.i1, first)


def print_select_types(
    p: ir.Printer, op: Select, condition: ir.Type, result: ir.Type
) -> None:
    p.write(result.text if condition is ir.i1 else f"{condition.text}, {result.text}")

"""The ops that compute indices."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.affine.indices import (
    Apply,
    DelinearizeIndex,
    LinearizeIndex,
    Max,
    Min,
)

from .validity import Role, role_of


def verify_apply(op: Apply) -> None:
    # Unlike an access, it may take values that are neither.
    first = op.map_.dimension_count
    for index, value in enumerate(op.operands[first:], first):
        if role_of(value) is Role.DIMENSION:
            raise ir.Error(f"index {index} is a dimension, and cannot be a symbol")


def _results(map: ir.AffineMapAttr, indices: Sequence[ir.IntegerAttr]) -> Sequence[int]:
    numbers, count = [each.value for each in indices], map.dimension_count
    try:
        results = map.evaluate(numbers[:count], numbers[count:])
    except ir.Error as error:
        raise ir.NoAnswer(error.message) from None
    if not all(-(1 << 63) <= each < 1 << 63 for each in results):
        raise ir.NoAnswer("a result does not fit in an index")
    return results


def compute_apply(op: Apply, indices: tuple[ir.IntegerAttr, ...]) -> int:
    return _results(op.map_, indices)[0]


def compute_min(op: Min, indices: tuple[ir.IntegerAttr, ...]) -> int:
    return min(_results(op.map_, indices))


def compute_max(op: Max, indices: tuple[ir.IntegerAttr, ...]) -> int:
    return max(_results(op.map_, indices))


def read_application(
    p: ir.Parser,
) -> tuple[ir.AffineMapAttr, list[ir.Use], list[ir.Use]]:
    """Read `#map(dimensions)[symbols]`."""
    start, map = p.offset, p.attribute()
    if not isinstance(map, ir.AffineMapAttr):
        raise p.error("expected an affine map", start)
    dimensions = p.bracketed("(", p.operand)
    return map, dimensions, p.bracketed("[", p.operand) if p.at("[") else []


def parse_application(p: ir.Parser) -> tuple[ir.Attribute, list[ir.Use]]:
    """Unlike `map-operands`, this takes an operand in either pair of brackets."""
    map, dimensions, symbols = read_application(p)
    return map, dimensions + symbols


def print_application(
    p: ir.Printer, op: ir.Operation, map: ir.Attribute, indices: Sequence[ir.Value]
) -> None:
    assert isinstance(map, ir.AffineMapAttr)
    count = map.dimension_count
    if len(indices) != count + map.symbol_count:
        p.use_generic_form()
    symbols = f"[{p.values(indices[count:])}]" if indices[count:] else ""
    p.write(f"{map}({p.values(indices[:count])}){symbols}")


def parse_digit_types(p: ir.Parser) -> tuple[ir.Type, list[ir.Type]]:
    types = p.types()
    return types[0], types


def print_digit_types(
    p: ir.Printer, op: DelinearizeIndex, whole: ir.Type, digits: Sequence[ir.Type]
) -> None:
    if not digits:
        p.use_generic_form()
    p.write(p.types(op.results))


def verify_linearize_index(op: LinearizeIndex) -> None:
    if op.disjoint not in (ir.UnitAttr(), ir.BoolAttr(True), ir.BoolAttr(False)):
        raise ir.Error(f"disjoint must be a unit or a bool, not {op.disjoint}")


def parse_disjoint(p: ir.Parser) -> ir.Attribute | None:
    return ir.UnitAttr() if p.accept("disjoint") else None


def print_disjoint(p: ir.Printer, op: LinearizeIndex, disjoint: ir.Attribute) -> None:
    if disjoint != ir.BoolAttr(False):
        p.write(" disjoint")


def parse_each_type(p: ir.Parser, digits: list[ir.Use], type: ir.Type) -> list[ir.Type]:
    return [type] * len(digits)


def print_each_type(p: ir.Printer, op: LinearizeIndex, *members: object) -> None:
    """The result's type stands for those of the digits."""

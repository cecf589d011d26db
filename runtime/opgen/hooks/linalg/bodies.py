"""Checks and names what is inside a structured op."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.linalg import Structured
from opgen.dialects.linalg.loops import Index, Yield


def element_of(type: ir.Type) -> ir.Type:
    return type.element if isinstance(type, ir.ShapedType) else type


def part_type(whole: ir.Type) -> ir.Type:
    assert isinstance(whole, ir.ComplexType)
    return whole.element


def verify_body(op: Structured) -> None:
    if not isinstance(op.regions[0].entry.last, Yield):
        raise ir.Error("its body must end in linalg.yield")


def _nest_around(op: ir.Operation) -> Structured:
    parent = op.parent
    if not isinstance(parent, Structured):
        raise ir.Error("must be directly inside a structured op")
    return parent


def verify_yield(op: Yield) -> None:
    wanted = [element_of(each.type) for each in _nest_around(op).outs()]
    given = [value.type for value in op.operands]
    if given != wanted:
        has, needs = (", ".join(map(str, types)) for types in (given, wanted))
        raise ir.Error(f"yields ({has}), but the outputs hold ({needs})")


def verify_index(op: Index) -> None:
    loops = len(_nest_around(op).loop_kinds())
    if op.dim >= loops:
        raise ir.Error(f"dim must be below {loops}, the number of loops, not {op.dim}")


def _names(op: Structured, output: str) -> list[str]:
    count = len(op.ins())
    return ["in"] * count + [output] * (len(op.operands) - count)


def name_in_and_out(op: Structured, region: ir.Region) -> list[str]:
    return _names(op, "out")


def name_in_and_init(op: Structured, region: ir.Region) -> list[str]:
    return _names(op, "init")

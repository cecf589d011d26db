"""The `else` of a choice, which several dialects write alike."""

from __future__ import annotations

from opgen import ir


def parse_else(p: ir.Parser) -> ir.Region:
    """Unlike a region in an optional group, `else {}` has a block."""
    if not p.accept("else"):
        return ir.Region()
    region = p.region()
    if not region.blocks:
        region.append(ir.Block())
    return region


def print_else(p: ir.Printer, op: ir.Operation, region: ir.Region) -> None:
    if region.blocks:
        p.write(" else ")
        last = region.entry.last
        is_own = last is not None and last.name == f"{op.name.partition('.')[0]}.yield"
        p.region(region, implicit_terminator=is_own)

"""Hand-written parts of the cf dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.cf.ops import Branch, Switch


def verify_switch(op: Switch) -> None:
    count = 0 if op.case_values is None else op.case_values.type.element_count
    if count != len(op.caseDestinations):
        raise ir.Error(f"has {count} case values for {len(op.caseDestinations)} blocks")


def _parse_target(p: ir.Parser) -> tuple[ir.Block, list[ir.Use], list[ir.Type]]:
    p.expect(":")
    block = p.successor()
    if not p.accept("("):
        return block, [], []
    operands = p.operands()
    p.expect(":")
    types = p.types()
    p.expect(")")
    p.same_count(operands, types)
    return block, operands, types


def parse_cases(p: ir.Parser, flag_type: ir.Type) -> tuple[
    ir.Block,
    list[ir.Use],
    list[ir.Type],
    ir.Attribute | None,
    list[ir.Block],
    list[list[ir.Use]],
    list[list[ir.Type]],
]:
    if not isinstance(flag_type, ir.IntegerType):
        raise ir.Error(f"the flag must be an integer, not {flag_type}")
    p.expect("default")
    default = _parse_target(p)
    values, targets = [], []
    while p.accept(","):
        values.append(p.number(flag_type))
        targets.append(_parse_target(p))
    dense = (
        ir.DenseElementsAttr(values, ir.VectorType([len(values)], flag_type))
        if values
        else None
    )
    return (
        *default,
        dense,
        [t[0] for t in targets],
        [t[1] for t in targets],
        [t[2] for t in targets],
    )


def _target_text(p: ir.Printer, block: ir.Block, values: Sequence[ir.Value]) -> str:
    return p.successor(block) + (
        f"({p.values(values)} : {p.types(values)})" if values else ""
    )


def print_cases(
    p: ir.Printer,
    op: Switch,
    flag_type: ir.Type,
    default: ir.Block,
    default_operands: Sequence[ir.Value],
    default_types: Sequence[ir.Type],
    case_values: ir.Attribute | None,
    blocks: Sequence[ir.Block],
    operands: Sequence[Sequence[ir.Value]],
    types: Sequence[Sequence[ir.Type]],
) -> None:
    p.write(f"  default: {_target_text(p, default, default_operands)}")
    if case_values is None and not blocks:
        return
    fits = bool(blocks) and len(blocks) == len(operands)
    if not (
        fits
        and isinstance(case_values, ir.DenseElementsAttr)
        and case_values.type is ir.VectorType([len(blocks)], flag_type)
    ):
        p.use_generic_form()
        return
    for value, block, values in zip(case_values.values, blocks, operands, strict=True):
        # Cases are signed, even those of one bit.
        number = -value if flag_type is ir.i1 else value
        p.write(f",{p.newline()}  {number}: {_target_text(p, block, values)}")
    p.write(p.newline())


def is_same_jump(
    a: ir.Block, a_values: Sequence[ir.Value], b: ir.Block, b_values: Sequence[ir.Value]
) -> bool:
    return a is b and tuple(a_values) == tuple(b_values)


def _only_jump(block: ir.Block) -> Branch | None:
    """Return the block's jump, if that is its one op and the only user of its arguments."""
    jump = block.first
    if not isinstance(jump, Branch):
        return None
    users = (user for argument in block.arguments for user in argument.users)
    return jump if all(user is jump for user in users) else None


def is_detour(block: ir.Block) -> bool:
    jump = _only_jump(block)
    # Only the last of a chain counts, so that a ring of jumps is not followed for ever.
    return jump is not None and _only_jump(jump.dest) is None


def block_after(detour: ir.Block) -> ir.Block:
    return detour.successors[0]


def values_after(detour: ir.Block, values: Sequence[ir.Value]) -> Sequence[ir.Value]:
    jump = detour.first
    assert jump is not None
    given: dict[ir.Value, ir.Value] = dict(zip(detour.arguments, values, strict=True))
    return [given.get(value, value) for value in jump.operands]

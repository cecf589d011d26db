"""`vector.mask`, whose text shows its one op inline and without a terminator."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.vector import Maskable
from opgen.dialects.vector.masks import Mask, Yield


def verify_mask(op: Mask) -> None:
    inner, end = op.body.entry.operations[:-1], op.body.entry.last
    if not isinstance(end, Yield) or len(inner) > 1:
        raise ir.Error("the region must hold at most one op, and then vector.yield")
    if len(end.operands) != len(op.results):
        raise ir.Error(f"yields {len(end.operands)} of {len(op.results)} results")
    if not inner:
        return
    masked, types = inner[0], [result.type for result in op.results]
    if not isinstance(masked, Maskable):
        raise ir.Error(f"{masked.name} cannot be masked")
    if end.operands != masked.results or types != [v.type for v in masked.results]:
        raise ir.Error(f"the results must be those of {masked.name}")
    if sum(isinstance(type, ir.VectorType) for type in types) > 1:
        raise ir.Error("at most one result may be a vector")
    # An invalid op has no answer for `mask_type`, and its own error says more.
    masked.verify()
    if op.mask.type is not (wanted := masked.mask_type()):
        raise ir.Error(f"the mask must be {wanted}, not {op.mask.type}")
    if op.passthru is not None:
        if not masked.takes_passthru():
            raise ir.Error(f"{masked.name} takes no passthru")
        if types != [op.passthru.type]:
            raise ir.Error("the passthru must have the type of the only result")


def _terminate(region: ir.Region) -> None:
    block = region.blocks[0] if region.blocks else region.append(ir.Block())
    last = block.last
    if not isinstance(last, Yield):
        end = Yield(last.results if last else ())
        end.detach()
        block.append(end)


def parse_mask(p: ir.Parser, cls: type[Mask]) -> ir.Operation:
    operands = [p.operand()]
    if p.accept(","):
        operands.append(p.operand())
    body = p.region()
    _terminate(body)
    attributes = p.attr_dict()
    p.expect(":")
    types, results = [p.type()], []
    if p.accept("->"):
        results = p.bracketed("(", p.type) if p.at("(") else [p.type()]
    if len(operands) > 1:
        if not results:
            raise ir.Error("a passthru needs a result")
        types.append(results[0])
    return p.create(cls, operands, types, results, {}, attributes, [body])


def print_mask(p: ir.Printer, op: Mask) -> None:
    blocks, results = op.body.blocks, op.results
    inner = blocks[0].operations if len(blocks) == 1 and not op.body.arguments else ()
    if not inner or not _is_implied(inner[0], inner[-1]) or len(inner) > 2:
        p.use_generic_form()
        return
    if op.passthru and not (results and results[0].type is op.passthru.type):
        p.use_generic_form()
        return
    p.write(f" {p.values(op.operands)} {{ ")
    p.inline_op(inner[0])
    p.write(f" }}{p.attr_dict(op)} : {op.mask.type.text}")
    if results:
        types = p.types(results)
        is_bare = len(results) == 1 and not types.startswith("(")
        p.write(f" -> {types}" if is_bare else f" -> ({types})")


def _is_implied(first: ir.Operation, end: ir.Operation) -> bool:
    """Whether reading `first` alone gives a block that ends with `end`."""
    if not isinstance(end, Yield):
        return False
    return first is end or (end.operands == first.results and not end.discardable)


def around(
    cls: type[Mask],
    op: ir.Operation,
    mask: ir.Value | ir.Operation,
    passthru: ir.Value | ir.Operation | None = None,
) -> Mask:
    """Build a mask, move `op` into it, and give the users of `op` the mask's results."""
    made = cls(mask, passthru, result_types=[result.type for result in op.results])
    if op.block is not None:
        made.move_before(op)
    op.replace_all_uses_with(made)
    op.detach()
    made.body.entry.append(op)
    _terminate(made.body)
    return made

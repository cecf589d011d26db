"""Which values may be the dimensions and the symbols of a map."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from opgen import ir


class Role(IntEnum):
    """The most that a value may be. Each symbol is also a dimension."""

    NONE = 0
    DIMENSION = 1
    SYMBOL = 2


# A value has the least role of these others, or the given one if that is less.
_Rule = tuple[Role, Sequence[ir.Value]]
_INVALID: _Rule = Role.NONE, ()
_SYMBOL: _Rule = Role.SYMBOL, ()

_KEEP_DIMENSIONS = {
    "affine.apply",
    "affine.delinearize_index",
    "affine.linearize_index",
}
# The divisors with which each op may trap, so that it cannot move out of a loop.
_TRAPS = {
    "arith.divui": (0,),
    "arith.ceildivui": (0,),
    "arith.remui": (0,),
    "arith.divsi": (0, -1),
    "arith.ceildivsi": (0, -1),
    "arith.floordivsi": (0, -1),
    "arith.remsi": (0, -1),
}


def need_operands(values: Sequence[ir.Value], *maps: ir.Attribute) -> None:
    """Check the dimensions and then the symbols of each map or set in turn."""
    wanted: list[Role] = []
    for map in maps:
        assert isinstance(map, ir.AffineMapAttr | ir.IntegerSetAttr)
        wanted += [Role.DIMENSION] * map.dimension_count
        wanted += [Role.SYMBOL] * map.symbol_count
    if len(values) != len(wanted):
        raise ir.Error(f"has {len(values)} operands for {len(wanted)} variables")
    for index, (value, role) in enumerate(zip(values, wanted, strict=True)):
        if role_of(value) < role:
            raise ir.Error(f"index {index} is not a valid {role.name.lower()}")


def role_of(value: ir.Value) -> Role:
    """Look at each value once in a verification, however long its chain of ops."""
    known: dict[ir.Value, Role] = ir.verifier_memo(Role)
    if value in known:
        return known[value]
    pending: list[tuple[ir.Value, _Rule | None]] = [(value, None)]
    while pending:
        each, rule = pending.pop()
        if rule is not None:
            role = min([rule[0], *[known[other] for other in rule[1]]])
            if role is Role.DIMENSION and rule[1] and not _keeps_dimensions(each):
                role = Role.NONE
            known[each] = role
        elif each not in known:
            # This stands if the value depends on itself, as it can in invalid IR.
            known[each] = Role.NONE
            rule = _rule(each)
            pending.append((each, rule))
            pending += [(other, None) for other in rule[1]]
    return known[value]


def _keeps_dimensions(value: ir.Value) -> bool:
    op = value.defining_op
    return op is not None and op.name in _KEEP_DIMENSIONS


def _owner(value: ir.Value) -> ir.Operation | None:
    return None if value.block is None else value.block.parent


def _is_top_level(value: ir.Value) -> bool:
    owner = _owner(value)
    return owner is None or "function" in owner.traits or owner.name == "builtin.module"


def _rule(value: ir.Value) -> _Rule:
    if value.type is not ir.index:
        return _INVALID
    if _is_top_level(value):
        return _SYMBOL
    op = value.defining_op
    if op is None:
        return (Role.DIMENSION, ()) if _is_counter(value) else _INVALID
    if op.name in ("memref.dim", "tensor.dim"):
        return _size_rule(*op.operands)
    return (Role.SYMBOL, op.operands) if _may_move(op) else _INVALID


def _is_counter(argument: ir.Value) -> bool:
    loop = _owner(argument)
    assert loop is not None
    if loop.name == "affine.for":
        return argument is loop.regions[0].arguments[0]
    return loop.name == "affine.parallel"


def _number(value: ir.Value) -> int | None:
    op = value.defining_op
    if op is None or "constant" not in op.traits:
        return None
    found = op.properties.get("value")
    return found.value if isinstance(found, ir.IntegerAttr) else None


def _may_move(op: ir.Operation) -> bool:
    if op.name in _TRAPS:
        return _number(op.operands[1]) not in (None, *_TRAPS[op.name])
    if op.name in ("affine.for", "affine.if", "affine.parallel", "scf.for"):
        return ir.effects_of(op) == []
    return "pure" in op.traits


def _size_rule(shaped: ir.Value, axis_value: ir.Value) -> _Rule:
    if _is_top_level(shaped):
        return _SYMBOL
    axis, op = _number(axis_value), _maker(shaped)
    sizes = None if op is None else _dynamic_sizes(op)
    if axis is None or op is None or sizes is None:
        return _INVALID
    type = op.results[0].type
    shape = type.shape if isinstance(type, ir.MemRefType) else None
    if shape is None or not 0 <= axis < len(shape):
        return _INVALID
    if shape[axis] is not None:
        return _SYMBOL
    position = shape[:axis].count(None)
    return (Role.SYMBOL, [sizes[position]]) if position < len(sizes) else _INVALID


def _maker(memref: ir.Value) -> ir.Operation | None:
    """Return the op behind any casts of ranked memrefs."""
    known: dict[ir.Value, ir.Operation | None] = ir.verifier_memo(_maker)
    passed = []
    while memref not in known:
        op = memref.defining_op
        if op is None or op.name != "memref.cast":
            known[memref] = op
            break
        known[memref] = None
        passed.append(memref)
        memref = op.operands[0]
        if not isinstance(memref.type, ir.MemRefType) or memref.type.shape is None:
            known[memref] = None
    known.update(dict.fromkeys(passed, known[memref]))
    return known[memref]


def _dynamic_sizes(op: ir.Operation) -> Sequence[ir.Value] | None:
    """Return the operands from the first size on, if the op states its result's sizes."""
    if op.name == "memref.alloc":
        return op.operands
    if op.name == "memref.view":
        return op.operands[2:]
    counts = op.properties.get("operandSegmentSizes")
    if op.name == "memref.subview" and isinstance(counts, ir.DenseArrayAttr):
        return op.operands[1 + int(counts.values[1]) :]
    return None

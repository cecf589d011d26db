"""What the rules of `tosa-fold` ask about constants and concatenations."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from opgen import ir
from opgen.dialects import tosa
from opgen.ir import ods
from opgen.ir.core.constants import constant_attribute


def _splat(x: ir.Value) -> ir.DenseElementsAttr | None:
    op = x.defining_op
    held = constant_attribute(op) if op and "constant" in op.traits else None
    return held if isinstance(held, ir.DenseElementsAttr) and held.is_splat else None


def _repeated(x: ir.Value) -> Any:
    """Return the one number of a constant, or None. Large ones are not unpacked."""
    held = _splat(x)
    return None if held is None else held._stored_values()[0]


def _extremes(type: ir.Type) -> tuple[float, float]:
    if not isinstance(type, ir.IntegerType):
        return -math.inf, math.inf
    least = 0 if type.signedness == "unsigned" else -(1 << type.width) // 2
    return least, least + (1 << type.width) - 1


def repeats(x: ir.Value, n: int) -> bool:
    return bool(_repeated(x) == n)


def is_shifted_one(x: ir.Value, shift: ir.Value) -> bool:
    bits = _repeated(shift)
    return bits is not None and bits >= 0 and repeats(x, 1 << bits)


def is_lowest(x: ir.Value) -> bool:
    held = _splat(x)
    return held is not None and _repeated(x) == _extremes(held.type.element)[0]


def is_same_number(a: ir.Value, b: ir.Value) -> bool:
    return _repeated(a) is not None and _repeated(a) == _repeated(b)


def spans_type(low: float, high: float, type: ir.Type) -> bool:
    return (float(low), float(high)) == _extremes(type)


def flattened(parts: Sequence[ir.Value], axis: int) -> Sequence[ir.Value]:
    found: list[ir.Value] = []
    for part in parts:
        op = part.defining_op
        # Repeating a concatenation that is used twice could double the list at each level.
        is_inner = isinstance(op, tosa.Concat) and op.axis == axis
        is_short = op is not None and len(found) + len(op.operands) <= 64
        found += op.operands if op and is_inner and is_short else [part]
    return found


def part_at(parts: Sequence[ir.Value], axis: int, position: int) -> int:
    sizes = [ods.shape(part.type)[axis] for part in parts]
    if ods.is_known(sizes):
        for index, end in enumerate(accumulate(sizes)):
            if 0 <= position < end:
                return index
    raise ir.NoAnswer("no part is known to hold that position")


def shape_constant(sizes: Sequence[int]) -> ir.Value:
    return tosa.ConstShape.of(ods.known(tuple(sizes))).output


def filled(type: ir.Type, n: int) -> ir.Value:
    if not isinstance(ods.element(type), ir.IntegerType):
        raise ir.NoAnswer("the elements are no plain integers")
    return tosa.Const(values=ir.DenseElementsAttr(n, type)).output

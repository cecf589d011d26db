"""Values of `!tosa.shape`: where they come from, and what the ops on them compute."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from opgen import ir
from opgen.dialects.tosa.types import Shape
from opgen.ir import ods

if TYPE_CHECKING:
    from opgen.dialects.tosa.shape_ops import ConstShape

# Each gives None where TOSA leaves the result undefined.
_UNARY: dict[str, Callable[[int], int | None]] = {
    "tosa.exp2_shape": lambda n: 1 << n if 0 <= n < 63 else None,
    "tosa.log2_ceil_shape": lambda n: (n - 1).bit_length() if n > 0 else None,
    "tosa.log2_floor_shape": lambda n: n.bit_length() - 1 if n > 0 else None,
}
_BINARY: dict[str, Callable[[int, int], int | None]] = {
    "tosa.add_shape": operator.add,
    "tosa.sub_shape": operator.sub,
    "tosa.mul_shape": operator.mul,
    "tosa.div_ceil_shape": lambda a, b: -(-a // b) if a >= 0 and b > 0 else None,
    "tosa.div_floor_shape": lambda a, b: a // b if a >= 0 and b > 0 else None,
    "tosa.mod_shape": lambda a, b: a % b if a >= 0 and b > 0 else None,
    "tosa.max_shape": max,
    "tosa.min_shape": min,
}


def shape_rank(type: ir.Type) -> int:
    return ods.as_instance(type, Shape).rank_


def slice_type(size: ir.Value) -> ir.Type:
    if not ods.is_constant(size):
        raise ir.Error("size is not a constant; give the result's type")
    return Shape(ods.constant(size)[0])


def verify_shape_operands(op: ir.Operation) -> None:
    for operand in op.operands:
        if isinstance(operand.type, Shape):
            source = operand.defining_op
            if source is None or "tosa.gives_shape" not in source.traits:
                raise ir.Error("a shape must come from tosa.const_shape or a shape op")


def of(cls: type[ConstShape], sizes: Sequence[int]) -> ConstShape:
    """Build the shape that holds these numbers."""
    return cls(values=_dense(list(sizes)))


def _dense(sizes: Sequence[int]) -> ir.DenseElementsAttr:
    return ir.DenseElementsAttr(sizes, ir.TensorType([len(sizes)], ir.index))


def _sizes(constant: ir.Attribute) -> list[int]:
    if not isinstance(constant, ir.DenseElementsAttr):
        raise ir.NoAnswer("an operand holds no numbers")
    return [ods.as_int(size) for size in constant.values]


def _result(op: ir.Operation, sizes: Iterable[int | None]) -> ir.Attribute:
    defined = [n for n in sizes if n is not None and -(1 << 63) <= n < 1 << 63]
    if len(defined) != shape_rank(op.results[0].type):
        raise ir.NoAnswer("a size is undefined, or overflows")
    return _dense(defined)


def compute_unary_shape(op: ir.Operation, input: ir.Attribute) -> object:
    return _result(op, map(_UNARY[op.name], _sizes(input)))


def compute_binary_shape(
    op: ir.Operation, input1: ir.Attribute, input2: ir.Attribute
) -> object:
    return _result(op, map(_BINARY[op.name], _sizes(input1), _sizes(input2)))


def compute_concat_shape(op: ir.Operation, input: Sequence[ir.Attribute]) -> object:
    return _result(op, [size for each in input for size in _sizes(each)])


def compute_slice_shape(
    op: ir.Operation, input: ir.Attribute, start: ir.Attribute, size: ir.Attribute
) -> object:
    (first,), (count,) = _sizes(start), _sizes(size)
    return _result(op, _sizes(input)[first : first + count])

"""Element types, broadcasting and constant tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from opgen import ir
from opgen.dialects.quant.types import AnyQuantized, Quantile, Uniform
from opgen.dialects.tosa.types import BlockScaled
from opgen.hooks.literals import literal_shape
from opgen.ir import ods

if TYPE_CHECKING:
    from opgen.dialects.tosa.elementwise import ApplyScale
    from opgen.dialects.tosa.graphs import Const

Sizes = Sequence[int | None]


def has_tosa_width(type: ir.Type) -> bool:
    is_stored = isinstance(type, Uniform | AnyQuantized)
    return is_stored and ods.width(scalar_type(type)) in (4, 8, 16, 32)


def scalar_type(type: ir.Type) -> ir.Type:
    if isinstance(type, Uniform | AnyQuantized):
        storage = type.storage
        if isinstance(storage, Quantile):
            storage = storage.storage
        if type.is_signed:
            return storage
        return ir.IntegerType(ods.width(storage), "unsigned")
    return ir.f32 if isinstance(type, BlockScaled) else type


def shape_of(type: ir.Type) -> Sizes | None:
    return ods.as_instance(type, ir.ShapedType).shape


def _broadcast(shapes: Sequence[Sizes]) -> list[int | None]:
    if len({len(shape) for shape in shapes}) > 1:
        raise ir.Error("the operands differ in rank")
    result: list[int | None] = []
    for sizes in zip(*shapes, strict=True):
        fixed = sorted({size for size in sizes if size is not None and size != 1})
        if len(fixed) > 1:
            raise ir.Error(f"the sizes {fixed[0]} and {fixed[1]} do not broadcast")
        result.append(fixed[0] if fixed else None if None in sizes else 1)
    return result


def broadcast_type(types: Sequence[ir.Type]) -> ir.Type:
    shapes = [shape for shape in map(shape_of, types) if shape is not None]
    if not shapes:
        return types[0]
    if len(shapes) < len(types):
        shapes.append([None] * len(shapes[0]))
    return ir.TensorType(_broadcast(shapes), ir.i1)


def batch_type(a: ir.Type, b: ir.Type) -> ir.Type:
    left, right = shape_of(a), shape_of(b)
    if left is None or right is None:
        return ir.TensorType(None, ir.i1)
    rank = max(len(left), len(right))
    padded = [[*[1] * (rank - len(shape)), *shape[:-2]] for shape in (left, right)]
    return ir.TensorType(_broadcast(padded), ir.i1)


def shapes_agree(first: ir.Type, second: ir.Type) -> bool:
    """Whether the shapes are equal wherever both are known."""
    a, b = shape_of(first), shape_of(second)
    if a is None or b is None:
        return True
    pairs = zip(a, b, strict=False)
    return len(a) == len(b) and all(m is None or n is None or m == n for m, n in pairs)


def verify_apply_scale(op: ApplyScale) -> None:
    """A scalar operand may stand beside vectors or tensors."""
    shaped = [v.type for v in op.operands if isinstance(v.type, ir.ShapedType)]
    result = op.output.type
    if not shaped and isinstance(result, ir.ShapedType):
        raise ir.Error(f"scalars give a scalar, not {result}")
    for each in shaped:
        if type(each) is not type(result) or not shapes_agree(each, result):
            raise ir.Error(f"{each} and {result} differ in shape")


def tensor(
    cls: type[Const],
    values: Any,
    element: ir.Type,
    shape: Sequence[int] | None = None,
) -> Const:
    """Build a tensor from a NumPy array, nested lists, or one number to repeat.

    Without a `shape` it has that of `values`, and a single number has the shape [1].
    The values of a quantized `element` are the stored integers.
    """
    if shape is None:
        shape = literal_shape(values) or [1]
    dense = ir.DenseElementsAttr(values, ir.TensorType(shape, scalar_type(element)))
    return cls(values=dense, result_type=ir.TensorType(shape, element))

"""Gives a constant other data, whichever kind of op holds it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen import ir
from opgen.ir.core import edits
from opgen.ir.verify.verifier import check_alone
from opgen.spv.dialect import create, spirv
from opgen.spv.words import LONGEST

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# The attribute that makes a Rescale read each of these operands as unsigned.
_UNSIGNED_BY = {0: "input_unsigned", 3: "input_unsigned", 4: "output_unsigned"}
# An instruction takes three words besides the elements along one axis.
_MOST_INLINE = LONGEST - 3


def fitted(
    values: ArrayLike, value: ir.Value, is_unsigned: bool
) -> ir.DenseElementsAttr:
    """Unlike a dense constant, a weight neither wraps around nor becomes infinite."""
    import numpy as np

    type = value.type
    assert isinstance(type, ir.ShapedType)
    try:
        with np.errstate(all="ignore"):
            dense = ir.DenseElementsAttr(values, type)
        given = np.asarray(values)
    except (TypeError, ValueError) as error:
        raise ir.Error(f"these values do not fit {type}: {error}") from None
    if given.dtype.kind not in "iuf":
        return dense
    given = np.broadcast_to(given.ravel(), type.element_count or 0)
    kept = dense.to_numpy().ravel()
    if isinstance(type.element, ir.FloatType):
        wrong = np.isfinite(given) & ~np.isfinite(kept)
    elif is_unsigned or _is_read_unsigned(value):
        return dense
    else:
        wrong = (given < 0) != (kept < 0)
    if wrong.any():
        raise ir.Error(f"{given[wrong][0]} does not fit in {type.element}")
    return dense


def _is_read_unsigned(value: ir.Value) -> bool:
    return any(
        isinstance(user, spirv.tosa.Rescale)
        and index in _UNSIGNED_BY
        and getattr(user, _UNSIGNED_BY[index])
        for user, index in value.uses
    )


def set_inline(op: ir.Operation, dense: ir.DenseElementsAttr, spare_id: int) -> None:
    """The op changes its class if it must, so that the caller's handles stay good.

    Data that is too large for a module makes it the GraphConstant `spare_id`.
    """
    new: ir.Operation
    if dense.is_splat and isinstance(op, spirv.ConstantCompositeReplicate):
        from opgen.spv.reading.constants import number

        new = create(type(op), value=number(dense.data, dense.type.element))
    elif max(dense.shape) > _MOST_INLINE:
        new = create(spirv.GraphConstant, graph_constant_id=spare_id)
    else:
        new = create(spirv.Constant, value=dense)
    before = type(op), op.properties
    op.__class__, op.properties = type(new), new.properties
    edits.note_op(op)
    try:
        # Some rules depend on the numbers, such as that a zero point is zero.
        for user in op.results[0].users:
            check_alone(user)
    except ir.Error:
        op.__class__, op.properties = before
        raise

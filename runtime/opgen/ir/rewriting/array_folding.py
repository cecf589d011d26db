"""Folds an op whose spec names a function on NumPy arrays, if NumPy is there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..builtin.attribute import Attribute
from ..builtin.dense import DenseElementsAttr
from ..builtin.types import ShapedType, Type
from ..core.values import Value
from ..support import limits
from ..support.errors import Error


def fold_arrays(
    op: Any, constants: Sequence[Attribute], types: Sequence[Type]
) -> list[Attribute] | None:
    dense = [each for each in constants if isinstance(each, DenseElementsAttr)]
    shaped = [each for each in types if isinstance(each, ShapedType)]
    if op.regions or len(dense) < len(constants) or len(shaped) < len(types):
        return None
    # Neither a splat nor a result may take much more room than the operands do.
    held = sum(each.type.element_count or 0 for each in dense if not each.is_splat)
    counts = (type.element_count or 0 for type in (*shaped, *(x.type for x in dense)))
    if max(counts) > max(held, limits.FOLDED_ELEMENTS):
        return None
    attributes = dict(zip(op.operands, dense, strict=True))

    def array(member: Any) -> Any:
        if isinstance(member, Value):
            return attributes[member].to_numpy()
        return list(map(array, member))

    try:
        import numpy as np

        with np.errstate(all="ignore"):
            return [
                DenseElementsAttr(np.reshape(answer, type._sizes), type)
                for answer, type in zip(op._compute_arrays(array), shaped, strict=True)
            ]
    except (Error, ImportError, TypeError, ValueError, IndexError):
        # Folding is never required, and running the op tells what is wrong.
        return None

"""The type that the builder of `vector.transpose` chooses."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.vector.shapes import Transpose


def transposed_type(op: Transpose) -> ir.Type:
    source, order = op.source.type, op.permutation
    assert isinstance(source, ir.VectorType)
    shape = [source.shape[axis] for axis in order]
    return ir.VectorType(shape, source.element, [source.scalable[a] for a in order])

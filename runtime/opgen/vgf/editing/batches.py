"""Follows the batch through a graph, as the one axis of a tensor that grows with it."""

from __future__ import annotations

from typing import NamedTuple

from opgen import ir
from opgen.passes.inference.history import History
from opgen.spv.dialect import spirv

from ..layers import shapes_of


class Batch(NamedTuple):
    old: int
    new: int

    def check_apart(self, op: ir.Operation, history: History) -> None:
        """Refuse a layer whose types fit, but in which one sample would reach another."""
        for value in filter(history.has_changed, op.operands):
            axis = self._axis(value, history)
            assert axis is not None
            if _works_along(op, axis):
                raise ir.Error(f"it works along axis {axis}, which holds the batch")
        if any(self._axis(result, history) is None for result in op.results):
            raise ir.Error(
                "its result would not have a part for each sample of a batch"
            )

    def _axis(self, value: ir.Value, history: History) -> int | None:
        old, new = shapes_of(history.original(value))[0], shapes_of(value.type)[0]
        if old is None or new is None:
            return None
        changes = [
            (axis, before, after)
            for axis, (before, after) in enumerate(zip(old, new, strict=True))
            if before != after
        ]
        if len(changes) != 1:
            return None
        ((axis, before, after),) = changes
        is_scaled = before and after and before * self.new == after * self.old
        return axis if is_scaled else None


def _works_along(op: ir.Operation, axis: int) -> bool:
    tosa = spirv.tosa
    if isinstance(op, tosa.Tile):
        (given,), (tiled,) = shapes_of(op.input1.type), shapes_of(op.output.type)
        return not (given and tiled and given[axis] == tiled[axis])
    if "stride" in op.properties or isinstance(
        op, tosa.Resize | tosa.FFT2D | tosa.RFFT2D
    ):
        return axis != 0
    return getattr(op, "axis", None) == axis

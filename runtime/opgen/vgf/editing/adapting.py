"""Changes the constants that fix a layer's sizes, where there is only one way to."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import accumulate
from operator import mul

from opgen import ir
from opgen.passes.inference.history import History
from opgen.spv.dialect import create, spirv

from ..weights import Weights
from .batches import Batch

Sizes = tuple[int, ...]


class Adapter:
    """`constants` are the values that depend on no input."""

    def __init__(
        self,
        weights: Weights,
        history: History,
        constants: Collection[ir.Value],
        batch: Batch | None,
    ) -> None:
        self._weights, self._history = weights, history
        self._constants, self._batch = constants, batch

    def adapt(self, op: ir.Operation) -> None:
        tosa = spirv.tosa
        changed = next(filter(self._history.has_changed, op.operands))
        old, new = _sizes(self._history.original(changed)), _sizes(changed.type)
        if not old or not new:
            return
        if isinstance(op, tosa.Reshape):
            shape = _reshaped(old, new, _sizes(op.output.type), self._batch)
            _replace(op, 1, _list(op, shape))
        elif isinstance(op, tosa.Slice):
            if op.start not in self._weights or op.size not in self._weights:
                raise ir.Error("its start and its size must be constants")
            start, size = (self._weights[each].tolist() for each in (op.start, op.size))
            _replace(op, 2, _list(op, _sliced(op, old, new, start, size)))
        elif old[0] == new[0]:
            return
        elif isinstance(op, tosa.MatMul):
            self._repeat(op, range(2), new[0])
        elif isinstance(op, tosa.Gather | tosa.Scatter) or (
            isinstance(op, tosa.Concat) and op.axis != 0
        ):
            self._repeat(op, range(len(op.operands)), new[0])

    def _repeat(self, op: ir.Operation, indices: range, times: int) -> None:
        """These ops do not broadcast, so each sample needs its own copy of a constant."""
        for index in indices:
            value = op.operands[index]
            if value not in self._constants:
                continue
            source = value.defining_op
            if isinstance(source, spirv.tosa.Tile):
                if _sizes(source.input1.type) == (1, *_sizes(value.type)[1:]):
                    value = source.input1
            sizes = _sizes(value.type)
            if sizes[:1] != (1,):
                continue
            if times > 1:
                multiples = _list(op, [times, *[1] * (len(sizes) - 1)])
                with ir.InsertionPoint.before(op, ir.UnknownLocation()):
                    value = spirv.tosa.Tile(value, multiples).output
            _replace(op, index, value)


def _sizes(type: ir.Type) -> Sizes:
    """Return none unless all are known."""
    return type._sizes if isinstance(type, ir.ShapedType) and type.is_static else ()


def _list(user: ir.Operation, numbers: Sequence[int]) -> ir.Value:
    type = spirv.Tensor([len(numbers)], ir.i32)
    op = create(spirv.Constant, (), [type], value=ir.DenseElementsAttr(numbers, type))
    return user._placed().insert(op, before=user).results[0]


def _replace(op: ir.Operation, index: int, value: ir.Value) -> None:
    """Other layers may share the old constant, so it goes only with its last use."""
    pending = [op.operands[index]]
    op.set_operand(index, value)
    while pending:
        old = pending.pop()
        source = old.defining_op
        if source is not None and source.block is not None and not old.has_uses:
            pending += source.operands
            source.erase()


def _reshaped(old: Sizes, new: Sizes, target: Sizes, batch: Batch | None) -> list[int]:
    """Each size that has changed scales the axis of `target` that it lies in."""
    shape = list(target)
    for axis, (before, after) in enumerate(zip(old, new, strict=True)):
        if before == after:
            continue
        if batch is None:
            places = _holders(old, axis, target)
        else:
            # Samples stay whole and in order on any axis that begins where theirs does.
            places = [
                place
                for place, start in enumerate(_starts(target))
                if start == _starts(old)[axis] and target[place] % batch.old == 0
            ][:1]
        if len(places) != 1:
            raise ir.Error(
                f"it reshapes {list(old)} to {list(target)}, which does not tell what "
                f"{list(new)} should become"
            )
        shape[places[0]] = shape[places[0]] * after // before
    return shape


def _starts(sizes: Sizes) -> list[int]:
    """For each axis, the product of the sizes before it."""
    return list(accumulate(sizes[:-1], mul, initial=1))


def _holders(sizes: Sizes, axis: int, target: Sizes) -> list[int]:
    """Return the axes of `target` that hold all of one axis of `sizes`."""
    keeps_first = sizes[0] == target[0]
    if keeps_first and axis == 0:
        return [0]
    start = _starts(sizes)[axis]
    places = [
        place
        for place, begin in enumerate(_starts(target))
        if start % begin == 0 and begin * target[place] % (start * sizes[axis]) == 0
        if place > 0 or not keeps_first
    ]
    # A size of 1 lies at the edge of its neighbours too, but belongs to its like.
    return [place for place in places if target[place] == sizes[axis]] or places


def _sliced(
    op: ir.Operation, old: Sizes, new: Sizes, start: list[int], size: list[int]
) -> list[int]:
    found = list(size)
    for axis, (before, after) in enumerate(zip(old, new, strict=True)):
        if before == after:
            continue
        left = before - size[axis]
        if start[axis] or left and not _is_skipped(op.results[0], axis, left):
            raise ir.Error(
                f"it takes {size[axis]} of the {before} elements along axis {axis}, "
                f"which does not tell how many to take of {after}"
            )
        found[axis] = after - left
    return found


def _is_skipped(value: ir.Value, axis: int, count: int) -> bool:
    """TOSA's windows must fit exactly, so exporters slice off what a stride would skip."""
    strides = [getattr(user, "stride", ()) for user in value.users]
    return all(0 < axis <= len(each) and count < each[axis - 1] for each in strides)

"""Hand-written parts of the tensor dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.tensor.parts import (
    ExtractSlice,
    Gather,
    InsertSlice,
    ParallelInsertSlice,
    Scatter,
)
from opgen.dialects.tensor.shapes import CollapseShape, ExpandShape
from opgen.hooks.shapes import need_groups, need_sizes, need_slice, sizes_of, sizes_text


def verify_extract_slice(op: ExtractSlice) -> None:
    need_slice("result", op.result, op.static_sizes)


def verify_insertion(op: InsertSlice | ParallelInsertSlice) -> None:
    need_slice("source", op.source, op.static_sizes)


def verify_collapse_shape(op: CollapseShape) -> None:
    need_groups(op.src, op.reassociation, op.result)


def verify_expand_shape(op: ExpandShape) -> None:
    need_sizes(op.result, op.static_output_shape)
    need_groups(op.result, op.reassociation, op.src)


def verify_gather(op: Gather) -> None:
    _need_slices(op.result, op.source, op.indices, op.gather_dims)


def verify_scatter(op: Scatter) -> None:
    _need_slices(op.source, op.dest, op.indices, op.scatter_dims)


def _need_slices(
    slices: ir.Value, whole: ir.Value, indices: ir.Value, axes: Sequence[int]
) -> None:
    """The axes that the coordinates choose from all have size 1, or are all left out."""
    batch, sizes = sizes_of(indices)[:-1], list(enumerate(sizes_of(whole)))
    kept = (*batch, *[1 if axis in axes else size for axis, size in sizes])
    dropped = (*batch, *[size for axis, size in sizes if axis not in axes])
    if sizes_of(slices) not in (kept, dropped):
        raise ir.Error(
            f"the slices must have the sizes {sizes_text(kept)} or "
            f"{sizes_text(dropped)}, but are {slices.type}"
        )

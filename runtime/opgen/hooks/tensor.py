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
from opgen.dialects.tensor.values import FromElements
from opgen.hooks.shapes import (
    Sizes,
    collapsed,
    need_groups,
    need_sizes,
    need_slice,
    sizes_of,
    sizes_text,
)


def _resized(value: ir.Value, sizes: Sizes) -> ir.Type:
    assert isinstance(value.type, ir.TensorType)
    return ir.TensorType(sizes, value.type.element, value.type.encoding)


def infer_from_elements(op: FromElements) -> ir.Type:
    if not op.elements:
        raise ir.Error("without elements, it needs a result_type")
    return ir.TensorType([len(op.elements)], op.elements[0].type)


def infer_extract_slice(op: ExtractSlice) -> ir.Type:
    return _resized(op.source, op.static_sizes)


def verify_extract_slice(op: ExtractSlice) -> None:
    need_slice("result", op.result, op.static_sizes)


def verify_insertion(op: InsertSlice | ParallelInsertSlice) -> None:
    need_slice("source", op.source, op.static_sizes)


def infer_collapse_shape(op: CollapseShape) -> ir.Type:
    return _resized(op.src, collapsed(sizes_of(op.src), op.reassociation))


def verify_collapse_shape(op: CollapseShape) -> None:
    need_groups(op.src, op.reassociation, op.result)


def verify_expand_shape(op: ExpandShape) -> None:
    need_sizes(op.result, op.static_output_shape)
    need_groups(op.result, op.reassociation, op.src)


def infer_gather(op: Gather) -> ir.Type:
    kept, _ = _slice_shapes(op.source, op.indices, op.gather_dims)
    return _resized(op.source, kept)


def verify_gather(op: Gather) -> None:
    _need_slices(op.result, _slice_shapes(op.source, op.indices, op.gather_dims))


def infer_scatter(op: Scatter) -> ir.Type:
    return op.dest.type


def verify_scatter(op: Scatter) -> None:
    _need_slices(op.source, _slice_shapes(op.dest, op.indices, op.scatter_dims))


def _slice_shapes(
    whole: ir.Value, indices: ir.Value, axes: Sequence[int]
) -> tuple[Sizes, Sizes]:
    """The axes that the coordinates choose from all have size 1, or are all left out."""
    batch, sizes = sizes_of(indices)[:-1], list(enumerate(sizes_of(whole)))
    return (
        (*batch, *[1 if axis in axes else size for axis, size in sizes]),
        (*batch, *[size for axis, size in sizes if axis not in axes]),
    )


def _need_slices(slices: ir.Value, shapes: Sequence[Sizes]) -> None:
    if sizes_of(slices) not in shapes:
        wanted = " or ".join(map(sizes_text, shapes))
        raise ir.Error(
            f"the slices must have the sizes {wanted}, but are {slices.type}"
        )

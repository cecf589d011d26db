"""The strides and the offset that each view has, for inferring and checking its type."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.memref.metadata import ExtractStridedMetadata
from opgen.dialects.memref.views import (
    Cast,
    CollapseShape,
    ExpandShape,
    MemorySpaceCast,
    ReinterpretCast,
    SubView,
    Transpose,
)
from opgen.hooks.memref.layouts import as_memref, is_row_major, strides_of
from opgen.hooks.shapes import (
    Groups,
    Sizes,
    collapsed,
    is_reduction,
    need_groups,
    need_sizes,
    sizes_of,
)


def _times(a: int | None, b: int | None) -> int | None:
    if a == 0 or b == 0:
        return 0
    return None if a is None or b is None else a * b


def _may_equal(a: int | None, b: int | None) -> bool:
    return a is None or b is None or a == b


def _view(
    source: ir.Value, sizes: Sizes, layout: ir.StridedLayoutAttr | None = None
) -> ir.MemRefType:
    type = as_memref(source.type)
    return ir.MemRefType(sizes, type.element, layout, type.memory_space)


def _unlike(result: ir.Value, wanted: ir.Type, leeway: str = "") -> ir.Error:
    return ir.Error(f"the result must be {wanted}{leeway}, but is {result.type}")


def _need_layout_of(result: ir.Value, wanted: ir.MemRefType) -> None:
    """Accept any spelling of the same strides and offset."""
    if result.type is not wanted:
        if _view(result, sizes_of(result), strides_of(result.type)) is not wanted:
            raise _unlike(result, wanted, " or have an equal layout")


def verify_cast(op: Cast) -> None:
    source, dest = as_memref(op.source.type), as_memref(op.dest.type)
    if source.shape is None or dest.shape is None or source.layout == dest.layout:
        return
    old, new = strides_of(source), strides_of(dest)
    axes = zip(source.shape, dest.shape, old.strides, new.strides, strict=True)
    # Nothing steps along an axis of size 1, so its stride is free.
    if not _may_equal(old.offset, new.offset) or not all(
        m == 1 or n == 1 or _may_equal(a, b) for m, n, a, b in axes
    ):
        raise ir.Error(f"the layouts {old} and {new} must agree where both are known")


def verify_memory_space_cast(op: MemorySpaceCast) -> None:
    source, dest = as_memref(op.source.type), as_memref(op.dest.type)
    if source.shape != dest.shape or source.layout != dest.layout:
        raise ir.Error(f"{source} and {dest} may differ only in their memory space")


def infer_subview(op: SubView) -> ir.MemRefType:
    whole = strides_of(op.source.type)
    offset = whole.offset
    for step in map(_times, op.static_offsets, whole.strides):
        offset = None if offset is None or step is None else offset + step
    strides = map(_times, op.static_strides, whole.strides)
    return _view(op.source, op.static_sizes, ir.StridedLayoutAttr(strides, offset))


def verify_subview(op: SubView) -> None:
    full, result = infer_subview(op), op.result
    if result.type is full:
        return
    wanted, found, sizes = strides_of(full), strides_of(result.type), op.static_sizes
    axes = zip(sizes, wanted.strides, strict=True)
    kept = list(zip(sizes_of(result), found.strides, strict=True))
    if found.offset != wanted.offset or not is_reduction(axes, sizes, kept):
        raise _unlike(result, full, ", perhaps without some axes of size 1")
    # Where no outer stride tells such axes apart, MLIR keeps the first that fit.
    if {*wanted.strides[:-1], *found.strides[:-1]} == {None}:
        rest = zip(sizes, wanted.strides, strict=True)
        if any(next(a for a in rest if a[0] == axis[0]) != axis for axis in kept):
            raise _unlike(result, full, ", perhaps without its last axes of size 1")


def infer_reinterpret_cast(op: ReinterpretCast) -> ir.MemRefType:
    layout = ir.StridedLayoutAttr(op.static_strides, op.static_offsets[0])
    return _view(op.source, op.static_sizes, layout)


def verify_reinterpret_cast(op: ReinterpretCast) -> None:
    _need_layout_of(op.result, infer_reinterpret_cast(op))


def infer_transpose(op: Transpose) -> ir.MemRefType:
    sizes, layout = sizes_of(op.in_), strides_of(op.in_.type)
    map = op.permutation
    order = [axis for axis in map.positions if axis is not None]
    if len(map.results) != len(sizes) or sorted(order) != list(range(len(sizes))):
        raise ir.Error(f"{map.spelling} must name each axis once")
    strides = [layout.strides[axis] for axis in order]
    permuted = [sizes[axis] for axis in order]
    return _view(op.in_, permuted, ir.StridedLayoutAttr(strides, layout.offset))


def verify_transpose(op: Transpose) -> None:
    wanted = infer_transpose(op)
    _need_layout_of(op.result, wanted)
    # MLIR takes `strided<[1]>` as canonical, and so as unlike the default layout.
    if is_row_major(wanted) and op.result.type is not wanted:
        raise _unlike(op.result, wanted)


def _merged(sizes: Sizes, groups: Groups) -> Sizes:
    if not groups and None in sizes:
        raise ir.Error("without groups, a memref cannot have a dynamic size")
    return collapsed(sizes, groups)


def infer_expand_shape(op: ExpandShape) -> ir.MemRefType:
    sizes, groups = op.static_output_shape, op.reassociation
    if len(_merged(sizes, groups)) != len(sizes_of(op.src)):
        raise ir.Error(f"each axis of {op.src.type} needs one group")
    if is_row_major(op.src.type):
        return _view(op.src, sizes)
    layout = strides_of(op.src.type)
    strides: list[int | None] = [1] * len(sizes)
    for group, stride in zip(groups, layout.strides, strict=True):
        for axis in reversed(group):
            strides[axis], stride = stride, _times(stride, sizes[axis])
    return _view(op.src, sizes, ir.StridedLayoutAttr(strides, layout.offset))


def verify_expand_shape(op: ExpandShape) -> None:
    need_sizes(op.result, op.static_output_shape)
    need_groups(op.result, op.reassociation, op.src)
    if op.result.type is not (wanted := infer_expand_shape(op)):
        raise _unlike(op.result, wanted)


def infer_collapse_shape(op: CollapseShape) -> ir.MemRefType:
    sizes, groups = sizes_of(op.src), op.reassociation
    merged = _merged(sizes, groups)
    if is_row_major(op.src.type):
        return _view(op.src, merged)
    layout = strides_of(op.src.type)
    strides = [_group_stride(group, sizes, layout.strides) for group in groups]
    return _view(op.src, merged, ir.StridedLayoutAttr(strides, layout.offset))


def _group_stride(group: Sequence[int], sizes: Sizes, strides: Sizes) -> int | None:
    """Return the stride of the last axis whose size is not 1, if that axis is known."""
    last = next((axis for axis in reversed(group) if sizes[axis] != 1), group[0])
    stride = None if sizes[last] is None and last != group[0] else strides[last]
    span = stride
    for axis in reversed(group[:-1]):
        span = _times(span, sizes[axis + 1])
        if sizes[axis] != 1 and not _may_equal(span, strides[axis]):
            raise ir.Error(
                f"the axes {list(group)} are not contiguous: "
                f"axis {axis} has the stride {strides[axis]}, not {span}"
            )
    return stride


def verify_collapse_shape(op: CollapseShape) -> None:
    if op.result.type is not (wanted := infer_collapse_shape(op)):
        raise _unlike(op.result, wanted)


def name_metadata(op: ExtractStridedMetadata) -> Sequence[str | None]:
    names: list[str | None] = ["base_buffer", "offset"]
    if op.sizes:
        # A result without a name joins the group of the one before it.
        rest = [None] * (len(op.sizes) - 1)
        names += ["sizes", *rest, "strides", *rest]
    return names


def parse_bare_map(p: ir.Parser) -> ir.Attribute:
    return p.affine_map()


def print_bare_map(p: ir.Printer, op: Transpose, permutation: ir.Attribute) -> None:
    p.write(op.permutation.spelling.removeprefix("affine_map<").removesuffix(">"))

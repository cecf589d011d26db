"""How slices and groups of axes relate two shapes, for tensors and memrefs alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from opgen import ir

# None is a dynamic size.
Sizes = Sequence[int | None]
Groups = Sequence[Sequence[int]]
Axis = TypeVar("Axis")


def sizes_of(value: ir.Value) -> tuple[int | None, ...]:
    """Return the shape of a value that its op's constraints have found to be ranked."""
    type = value.type
    assert isinstance(type, ir.ShapedType) and type.shape is not None
    return type.shape


def sizes_text(sizes: Sizes) -> str:
    return f"[{', '.join('?' if size is None else str(size) for size in sizes)}]"


def is_reduction(full: Iterable[Axis], sizes: Sizes, reduced: Sequence[Axis]) -> bool:
    """Whether `reduced` is `full` without some of the axes whose size is 1."""
    kept = 0
    for axis, size in zip(full, sizes, strict=True):
        if kept < len(reduced) and reduced[kept] == axis:
            kept += 1
        elif size != 1:
            return False
    return kept == len(reduced)


def need_slice(what: str, value: ir.Value, sizes: Sizes) -> None:
    shape = sizes_of(value)
    if shape != sizes and not is_reduction(sizes, sizes, shape):
        raise ir.Error(
            f"the {what} must have the sizes {sizes_text(sizes)}, "
            f"perhaps without some that are 1, but is {value.type}"
        )


def collapsed(sizes: Sizes, groups: Groups) -> tuple[int | None, ...]:
    """Return a size for each group of axes. Without any, one element is left."""
    if not groups:
        if _product(sizes) not in (1, None):
            raise ir.Error(f"without groups, {sizes_text(sizes)} can only hold 1s")
        return ()
    axes = [axis for group in groups for axis in group]
    if axes != list(range(len(sizes))) or not all(groups):
        raise ir.Error(
            f"the groups {[list(group) for group in groups]} must list the axes of "
            f"{sizes_text(sizes)} in order, with at least one in each"
        )
    return tuple([_product([sizes[axis] for axis in group]) for group in groups])


def _product(sizes: Sizes) -> int | None:
    total = 1
    for size in sizes:
        if size is None:
            return None
        total *= size
    return total


def need_groups(expanded: ir.Value, groups: Groups, merged: ir.Value) -> None:
    sizes = collapsed(sizes_of(expanded), groups)
    if sizes != sizes_of(merged):
        raise ir.Error(
            f"the groups of {expanded.type} have the sizes {sizes_text(sizes)}, "
            f"unlike {merged.type}"
        )


def need_sizes(result: ir.Value, sizes: Sizes) -> None:
    """Unlike in a pattern, a dynamic size is met only by a dynamic one."""
    if sizes_of(result) != sizes:
        raise ir.Error(
            f"the result must have the sizes {sizes_text(sizes)}, but is {result.type}"
        )

"""Holds the arrays that a user gives against the types that a graph takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike

import numpy as np

from opgen import ir
from opgen.ir.core.layout import counted
from opgen.ir.exact.encoding import element_of

from .storage import Array, dtype_of, extremes, fits, held_as, stored


def checked_inputs(
    given: Sequence[object], wanted: Sequence[tuple[str, ir.Type]]
) -> list[Array]:
    if len(given) != len(wanted):
        listed = "; ".join(f"'{name}' {_description(type)}" for name, type in wanted)
        takes = f"the model takes {counted(len(wanted), 'input')}, not {len(given)}"
        raise ir.Error(f"{takes}: {listed}" if listed else takes)
    return [
        checked(x, f"input '{name}'", t)
        for x, (name, t) in zip(given, wanted, strict=True)
    ]


def _description(type: ir.Type) -> str:
    shape = type.shape if isinstance(type, ir.ShapedType) else ()
    sizes = ", ".join("?" if size is None else str(size) for size in shape or ())
    of_shape = "of any shape" if shape is None else f"of shape [{sizes}]"
    return f"{of_shape} and type {dtype_of(type)} ({element_of(type)})"


def checked(given: object, what: str, type: ir.Type) -> Array:
    """Any float is rounded for a float, and any integer serves if it fits."""
    if isinstance(given, str | PathLike | Mapping):
        kind = given.__class__.__name__
        raise ir.Error(f"{what} must be an array {_description(type)}, not a {kind}")
    try:
        array = np.asarray(given)
    except ValueError:
        raise ir.Error(f"{what} must be an array {_description(type)}") from None
    dtype, own = dtype_of(type), array.dtype.newbyteorder("=")
    shape = type.shape if isinstance(type, ir.ShapedType) else ()
    # SPIR-V spells rank 0 as one element.
    if {shape, array.shape} == {(), (1,)}:
        array = array.reshape((1,) if shape else ())
    has_shape = shape is None or (
        len(shape) == array.ndim
        and all(size in (None, n) for size, n in zip(shape, array.shape, strict=True))
    )
    if own.kind in "iu" and dtype.kind in "iu":
        # A signless element takes either reading of its bits.
        is_bits = own.kind == "u" and 8 * own.itemsize == getattr(
            held_as(type), "width", 0
        )
        has_type = is_bits or fits(array, type)
    else:
        has_type = own.kind == dtype.kind
    if not (has_shape and has_type):
        found = f"is of shape {list(array.shape)} and type {own}"
        if has_shape and own.kind in "iu" and dtype.kind in "iu":
            low, high = extremes(array)
            found = f"has values from {low} to {high}"
        raise ir.Error(f"{what} must be {_description(type)}, but {found}")
    with np.errstate(all="ignore"):
        return stored(array, type)

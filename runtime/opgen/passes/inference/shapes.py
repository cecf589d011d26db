"""The types that lie between two others."""

from __future__ import annotations

from ...ir.builtin.types import Shape, ShapedType, Type
from ...ir.rewriting.casts import are_compatible
from ...ir.support.errors import Error


def with_shape(type: ShapedType, shape: Shape | None) -> Type | None:
    """Return None if this kind of type cannot have the shape."""
    if shape == type.shape:
        return type
    if shape is not None and None in shape and not type._mixes_sizes:
        shape = (None,) * len(shape)
    parameters = {name: getattr(type, name) for name in type._parameters}
    try:
        return type.__class__(**parameters | {"shape": shape})
    except Error:
        return None


def common(first: Type, second: Type) -> Type | None:
    """Return the most exact type that describes the values of both."""
    if first is second:
        return first
    if not isinstance(first, ShapedType) or not isinstance(second, ShapedType):
        return None
    shape = None
    if first.shape is not None and second.shape is not None:
        if first.rank == second.rank:
            pairs = zip(first.shape, second.shape, strict=True)
            shape = tuple([a if a == b else None for a, b in pairs])
    found = with_shape(first, shape)
    return found if found is not None and are_compatible(found, second) else None


def informed(new: Type, old: Type, loosen: bool) -> Type:
    """Return `new` with what only `old` says: sizes, and an encoding or the like."""
    if new is old or not isinstance(new, ShapedType) or not isinstance(old, type(new)):
        return new
    reshaped = with_shape(old, new.shape)
    if old.element is not new.element:
        return new
    if reshaped is not None and not are_compatible(reshaped, old):
        # A layout suits only the sizes that it was made for.
        return new if getattr(old, "layout", None) else reshaped
    if loosen or old.shape is None:
        return reshaped or new
    if new.shape is None:
        return old
    if new.rank != old.rank:
        return new
    pairs = zip(new.shape, old.shape, strict=True)
    return with_shape(old, tuple([b if a is None else a for a, b in pairs])) or new

"""The functions that a spec's expressions may call. Unknown sizes spread through all."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ...builtin.attributes import FloatAttr, IntegerAttr
from ...builtin.dense import DenseElementsAttr
from ...builtin.types import (
    ComplexType,
    FunctionType,
    IntegerType,
    ShapedType,
    Type,
    VectorType,
)
from ...core.constants import constant_attribute, is_list_type, is_value_of
from ...core.values import OpResult, Value
from ...support import limits
from ...support.errors import Error
from ...support.strings import shorten
from ...support.unknown import UNKNOWN, UNKNOWN_SIZES
from .matching import Sizes, instance, show, type_in, unmet
from .scalable import Scalable, has_scalable, sizes_in

T = TypeVar("T")

# A condition that is not known to hold or to fail.
MAYBE: Any = UNKNOWN


def _is_unknown(values: Sequence[object]) -> bool:
    if values is UNKNOWN_SIZES:
        return True
    for value in values:
        if value is UNKNOWN:
            return True
    return False


def negate(condition: object) -> bool:
    return condition is UNKNOWN or not condition


def verdict(may_hold: object, may_fail: object) -> bool:
    return MAYBE if may_hold and may_fail else bool(may_hold)


def _divisor(bottom: int) -> int:
    if bottom is not UNKNOWN and not bottom:
        raise Error("an expression divides by zero")
    return bottom


def divide(
    top: int,
    bottom: int,
    what: str = "a size",
    names: str = "",
    values: Sequence[object] = (),
) -> int:
    """Divide exactly. An error shows the `values` behind it, by their spaced `names`."""
    if bottom:
        rest = top % bottom
        if not rest or rest is UNKNOWN:
            return top // bottom
        problem = f"{what} is not whole: {top} is not a multiple of {bottom}"
    else:
        problem = "an expression divides by zero"
    raise unmet(problem, **dict(zip(names.split(), values, strict=True)))


def floor_div(top: int, bottom: int) -> int:
    return top // _divisor(bottom)


def ceil_div(top: int, bottom: int) -> int:
    return -(-top // _divisor(bottom))


def remainder(top: int, bottom: int) -> int:
    return top % _divisor(bottom)


def shift_left(value: int, count: int) -> int:
    if value is UNKNOWN or count is UNKNOWN:
        return UNKNOWN
    if not 0 <= count <= 4096:
        raise Error(f"an expression shifts by {count} bits")
    return value << count


def length(values: Sequence[object]) -> int:
    return UNKNOWN if values is UNKNOWN_SIZES else len(values)


def item(values: Sequence[T], index: int) -> T:
    if index is UNKNOWN or values is UNKNOWN_SIZES:
        unknown: T = MAYBE
        return unknown
    if not -len(values) <= index < len(values):
        raise Error(f"{show(values)} has no element {index}")
    return values[index]


def listed(values: Iterable[T], *sources: Sequence[object]) -> tuple[T, ...]:
    """Collect a comprehension, whose length is unknown if that of a source is."""
    unknown: Any = UNKNOWN_SIZES
    return unknown if any(s is UNKNOWN_SIZES for s in sources) else tuple(values)


def span(*bounds: int) -> Sizes:
    """Python's range."""
    if _is_unknown(bounds) or has_scalable(bounds):
        return UNKNOWN_SIZES
    if bounds[2:] == (0,) or range(*bounds)[limits.READ_ELEMENTS :]:
        raise Error(f"an expression cannot list range{bounds}")
    return tuple(range(*bounds))


def _some(values: Sizes) -> Sizes:
    if not values:
        raise Error("an expression takes the extreme of an empty list")
    return values


def minimum(values: Sizes) -> int:
    for value in values:
        if type(value) is not int:
            return _minimum_of_any(values)
    return min(values) if values else _minimum_of_any(values)


def _minimum_of_any(values: Sizes) -> int:
    if _is_unknown(values):
        return UNKNOWN
    least = min(_some(values))
    if type(least) is Scalable and not all(type(n) is Scalable for n in values):
        return UNKNOWN
    return least


def maximum(values: Sizes) -> int:
    most = None
    for value in values:
        if value is UNKNOWN:
            return UNKNOWN
        if type(value) is Scalable and (most is None or value > most):
            most = value
    if values is UNKNOWN_SIZES:
        return UNKNOWN
    found = max(_some(values))
    if most is None:
        return found
    # A scalable size may outgrow a fixed one.
    return most if most >= found else UNKNOWN


def total(values: Sizes) -> int:
    return UNKNOWN if _is_unknown(values) else sum(values)


def product(values: Sizes) -> int:
    return UNKNOWN if _is_unknown(values) else math.prod(values)


def is_known(value: object) -> bool:
    """None is an absent attribute that is neither a number nor a list of them."""
    return value is not None and has_no_unknown(value)


def has_no_unknown(value: object) -> bool:
    if value is UNKNOWN or value is UNKNOWN_SIZES:
        return False
    if isinstance(value, tuple):
        for each in value:
            if type(each) is not int and not has_no_unknown(each):
                return False
    return True


def is_permutation(order: Sequence[int]) -> bool:
    return sorted(order) == list(range(len(order))) if is_known(order) else MAYBE


def is_power_of_two(value: int) -> bool:
    if isinstance(value, Scalable):
        value = int(value)
    return MAYBE if value is UNKNOWN else value > 0 and not value & value - 1


def next_power_of_two(value: int) -> int:
    if value is UNKNOWN or isinstance(value, Scalable):
        return UNKNOWN
    return 1 << max(value - 1, 0).bit_length()


def is_nan(value: float) -> bool:
    return isinstance(value, float) and math.isnan(value)


def broadcast(*shapes: Sizes) -> Sizes:
    """Combine shapes of one rank, in which a size of 1 gives way."""
    result = shapes[0]
    for shape in shapes[1:]:
        if shape is result:
            continue
        if result is UNKNOWN_SIZES or shape is UNKNOWN_SIZES:
            return UNKNOWN_SIZES
        if len(shape) != len(result):
            raise Error(f"the shapes {show(result)} and {show(shape)} differ in rank")
        sizes = []
        for a, b in zip(result, shape, strict=True):
            if a is UNKNOWN or b is UNKNOWN:
                sizes.append(UNKNOWN)
            elif a == b or a == 1 or b == 1:
                sizes.append(b if a == 1 else a)
            else:
                raise Error(
                    f"the shapes {show(result)} and {show(shape)} do not broadcast"
                )
        result = tuple(sizes)
    return result


def _axis(shape: Sizes, axis: int) -> int:
    if not 0 <= axis < len(shape):
        raise Error(f"the shape {show(shape)} has no axis {axis}")
    return axis


def concat(shapes: Sequence[Sizes], axis: int) -> Sizes:
    """Join shapes along `axis`; they must agree on the others."""
    if not shapes or axis is UNKNOWN or any(s is UNKNOWN_SIZES for s in shapes):
        return UNKNOWN_SIZES
    result = list(shapes[0])
    for shape in shapes:
        _axis(shape, axis)
    for shape in shapes[1:]:
        if replace(shape, axis, 0) != replace(tuple(result), axis, 0):
            raise Error(
                f"the shapes {show(result)} and {show(shape)} differ off axis {axis}"
            )
        joined = result[axis] + shape[axis]
        result = [b if a is UNKNOWN else a for a, b in zip(result, shape, strict=True)]
        result[axis] = joined
    return tuple(result)


def permute(shape: Sizes, order: Sizes) -> Sizes:
    if shape is UNKNOWN_SIZES or _is_unknown(order):
        return UNKNOWN_SIZES
    if sorted(order) != list(range(len(shape))):
        raise Error(f"{show(order)} does not name each axis of {show(shape)} once")
    return tuple([shape[axis] for axis in order])


def replace(shape: Sizes, axis: int, size: int) -> Sizes:
    if shape is UNKNOWN_SIZES or axis is UNKNOWN:
        return UNKNOWN_SIZES
    return (*shape[: _axis(shape, axis)], size, *shape[axis + 1 :])


def remove(shape: Sizes, axis: int) -> Sizes:
    if shape is UNKNOWN_SIZES or axis is UNKNOWN:
        return UNKNOWN_SIZES
    return shape[: _axis(shape, axis)] + shape[axis + 1 :]


def shape(type: Type) -> Sizes:
    """Like `sizes_in`, but with a scalable size as its plain number."""
    return type._sizes if isinstance(type, ShapedType) else ()


def rank(type: Type) -> int:
    return length(shape(type))


def is_integer(type: Type, signedness: str) -> bool:
    return isinstance(type, IntegerType) and type.signedness == signedness


def is_static(type: Type) -> bool:
    return not isinstance(type, ShapedType) or type.is_static


def is_scalable(type: Type) -> bool:
    return isinstance(type, VectorType) and any(type.scalable)


def same_shape(a: Type, b: Type) -> bool:
    """Whether the two differ in their element type at most."""
    if isinstance(a, ShapedType) and isinstance(b, ShapedType):
        rest = [name for name in a._parameters if name != "element"]
        return type(a) is type(b) and all(getattr(a, n) == getattr(b, n) for n in rest)
    return not isinstance(a, ShapedType) and not isinstance(b, ShapedType)


def element(type: Type) -> Type:
    """The element type of a shaped type, or else the type itself."""
    return type.element if isinstance(type, ShapedType) else type


def with_element(type: Type, element: Type) -> Type:
    return type.with_element(element) if isinstance(type, ShapedType) else element


def width(type: Type) -> int:
    """The bits in one element, or in the type that is its `storage`."""
    scalar = element(type)
    if isinstance(storage := getattr(scalar, "storage", None), Type):
        return width(storage)
    if isinstance(scalar, ComplexType):
        return 2 * scalar.element.width
    bits = getattr(scalar, "width", None)
    if not isinstance(bits, int):
        raise Error(f"{shorten(scalar)} has no width")
    return bits


def types(values: Iterable[Value]) -> tuple[Type, ...]:
    return tuple([value.type for value in values]) if values else ()


def shapes(values: Iterable[Value]) -> tuple[Sizes, ...]:
    return tuple([shape(value.type) for value in values])


def sizes_in_each(values: Iterable[Value]) -> tuple[Sizes, ...]:
    return tuple([sizes_in(value.type) for value in values])


def inputs(type: Type) -> tuple[Type, ...]:
    return instance("the type", type, FunctionType).inputs


def outputs(type: Type) -> tuple[Type, ...]:
    return instance("the type", type, FunctionType).results


def member(type: Type, indices: Sizes) -> Type:
    """Step into a type's `element`, or its list of member types, per index."""
    for index in indices:
        if isinstance(type, ShapedType):
            # MLIR takes no element out of a shape that is not known.
            count, members = type.element_count or 0, None
        elif "element" in type._parameters:
            count, members = getattr(type, "count", UNKNOWN), None
        else:
            members = getattr(type, type._parameters[0]) if type._parameters else None
            is_list = isinstance(members, tuple) and all(
                isinstance(m, Type) for m in members
            )
            if not is_list or isinstance(type, FunctionType):
                raise Error(f"{shorten(type)} has no members")
            assert isinstance(members, tuple)
            count = len(members)
        if index < 0 or not index < count:
            raise Error(f"{shorten(type)} has no member {index}")
        type = vars(type)["element"] if members is None else members[index]
    return type


def _stored(value: Value) -> tuple[Any, ...] | None:
    """The elements of an inline constant, or the one that it repeats."""
    if type(value) is not OpResult or "constant" not in value.owner.traits:
        return None
    attribute = constant_attribute(value.owner)
    if isinstance(attribute, (IntegerAttr, FloatAttr)):
        return (attribute.value,)
    if isinstance(attribute, DenseElementsAttr):
        fits = is_value_of(attribute, value.type) or _stores(attribute, value.type)
        return attribute._stored_values() if fits else None
    return None


def _stores(attribute: DenseElementsAttr, type: Type) -> bool:
    """Elements of a dialect's type, such as quantized ones, are held as plain numbers."""
    return same_shape(attribute.type, type) and is_list_type(element(type))


def constant(value: Value) -> Sizes:
    """The elements of an operand, each unknown unless it is an inline constant."""
    type = value.type
    if is_list_type(type):
        if _stored(value) is None:
            return UNKNOWN_SIZES
        assert isinstance(value, OpResult)
        type = type_in(constant_attribute(value.owner))
    count = product(shape(type))
    if count is UNKNOWN or count > limits.READ_ELEMENTS:
        return UNKNOWN_SIZES
    stored = _stored(value) or (UNKNOWN,)
    return stored if len(stored) == count else stored[:1] * count


def is_constant(value: Value) -> bool:
    if type(value) is not OpResult or "constant" not in value.owner.traits:
        return False
    is_number = type(constant_attribute(value.owner)) in (IntegerAttr, FloatAttr)
    return is_number or _stored(value) is not None


def is_zero(value: Value) -> bool:
    stored = _stored(value)
    return MAYBE if stored is None else not any(stored)

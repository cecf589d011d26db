"""How an array holds the elements of a type."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opgen import ir
from opgen.ir.exact.encoding import element_of, reads_signed
from opgen.ir.support.floats import NEAREST, Format
from opgen.ir.support.spelling import full_text

Array = NDArray[Any]

_NATIVE: dict[ir.Type, type] = {
    ir.i1: np.bool_,
    ir.f16: np.float16,
    ir.f32: np.float32,
    ir.f64: np.float64,
}


def _round_away(x: Array) -> Array:
    whole: Array = np.trunc(x)
    return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    NEAREST: np.rint,
    "to_nearest_away": _round_away,
    "toward_zero": np.trunc,
    "downward": np.floor,
    "upward": np.ceil,
}


@cache
def held_as(type: ir.Type) -> ir.Type:
    """Return the element type, or its parameter `storage`, which a quantized type has."""
    element = element_of(type)
    storage = getattr(element, "storage", None)
    if not isinstance(storage, ir.Type):
        return element
    storage = held_as(storage)
    if isinstance(storage, ir.IntegerType) and not getattr(element, "is_signed", True):
        return ir.IntegerType(storage.width, "unsigned")
    return storage


def holds_numbers(type: ir.Type) -> bool:
    is_number = isinstance(held_as(type), ir.IntegerType | ir.IndexType | ir.FloatType)
    return is_number or isinstance(type, ir.ShapedType)


@cache
def dtype_of(type: ir.Type) -> np.dtype[Any]:
    """A float that NumPy lacks is held as float32, and an odd width as the next one."""
    element = held_as(type)
    if element in _NATIVE:
        return np.dtype(_NATIVE[element])
    if isinstance(element, ir.FloatType) and element.width < 32:
        return np.dtype(np.float32)
    if isinstance(element, ir.IntegerType | ir.IndexType) and element.width <= 64:
        size = next(size for size in (1, 2, 4, 8) if element.width <= 8 * size)
        return np.dtype(f"{'i' if reads_signed(element) else 'u'}{size}")
    raise ir.Error(f"NumPy has no array for elements of {element}")


def integer_range(width: int, is_signed: bool) -> tuple[int, int]:
    half = (1 << width) >> 1 if is_signed else 0
    return -half, (1 << width) - 1 - half


def extremes(integers: Array) -> tuple[int, int]:
    if integers.size == 1:
        return (int(integers.item()),) * 2
    return (int(integers.min()), int(integers.max())) if integers.size else (0, 0)


def rounded(x: Array, format: Format, mode: str = NEAREST) -> Array:
    """Round to a format of at most a double's precision. The result is of doubles."""
    x = x.astype(np.float64)
    power = np.maximum(np.frexp(x)[1] - 1, 1 - format.bias) - format.fraction
    found = np.ldexp(ROUNDINGS[mode](np.ldexp(x, -power)), power)
    largest = format.to_float(format._largest(negative=False))
    beyond = {"ieee": np.inf, "none": largest}.get(format.specials, np.nan)
    is_inward = np.isfinite(x) & (np.abs(ROUNDINGS[mode](np.copysign(0.75, x))) == 0)
    overflown = np.copysign(np.where(is_inward, largest, beyond), x)
    found = np.where(np.abs(found) > largest, overflown, found)
    # Adding zero drops the sign of a zero.
    return found + 0.0 if format.specials == "minus zero" else found


def stored(array: Array, type: ir.Type) -> Array:
    """Return the array as a value of `type` holds it: floats round, and integers wrap."""
    element, dtype = held_as(type), dtype_of(type)
    if isinstance(element, ir.FloatType):
        if element not in _NATIVE:
            array = rounded(array, element._encoding)
        return array.astype(dtype, copy=False)
    assert isinstance(element, ir.IntegerType | ir.IndexType)
    if array.dtype == dtype and (
        element is ir.i1 or element.width == 8 * dtype.itemsize
    ):
        return array
    if array.dtype == object:
        array = np.asarray(array % (1 << 64)).astype(np.uint64)
    elif array.dtype.kind == "f":
        array = array.astype(np.uint64 if dtype == np.uint64 else np.int64)
    if element is ir.i1:
        return np.asarray(array & 1).astype(dtype)
    spare = 8 * dtype.itemsize - element.width
    array = array.astype(dtype)
    return np.asarray(array << spare >> spare) if spare else array


def fits(array: Array, type: ir.Type) -> bool:
    """Whether storing the array would wrap no integer."""
    element = held_as(type)
    if not isinstance(element, ir.IntegerType | ir.IndexType) or array.dtype == bool:
        return True
    least, most = integer_range(element.width, reads_signed(element))
    low, high = extremes(array)
    return least <= low and high <= most


def _from_resource(attribute: ir.OpaqueAttr) -> ir.DenseElementsAttr:
    (resource,) = full_text(attribute).resources
    if resource.data is None:
        raise ir.Error(f"the file has no data for the resource '{resource.name}'")
    # The data starts with its alignment.
    return ir.DenseElementsAttr.from_bytes(resource.data[4:], attribute.type)


def _from_dense(dense: ir.DenseElementsAttr, type: ir.Type) -> Array:
    """A splat takes no room for its elements."""
    shape, element = dense.shape, dense.type.element
    if dense.is_splat:
        dense = ir.DenseElementsAttr.from_bytes(dense.data, ir.TensorType([], element))
    array = dense.to_numpy().astype(dtype_of(element), copy=False)
    if holds_numbers(type) and held_as(type) is not element:
        array = stored(array, type)
    return array if array.shape == shape else np.broadcast_to(array, shape)


def from_attribute(attribute: ir.Attribute | None, type: ir.Type) -> Array:
    if isinstance(attribute, ir.OpaqueAttr):
        if attribute.spelling.startswith("dense_resource<"):
            attribute = _from_resource(attribute)
    if isinstance(attribute, ir.DenseElementsAttr):
        return _from_dense(attribute, type)
    if not isinstance(attribute, ir.IntegerAttr | ir.FloatAttr):
        raise ir.Error("only a constant of numbers or dense elements can be run")
    value = stored(np.array(attribute.value), attribute.type)
    if isinstance(type, ir.ShapedType) and type.is_static:
        return np.broadcast_to(value, type._sizes)
    return value


class HeldAttr(ir.DenseElementsAttr):
    """An array as a hook gets it. Its bytes are made only if the hook asks for them."""

    __slots__ = ("_array",)

    def __init__(self, array: Array, type: ir.ShapedType) -> None:
        self._array = array
        is_exact = type.shape == array.shape and type.element is held_as(type)
        self.type = type if is_exact else ir.TensorType(array.shape, held_as(type))

    def __getattr__(self, name: str) -> Any:
        if name not in ("data", "is_splat"):
            raise AttributeError(name)
        plain = ir.DenseElementsAttr(self._array, self.type)
        self.data, self.is_splat = plain.data, plain.is_splat
        return getattr(self, name)

    def to_numpy(self) -> Array:
        return self._array.copy()


def to_attribute(array: Array, type: ir.Type) -> ir.Attribute:
    if isinstance(type, ir.ShapedType):
        return HeldAttr(array, type)
    if isinstance(type, ir.FloatType):
        return ir.FloatAttr(array.item(), type)
    if isinstance(type, ir.IntegerType | ir.IndexType):
        return ir.IntegerAttr(int(array.item()), type)
    return ir.DenseElementsAttr.from_numpy(array)

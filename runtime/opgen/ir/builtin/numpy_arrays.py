"""Dense constants to and from NumPy, which is imported only here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..support.errors import Error
from . import types
from .dense import DenseElementsAttr, byte_width, pack, scalar_of
from .types import ComplexType, FloatType, IntegerType, ShapedType, Type

try:
    import numpy as np
except ImportError:
    raise Error("this needs NumPy: pip install numpy") from None

if TYPE_CHECKING:
    from numpy.typing import NDArray

_FLOATS: dict[Type, str] = {
    types.f16: "<f2",
    types.f32: "<f4",
    types.f64: "<f8",
    ComplexType(types.f32): "<c8",
    ComplexType(types.f64): "<c16",
}


def element_type(dtype: np.dtype[Any]) -> Type:
    if dtype.kind == "b":
        return types.i1
    if dtype.kind in "iu":
        return IntegerType(
            8 * dtype.itemsize, "unsigned" if dtype.kind == "u" else "signless"
        )
    for element, code in _FLOATS.items():
        if dtype.newbyteorder("<") == np.dtype(code):
            return element
    raise Error(f"NumPy's {dtype} has no element type; give the type")


def _native_dtype(type: ShapedType) -> str | None:
    """The dtype that has exactly the element's bytes, if NumPy has one."""
    element, scalar = type.element, scalar_of(type)
    if element is types.i1:
        return "?"
    if isinstance(scalar, FloatType) or element is not scalar:
        return _FLOATS.get(element)
    if scalar.width in (8, 16, 32, 64):
        return f"<{'u' if scalar.signedness == 'unsigned' else 'i'}{scalar.width // 8}"
    return None


def _widened(scalar: FloatType, bits: NDArray[Any]) -> NDArray[np.float32]:
    """Widen by lookup. A NaN's payload moves to the top of float32's fraction."""
    encoding = scalar._encoding
    present, positions = np.unique(bits, return_inverse=True)
    wide = np.array([encoding.to_float(int(b)) for b in present], np.float32)
    if encoding.specials == "ieee":
        nans, words = np.isnan(wide), wide.view(np.uint32)
        payloads = present[nans].astype(np.uint32) & (1 << encoding.fraction) - 1
        words[nans] = words[nans] & 0xFF800000 | payloads << 23 - encoding.fraction
    return wide[positions]


def _narrowed(scalar: FloatType, array: NDArray[np.float32]) -> bytes:
    encoding = scalar._encoding
    present, positions = np.unique(array.ravel().view(np.uint32), return_inverse=True)
    patterns = []
    for word, value in zip(present.tolist(), present.view(np.float32), strict=True):
        bits = encoding.from_float(float(value))
        payload = (word & 0x7FFFFF) >> 23 - encoding.fraction
        if value != value and encoding.specials == "ieee" and payload:
            bits = bits >> encoding.fraction << encoding.fraction | payload
        patterns.append(bits)
    table = np.frombuffer(pack(patterns, scalar), f"V{byte_width(scalar)}")
    return table[positions].tobytes()


def to_array(dense: DenseElementsAttr) -> NDArray[Any]:
    element, native = dense.type.element, _native_dtype(dense.type)
    flat: NDArray[Any]
    if native is not None:
        flat = np.frombuffer(dense.data, native)
    elif isinstance(element, FloatType) and element.width < 32:
        flat = _widened(element, np.array(dense._patterns(), np.uint32))
    else:
        flat = np.array(dense._stored_values())
    if dense.is_splat:
        return np.full(dense.type._sizes, flat[0], flat.dtype)
    return flat.reshape(dense.type._sizes).copy()


def array_bytes(array: NDArray[Any], type: ShapedType) -> bytes:
    """Return the bytes of `array` as `type` stores them; values that change are refused,
    except that floats are rounded."""
    if array.shape != type.shape:
        raise Error(f"an array of shape {list(array.shape)} does not fit {type}")
    element, native = type.element, _native_dtype(type)
    scalar = scalar_of(type)
    if not isinstance(scalar, FloatType) and array.dtype.kind not in "biuOc":
        raise Error(f"an array of {array.dtype} does not fit {type}")
    kinds = "biufc" if element is not scalar else "biuf"
    if native is not None and array.dtype.kind in kinds:
        if not isinstance(scalar, FloatType) and array.size:
            # Raises if an extreme is out of range.
            DenseElementsAttr(
                [int(array.min()), int(array.max())], types.TensorType([2], scalar)
            )
        return array.astype(native).tobytes()
    if (
        isinstance(element, FloatType)
        and element.width < 32
        and array.dtype == np.float32
    ):
        return _narrowed(element, np.ascontiguousarray(array))
    return DenseElementsAttr(array.ravel().tolist(), type).data

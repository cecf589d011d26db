"""Dense constants: little-endian bytes, with a splat held as its one element."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from ..support import limits
from ..support.errors import Error
from ..support.spelling import write_out
from ..support.strings import shorten
from . import types
from .attributes import FloatAttr, IntegerAttr, TypedAttr, fit_integer, float_bits
from .types import ComplexType, FloatType, IndexType, IntegerType, ShapedType, Type

if TYPE_CHECKING:
    from numpy.typing import NDArray

Scalar = IntegerType | IndexType | FloatType

# MLIR writes more elements than this as one hex string.
_MOST_IN_DECIMAL = 100
_STRUCT_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}


def static_type(type: Type) -> ShapedType:
    if not isinstance(type, ShapedType) or not type.is_static:
        raise Error(f"dense data needs a static shape, and {shorten(type)} has none")
    return type


def scalar_of(type: Type) -> Scalar:
    """Return the type of the numbers that a dense constant of `type` stores."""
    element = static_type(type).element
    scalar = element.element if isinstance(element, ComplexType) else element
    if not isinstance(scalar, Scalar):
        raise Error(f"dense data holds numbers, not {shorten(element)}")
    if scalar.width > limits.DENSE_ELEMENT_WIDTH:
        raise Error(f"a dense element has at most {limits.DENSE_ELEMENT_WIDTH} bits")
    return scalar


def byte_width(scalar: Scalar) -> int:
    return (scalar.width + 7) // 8 or 1


def pack(patterns: Iterable[int], scalar: Scalar) -> bytes:
    size, mask = byte_width(scalar), (1 << scalar.width) - 1
    return b"".join([(bits & mask).to_bytes(size, "little") for bits in patterns])


def _may_have_spare_bits(data: bytes, scalar: Scalar) -> bool:
    if scalar.width > 8:
        return not len(data) % byte_width(scalar)
    return re.search(b"[\\x%02x-\\xff]" % (1 << scalar.width), data) is not None


def nested_text(texts: list[str], shape: tuple[int, ...]) -> str:
    for size in reversed(shape if texts else ()):
        rows = range(0, len(texts), size)
        texts = [f"[{', '.join(texts[at : at + size])}]" for at in rows]
    return "".join(texts)


def _flatten(values: Any, shape: tuple[int, ...]) -> list[Any]:
    """Return the leaves of nested sequences, which are flat or follow `shape`."""
    level = list(values)
    if level and isinstance(level[0], Sequence):
        level = [values]
        for size in shape:
            if not all(isinstance(r, Sequence) and len(r) == size for r in level):
                raise Error(f"these values do not have the shape {list(shape)}")
            level = [item for row in level for item in row]
    return level


class DenseElementsAttr(TypedAttr):
    """`dense<[1, 2]> : tensor<2xi8>`.

    `values` is one number for a splat, a flat or nested sequence, or a NumPy array.
    `data` holds the elements in row-major order, each in whole little-endian bytes; a
    splat holds just one.
    """

    __slots__ = ("_values", "data", "is_splat")
    type: ShapedType
    data: bytes
    is_splat: bool
    _values: tuple[Any, ...]

    def __init__(self, values: Any, type: Type) -> None:
        scalar = scalar_of(type)
        assert isinstance(type, ShapedType)
        if getattr(values, "ndim", 0):
            from .numpy_arrays import array_bytes

            self._store(array_bytes(values, type), type)
            return
        if isinstance(values, Sequence) and not isinstance(values, str):
            leaves = _flatten(values, type._sizes)
            if len(leaves) != type.element_count:
                raise Error(
                    f"{type} has {type.element_count} values, not {len(leaves)}"
                )
        else:
            leaves = [values.item() if hasattr(values, "item") else values]
        if isinstance(type.element, ComplexType):
            leaves = [part for z in leaves for part in (z.real, z.imag)]
        self._store(pack([_pattern(leaf, scalar) for leaf in leaves], scalar), type)

    @classmethod
    def from_bytes(cls, data: bytes, type: Type) -> Self:
        """Take the bytes of all the elements, or of the one that a splat repeats."""
        scalar = scalar_of(type)
        assert isinstance(type, ShapedType)
        self, data = cls.__new__(cls), bytes(data)
        if scalar.width % 8 and _may_have_spare_bits(data, scalar):
            # Bits above the width would make equal constants differ.
            size, mask = byte_width(scalar), (1 << scalar.width % 8) - 1
            masked = bytearray(data)
            table = bytes(b & mask for b in range(256))
            masked[size - 1 :: size] = masked[size - 1 :: size].translate(table)
            data = bytes(masked)
        self._store(data, type, scalar)
        return self

    @classmethod
    def from_numpy(cls, array: NDArray[Any], type: Type | None = None) -> Self:
        """Copy an array. Without a `type`, it becomes a builtin tensor."""
        from .numpy_arrays import element_type

        if type is None:
            type = types.TensorType(array.shape, element_type(array.dtype))
        return cls(array, type)

    def _store(
        self, data: bytes, type: ShapedType, scalar: Scalar | None = None
    ) -> None:
        size = byte_width(scalar or scalar_of(type))
        if isinstance(type.element, ComplexType):
            size *= 2
        self.type, self.data, self.is_splat = type, data, len(data) == size
        if self.is_splat:
            return
        count = type.element_count or 0
        if len(data) != size * count:
            raise Error(f"{type} takes {size * count} bytes, not {len(data)}")
        # Data that equals itself moved by one element is a splat. This copies nothing.
        if data and data.startswith(memoryview(data)[size:]):
            self.data, self.is_splat = data[:size], True

    def _patterns(self) -> Sequence[int]:
        """The stored numbers: integers as their type reads them, floats as bits."""
        scalar, data = scalar_of(self.type), self.data
        size = byte_width(scalar)
        signed = not isinstance(scalar, FloatType) and scalar.signedness != "unsigned"
        signed &= scalar is not types.i1
        if size in _STRUCT_CODES and scalar.width == 8 * size:
            code = _STRUCT_CODES[size] if signed else _STRUCT_CODES[size].upper()
            return struct.unpack(f"<{len(data) // size}{code}", data)
        chunks = (data[at : at + size] for at in range(0, len(data), size))
        sign = (1 << scalar.width) // 2 * signed
        return [(int.from_bytes(chunk, "little") ^ sign) - sign for chunk in chunks]

    def _stored_values(self) -> tuple[Any, ...]:
        try:
            return self._values
        except AttributeError:
            pass
        scalar = scalar_of(self.type)
        values: Sequence[Any] = self._patterns()
        if isinstance(scalar, FloatType):
            values = list(map(scalar._encoding.to_float, values))
        elif scalar is types.i1:
            values = list(map(bool, values))
        if isinstance(self.type.element, ComplexType):
            values = list(map(complex, values[::2], values[1::2]))
        if len(values) <= _MOST_IN_DECIMAL:
            self._values = tuple(values)
        return tuple(values)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.type._sizes

    @property
    def values(self) -> tuple[Any, ...]:
        """Every element as a Python number, in row-major order."""
        stored = self._stored_values()
        return stored * (self.type.element_count or 0) if self.is_splat else stored

    def to_numpy(self) -> NDArray[Any]:
        """Return a new array. Floats that NumPy lacks (bf16, fp8) widen to float32."""
        from .numpy_arrays import to_array

        return to_array(self)

    def _elements_text(self) -> str:
        element = self.type.element
        if self.is_splat and isinstance(element, FloatType):
            return element._encoding.to_text(int.from_bytes(self.data, "little"))
        if (
            self.is_splat
            and isinstance(element, IntegerType)
            and element.width == 8 * len(self.data)
        ):
            return str(
                int.from_bytes(
                    self.data, "little", signed=element.signedness != "unsigned"
                )
            )
        if not self.is_splat and (self.type.element_count or 0) > _MOST_IN_DECIMAL:
            return f'"0x{self.data.hex().upper()}"'
        if isinstance(element, IntegerType) and element.width > 1 and self.data:
            if len(self.type._sizes) == 1 and not self.is_splat:
                return str(list(self._stored_values()))
        scalar, patterns = scalar_of(self.type), self._patterns()
        if isinstance(scalar, FloatType):
            texts = list(map(scalar._encoding.to_text, patterns))
        elif scalar.width == 1:
            texts = ["true" if bit else "false" for bit in patterns]
        else:
            texts = list(map(str, patterns))
        if isinstance(self.type.element, ComplexType):
            texts = [f"({a},{b})" for a, b in zip(texts[::2], texts[1::2], strict=True)]
        return texts[0] if self.is_splat else nested_text(texts, self.type._sizes)

    def _bare(self) -> str:
        return f"dense<{self._elements_text()}>"

    def __str__(self) -> str:
        # Not kept: the text of weights would triple their memory.
        return f"dense<{self._elements_text()}> : {self.type.text}"

    def _in_full(self) -> str:
        return write_out(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DenseElementsAttr):
            return False
        return self.type is other.type and self.data == other.data

    def __hash__(self) -> int:
        return hash((self.type, self.data))


def _pattern(value: Any, scalar: Scalar) -> int:
    if isinstance(value, (IntegerAttr, FloatAttr)) and value.type is scalar:
        return value.bits if isinstance(value, FloatAttr) else value.value
    if isinstance(scalar, FloatType):
        return float_bits(value, scalar)
    return fit_integer(value, scalar)

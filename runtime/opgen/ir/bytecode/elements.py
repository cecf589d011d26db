"""The binary encodings of attributes that hold many elements."""

from __future__ import annotations

from ..builtin import types
from ..builtin.attribute import Attribute
from ..builtin.attributes import DenseArrayAttr, FloatAttr, IntegerAttr
from ..builtin.dense import DenseElementsAttr, byte_width, scalar_of, static_type
from ..builtin.elements import resource_attribute, sparse_attribute, strings_attribute
from ..support import limits
from ..support.errors import Error
from ..support.strings import shorten
from .entries import Decoder

_BITS = [bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256)]
# Each number of a sparse constant's indices is written out, even those of a splat.
_INDEX_LENGTH = 16


def dense(d: Decoder) -> Attribute:
    type = static_type(d.type())
    scalar, data = scalar_of(type), d.blob()
    d.length -= len(data)
    d.bulk += len(data)
    count = type.element_count or 0
    if scalar.width == 0 and not data and count:
        data = bytes(1 if type.element is scalar else 2)
    elif scalar.width == 1 and type.element is scalar:
        data = _unpacked(data, count)
    return DenseElementsAttr.from_bytes(data, type)


def _unpacked(data: bytes, count: int) -> bytes:
    """Booleans take a bit each, but a splat fills its one byte."""
    if data in (b"\x00", b"\xff"):
        return b"\x01" if data[0] else data
    if len(data) != (count + 7) // 8:
        raise Error(f"{count} bits take {(count + 7) // 8} bytes, not {len(data)}")
    bits = [_BITS[byte] for byte in data]
    if count % 8:
        bits[-1] = bits[-1][: count % 8]
    return b"".join(bits)


def array(d: Decoder) -> Attribute:
    element, count, data = d.type(), d.unsigned(), d.blob()
    if not isinstance(element, (types.IntegerType, types.FloatType)):
        raise Error(f"an array holds numbers, not {shorten(element)}")
    if element.width > limits.DENSE_ELEMENT_WIDTH:
        raise Error(f"a dense element has at most {limits.DENSE_ELEMENT_WIDTH} bits")
    size = byte_width(element)
    if len(data) != count * size:
        raise Error(f"this array takes {count * size} bytes, not {len(data)}")
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    values: list[IntegerAttr | FloatAttr | int]
    if isinstance(element, types.FloatType):
        patterns = (int.from_bytes(chunk, "little") for chunk in chunks)
        values = [FloatAttr.from_bits(bits, element) for bits in patterns]
    else:
        signed = element.signedness != "unsigned"
        values = [int.from_bytes(chunk, "little", signed=signed) for chunk in chunks]
    return DenseArrayAttr(values, element)


def strings(d: Decoder) -> Attribute:
    type = static_type(d.type())
    count = 1 if d.unsigned() else type.element_count or 0
    values = [d.string() for _ in range(count)]
    # Brackets surround each string, if the inner sizes are all 1.
    d.grow(count * len(type._sizes))
    return strings_attribute(values, type)


def sparse(d: Decoder) -> Attribute:
    type = static_type(d.type())
    indices = d.attribute_of(DenseElementsAttr)
    values = d.attribute_of(DenseElementsAttr)
    d.grow((indices.type.element_count or 0) * _INDEX_LENGTH + d.bulk)
    return sparse_attribute(indices, values, type)


def resource(d: Decoder) -> Attribute:
    type, names = d.type(), d.entries.resources
    name = names[d.index("resource", len(names))]
    d.grow(len(name))
    return resource_attribute(name, d.entries.blobs, type)

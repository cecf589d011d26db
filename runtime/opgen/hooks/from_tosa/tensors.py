"""Types and constants as a graph holds them."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.spirv.types import Tensor
from opgen.ir import ods
from opgen.ir.builtin.dense import byte_width, scalar_of

# From the byte of an i4 to that of the same i8, and from a top byte to its sign.
_FROM_I4 = bytes(byte | 0xF0 if byte & 8 else byte for byte in range(256))
_SIGNS = bytes(0xFF if byte & 0x80 else 0 for byte in range(256))


def open_tensor(element: ir.Type, rank: int) -> ir.Type:
    return Tensor([None] * rank, element)


def stored_elements(values: ir.Attribute, type: ir.Type) -> ir.Attribute:
    dense = ods.as_instance(values, ir.DenseElementsAttr)
    old, data = scalar_of(dense.type), dense.data
    size, wanted = byte_width(old), byte_width(scalar_of(type))
    if old is ir.IntegerType(4):
        data = data.translate(_FROM_I4)
    elif size < wanted:
        signs = data[size - 1 :: size].translate(_SIGNS)
        wide = bytearray(len(signs) * wanted)
        for at in range(wanted):
            wide[at::wanted] = data[at::size] if at < size else signs
        data = bytes(wide)
    return ir.DenseElementsAttr.from_bytes(data, type)

"""The binary encodings of the builtin types, by their codes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..builtin import types
from ..builtin.attribute import Attribute
from ..builtin.attributes import LayoutAttr
from ..builtin.types import Type
from ..support.errors import Error
from .entries import Decoder

_DYNAMIC = -(1 << 63)
_SIGNEDNESS: tuple[types.Signedness, ...] = ("signless", "signed", "unsigned")
_FLOATS = {
    3: "bf16",
    4: "f16",
    5: "f32",
    6: "f64",
    7: "f80",
    8: "f128",
    21: "tf32",
    22: "f8E5M2",
    23: "f8E4M3",
    24: "f8E4M3FN",
    25: "f8E5M2FNUZ",
    26: "f8E4M3FNUZ",
    27: "f8E4M3B11FNUZ",
    28: "f8E3M4",
    29: "f4E2M1FN",
    30: "f6E2M3FN",
    31: "f6E3M2FN",
    32: "f8E8M0FNU",
}


def size(d: Decoder) -> int | None:
    number = d.signed()
    return None if number == _DYNAMIC else number


def shape(d: Decoder) -> list[int | None]:
    return [size(d) for _ in d.each()]


def _types(d: Decoder) -> list[Type]:
    return [d.type() for _ in d.each()]


def _integer(d: Decoder) -> Type:
    width, signedness = divmod(d.unsigned(), 4)
    if signedness >= len(_SIGNEDNESS):
        raise Error("an integer type is signless, signed or unsigned")
    return types.IntegerType(width, _SIGNEDNESS[signedness])


def _float(name: str, d: Decoder) -> Type:
    return types.FloatType(name)


def _function(d: Decoder) -> Type:
    return types.FunctionType(_types(d), _types(d))


def _tensor(d: Decoder, encoding: Attribute | None = None) -> Type:
    return types.TensorType(shape(d), d.type(), encoding)


def _memref(d: Decoder, space: Attribute | None = None) -> Type:
    return types.MemRefType(shape(d), d.type(), d.attribute_of(LayoutAttr), space)


def _memory_space(d: Decoder) -> Attribute:
    space = d.attribute()
    if isinstance(space, LayoutAttr):
        raise Error("a layout is no memory space")
    return space


def _unranked_memref(d: Decoder, space: Attribute | None = None) -> Type:
    return types.MemRefType(None, d.type(), None, space)


def _scalable_vector(d: Decoder) -> Type:
    scalable = [d.boolean() for _ in d.each()]
    return types.VectorType(shape(d), d.type(), scalable)


def _token(d: Decoder) -> Type:
    raise Error("the token type is not supported")


TYPES: dict[int, Callable[[Decoder], Type]] = {
    0: _integer,
    1: lambda d: types.index,
    2: _function,
    9: lambda d: types.ComplexType(d.type()),
    10: _memref,
    11: lambda d: _memref(d, _memory_space(d)),
    12: lambda d: types.none,
    13: _tensor,
    14: lambda d: _tensor(d, d.attribute()),
    15: lambda d: types.TupleType(_types(d)),
    16: _unranked_memref,
    17: lambda d: _unranked_memref(d, _memory_space(d)),
    18: lambda d: types.TensorType(None, d.type()),
    19: lambda d: types.VectorType(shape(d), d.type()),
    20: _scalable_vector,
    33: _token,
    # The type of a graph, which is spelt as a function's.
    34: _function,
    **{code: partial(_float, name) for code, name in _FLOATS.items()},
}

"""What generated codecs are written against.

An instruction of an extended set has one result. Its operands are ids: a constant for
each of the op's attributes, then the op's operands, both in the order of its spec.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from opgen import ir

__all__ = [
    "Codec",
    "Decoded",
    "Decoder",
    "Encoder",
    "Ids",
    "Instructions",
    "Places",
    "Properties",
]

Ids = Sequence[int]
Properties = Mapping[str, ir.Attribute]
# Attributes by name, as a builder takes them.
Decoded = Mapping[str, object]
# Some operands of an op: the accessor of each, and its index if that is fixed.
Places = tuple[tuple[str, int | None], ...]


class Encoder(Protocol):
    """Each method returns the id of a constant, which it defines if need be."""

    def constant(self, attribute: ir.Attribute, /) -> int: ...

    def word(self, number: int, /) -> int: ...


class Decoder(Protocol):
    """Each method returns the value of the constant with an id."""

    def constant(self, id: int, /) -> ir.Attribute: ...

    def word(self, id: int, /) -> int: ...

    def integer(self, id: int, type: ir.Type, /) -> ir.Attribute: ...

    def integers(self, id: int, type: ir.Type, /) -> Sequence[int]: ...


class Codec(NamedTuple):
    """Turns the attributes of an op into `size` ids, and back."""

    size: int
    encode: Callable[[Encoder, Properties], Ids]
    decode: Callable[[Decoder, Ids], Decoded]


# Ops and their codecs, by instruction set and then by opcode.
Instructions = Mapping[str, Mapping[int, tuple[type[ir.Operation], Codec]]]

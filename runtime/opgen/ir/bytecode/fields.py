"""The ways to store a value that a spec can name under `bytecode`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ..builtin.attributes import UNIT, FloatAttr
from ..builtin.types import FloatType, f32, f64
from .builtin_types import shape
from .entries import Decoder

Read = Callable[[Decoder], Any]


def _float(type: FloatType, d: Decoder) -> float:
    return FloatAttr.from_bits(d.bits(type.width), type).value


def _list(item: Read, d: Decoder) -> list[Any]:
    return [item(d) for _ in d.each()]


def _optional(item: Read, d: Decoder) -> Any:
    return item(d) if d.boolean() else None


_ITEMS: dict[str, Read] = {
    "Unsigned": Decoder.unsigned,
    "Signed": Decoder.signed,
    "Bool": Decoder.boolean,
    "F32": partial(_float, f32),
    "F64": partial(_float, f64),
    "Str": Decoder.string,
    "Type": Decoder.type,
    "Attribute": Decoder.attribute,
}
FIELDS: dict[str, Read] = {
    **_ITEMS,
    **{f"List[{name}]": partial(_list, item) for name, item in _ITEMS.items()},
    "Optional[Attribute]": Decoder.optional_attribute,
    "Optional[Unsigned]": partial(_optional, Decoder.unsigned),
    "Optional[Signed]": partial(_optional, Decoder.signed),
    "Shape": shape,
    "Unit": lambda d: UNIT if d.boolean() else None,
}

"""Plain values that remember their attribute, so that a rewrite passes them on unchanged.

A Python number has no type, and a float cannot hold every NaN or every f128. These
compute as plain values do; what is computed from them is plain.
"""

from __future__ import annotations

from typing import Any

from ..builtin.attributes import FloatAttr, IntegerAttr, StringAttr
from ..builtin.types import Type


class Carried:
    attribute: IntegerAttr | FloatAttr | StringAttr
    # True for a `Number`, whose type the IR chooses and not the op's definition.
    has_own_type: bool


class _Int(Carried, int):
    pass


class _Float(Carried, float):
    pass


class _Str(Carried, str):
    pass


def carry(
    attribute: IntegerAttr | FloatAttr | StringAttr, has_own_type: bool = False
) -> Any:
    made: Carried
    if isinstance(attribute, IntegerAttr):
        made = _Int(attribute.value)
    elif isinstance(attribute, FloatAttr):
        made = _Float(attribute.value)
    else:
        made = _Str(attribute.value)
    made.attribute, made.has_own_type = attribute, has_own_type
    return made


def restored(value: Any, type: Type) -> Any:
    """Put back the attributes that have `type`. Other values are left to be converted."""
    if isinstance(value, Carried):
        return value.attribute if value.attribute.type is type else value
    if isinstance(value, tuple):
        return tuple([restored(each, type) for each in value])
    return value

"""What an op with the trait `constant` yields."""

from __future__ import annotations

from ..builtin.attribute import Attribute
from ..builtin.attributes import TypedAttr
from ..builtin.dense import DenseElementsAttr
from ..builtin.types import ShapedType, Type
from .operation import Operation


def constant_name(cls: type[Operation]) -> str:
    """The attribute is `value`, or else the only one."""
    return next(iter(cls._declared)) if len(cls._declared) == 1 else "value"


def constant_attribute(op: Operation) -> Attribute | None:
    if "value" in op._declared:
        return op.properties.get("value")
    return op.properties.get(constant_name(type(op)))


def is_list_type(type: Type) -> bool:
    """Whether dense elements of any shape may stand for it: a dialect's unshaped type."""
    return not isinstance(type, ShapedType) and type.text.startswith("!")


def is_value_of(attribute: Attribute | None, type: Type) -> bool:
    """Whether the attribute says all that there is to a value of this type."""
    if isinstance(attribute, TypedAttr) and attribute.type is type:
        return True
    return isinstance(attribute, DenseElementsAttr) and is_list_type(type)

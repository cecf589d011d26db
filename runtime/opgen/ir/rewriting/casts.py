"""Types that describe the same values more or less exactly, and casts between them."""

from __future__ import annotations

from typing import Any

from ..builtin.types import ShapedType, Type
from ..core.dialects import dialect_of
from ..core.operation import Operation
from ..core.values import Value
from ..support.errors import Error


def are_compatible(first: Type, second: Type) -> bool:
    """Whether the types differ at most in sizes, or a rank, that one leaves open."""
    if first is second:
        return True
    if not isinstance(first, ShapedType) or not isinstance(second, ShapedType):
        return False
    if type(first) is not type(second) or _others(first) != _others(second):
        return False
    if first.shape is None or second.shape is None:
        return True
    pairs = zip(first.shape, second.shape, strict=False)
    return first.rank == second.rank and all(
        a is None or b is None or a == b for a, b in pairs
    )


def _others(type: ShapedType) -> list[object]:
    return [getattr(type, name) for name in type._parameters if name != "shape"]


def refines(exact: Type, loose: Type) -> bool:
    """Whether `exact` says all that `loose` does, and perhaps more."""
    if not are_compatible(exact, loose):
        return False
    if not isinstance(loose, ShapedType) or loose.shape is None:
        return True
    assert isinstance(exact, ShapedType)
    if exact.shape is None:
        return False
    pairs = zip(exact.shape, loose.shape, strict=True)
    return all(size is not None or other is None for size, other in pairs)


def build_cast(value: Value, type: Type, near: Operation) -> Value | None:
    """Build a cast of the dialect of `near` at the insertion point, if one fits."""
    dialect = dialect_of(near)
    if dialect is None:
        return None
    for mnemonic in dialect._casts:
        cls: Any = dialect._load(dialect.ops[mnemonic])
        if (cls._operand_layout, cls._result_layout) == ("1", "1"):
            try:
                cast: Operation = cls(value, result_type=type)
            # A cast that needs an attribute cannot be built unasked.
            except (Error, TypeError):
                continue
            return cast.results[0]
    return None

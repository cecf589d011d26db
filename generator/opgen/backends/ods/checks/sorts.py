"""The C++ types that expressions compute with. OpgenChecks.h defines them."""

from __future__ import annotations

from opgen.model.sorts import Basic, ListOf, Sort

_TYPES = {
    Basic.INT: "Int",
    Basic.BOOL: "Truth",
    Basic.STR: "Str",
    Basic.FLAGS: "Flags",
    Basic.TYPE: "Type",
    Basic.VALUE: "Val",
    Basic.ATTRIBUTE: "Attribute",
    Basic.BLOCK: "BlockRef",
}
# What generated code takes from the namespace `opgen`.
TYPE_NAMES = (*_TYPES.values(), "List")


def type_of(sort: Sort, prefix: str = "") -> str:
    if isinstance(sort, ListOf):
        return f"{prefix}List<{type_of(sort.element, prefix)}>"
    assert isinstance(sort, Basic)
    return prefix + _TYPES[sort]

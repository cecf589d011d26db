"""Sorts are the types of expressions. The word keeps them apart from the IR's types."""

from __future__ import annotations

import enum
from dataclasses import dataclass


class Basic(enum.Enum):
    # Floats have this sort too.
    INT = "int"
    BOOL = "bool"
    STR = "str"
    FLAGS = "flags"
    TYPE = "type"
    VALUE = "value"
    ATTRIBUTE = "attribute"
    OP = "op"
    REGION = "region"
    BLOCK = "block"
    # Only the methods of builtin interfaces give these.
    CALLEE = "symbol or value"
    EFFECT = "effect"
    EDGE = "edge"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class ListOf:
    element: Sort

    def __str__(self) -> str:
        return f"list[{self.element}]"


@dataclass(frozen=True)
class RowOf:
    """What a table answers. `table` is its name behind its dialect's."""

    table: str

    def __str__(self) -> str:
        return f"row of {self.table}"


Sort = Basic | ListOf | RowOf

INT, BOOL, STR, FLAGS = Basic.INT, Basic.BOOL, Basic.STR, Basic.FLAGS
TYPE, VALUE, ATTRIBUTE, OP = Basic.TYPE, Basic.VALUE, Basic.ATTRIBUTE, Basic.OP
REGION, BLOCK = Basic.REGION, Basic.BLOCK
CALLEE, EFFECT, EDGE = Basic.CALLEE, Basic.EFFECT, Basic.EDGE
INTS, TYPES, VALUES = ListOf(INT), ListOf(TYPE), ListOf(VALUE)


def parse_sort(text: str) -> Sort:
    """Read a sort that the schema has let through."""
    if text.startswith("list["):
        return ListOf(parse_sort(text.removeprefix("list[").removesuffix("]")))
    return VALUE if text == "constant" else Basic(str(text))


def element_sort(sort: Sort) -> Sort | None:
    return sort.element if isinstance(sort, ListOf) else None


def innermost(sort: Sort) -> Basic | RowOf:
    return innermost(sort.element) if isinstance(sort, ListOf) else sort

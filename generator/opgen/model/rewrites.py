"""The checked, frozen description of rewrite rules, fragments and tables.

Their expressions have forms beyond those of `Expr`'s own description. invoke: the Ref of
an op's class, a fragment or a table, and its arguments. keyword: a name and its argument.
get: a Python attribute's name and its owner. counted: a list, and its known length.
stored: a name that `match` binds, and what to pass on unless its attribute is absent.
"""

from __future__ import annotations

from dataclasses import dataclass

from .entries import Attribute, Condition, Let, Op, Value
from .expressions import Expr, Pattern, Ref


@dataclass(frozen=True, slots=True)
class ValuePattern:
    """What an operand must be. With all fields empty, anything."""

    name: str = ""
    type: Pattern | None = None
    # The op that must yield it, and as which result.
    source: OpPattern | None = None
    result: Value | None = None
    # For a variadic operand that is written as a list.
    items: tuple[ValuePattern, ...] | None = None


@dataclass(frozen=True, slots=True)
class OpPattern:
    op: Op
    ref: Ref
    results: tuple[tuple[Value, Pattern], ...]
    operands: tuple[tuple[Value, ValuePattern], ...]
    attributes: tuple[tuple[Attribute, Pattern], ...]


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    summary: str
    benefit: int
    match: OpPattern
    steps: tuple[Condition | Let, ...]
    # Each is a value or a list of values.
    replacements: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: str
    ref: Ref
    summary: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True, slots=True)
class Field:
    """A fragment's argument, or a table's key or column."""

    name: str
    python: str
    sort: str
    cases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fragment:
    ref: Ref
    summary: str
    arguments: tuple[Field, ...]
    steps: tuple[Condition | Let, ...]
    result: Expr


@dataclass(frozen=True, slots=True)
class Span:
    """The integers from `low` to `high`, both included. None leaves that end open."""

    low: int | None
    high: int | None


# One alternative in a key's cell: types, integers, a case, or a truth value.
Choice = Pattern | Span | str | bool


@dataclass(frozen=True, slots=True)
class Row:
    # The alternatives for each key; none means any.
    keys: tuple[tuple[Choice, ...], ...]
    conditions: tuple[Condition, ...]
    cells: tuple[Expr, ...]

    @property
    def is_catch_all(self) -> bool:
        return not self.conditions and not any(self.keys)


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    ref: Ref
    # The class of what a lookup returns.
    row_class: str
    summary: str
    keys: tuple[Field, ...]
    columns: tuple[Field, ...]
    steps: tuple[Condition | Let, ...]
    # The default, if there is one, is the last.
    rows: tuple[Row, ...]

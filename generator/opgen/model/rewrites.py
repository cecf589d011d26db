"""Rewrite rules, fragments and tables."""

from __future__ import annotations

from dataclasses import dataclass

from .constraints import Condition, Let
from .entries import Op
from .expressions import Expr
from .kinds import Plain
from .members import Attribute, Region, Successor, Value
from .patterns import Pattern
from .problems import Location
from .references import Ref
from .sorts import INT, Sort, parse_sort


@dataclass(frozen=True)
class ValuePattern:
    """What an operand must be. With all fields empty, anything."""

    name: str = ""
    type: Pattern | None = None
    # The op that must yield it, and as which result.
    source: OpPattern | None = None
    result: Value | None = None
    # For a variadic operand that is written as a list.
    items: tuple[ValuePattern, ...] | None = None


@dataclass(frozen=True)
class OpPattern:
    op: Op
    results: tuple[tuple[Value, Pattern], ...]
    operands: tuple[tuple[Value, ValuePattern], ...]
    attributes: tuple[tuple[Attribute, Pattern], ...]
    # Regions and successors, each with the name that it gets.
    parts: tuple[tuple[Region | Successor, str], ...] = ()
    # Whether its two operands may also be matched the other way round.
    may_swap: bool = False


@dataclass(frozen=True)
class Option:
    """A setting of a pass. `type` is int, float, bool, str, list[int] or list[str]."""

    name: str
    type: str
    cases: tuple[str, ...]
    default: Plain
    summary: str
    location: Location

    @property
    def sort(self) -> Sort:
        return INT if self.type == "float" else parse_sort(self.type)


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    summary: str
    benefit: int
    match: OpPattern
    constraints: tuple[Condition | Let, ...]
    # Each is a value or a list of values.
    replacements: tuple[Expr, ...]
    # Those of the passes that run it.
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class RuleSet:
    ref: Ref
    summary: str
    rules: tuple[Rule, ...]
    is_canonical: bool

    @property
    def name(self) -> str:
        return self.ref.key


@dataclass(frozen=True)
class Field:
    """A fragment's argument, or a table's key or column."""

    name: str
    sort: Sort
    cases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fragment:
    ref: Ref
    summary: str
    arguments: tuple[Field, ...]
    constraints: tuple[Condition | Let, ...]
    result: Expr


@dataclass(frozen=True)
class Span:
    """The integers from `low` to `high`, both included. None leaves that end open."""

    low: int | None
    high: int | None


# One alternative in a key's cell: types, integers, a case, or a truth value.
Choice = Pattern | Span | str | bool


@dataclass(frozen=True)
class Row:
    # The alternatives for each key; none means any.
    keys: tuple[tuple[Choice, ...], ...]
    conditions: tuple[Condition, ...]
    cells: tuple[Expr, ...]

    @property
    def is_catch_all(self) -> bool:
        return not self.conditions and not any(self.keys)


@dataclass(frozen=True)
class Table:
    ref: Ref
    summary: str
    keys: tuple[Field, ...]
    columns: tuple[Field, ...]
    constraints: tuple[Condition | Let, ...]
    # The default, if there is one, is the last.
    rows: tuple[Row, ...]

    @property
    def name(self) -> str:
        return self.ref.key

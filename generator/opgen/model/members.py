"""The named parts of an op, a type or an attribute."""

from __future__ import annotations

import keyword
import re
from dataclasses import dataclass
from typing import Literal

from .expressions import Expr
from .kinds import Atom, Kind, Plain
from .patterns import Pattern
from .problems import Location
from .references import Ref
from .sorts import BLOCK, REGION, VALUE, VALUES, ListOf, Sort

# `groups` is a variadic of variadics.
Arity = Literal["one", "optional", "variadic", "groups"]


def variable_name(name: str) -> str:
    """Return what expressions call a member: its name, or `in_` for the keyword `in`."""
    word = re.sub(r"\W", "_", name)
    return f"{word}_" if keyword.iskeyword(name) else word


# A member is one declaration, so it equals only itself.
@dataclass(frozen=True, kw_only=True, eq=False)
class Member:
    name: str
    owner: Ref
    arity: Arity
    # The declaration as it is written, for docs.
    text: str
    location: Location

    @property
    def is_one(self) -> bool:
        return self.arity == "one"

    @property
    def variable(self) -> str:
        return variable_name(self.name)


@dataclass(frozen=True, kw_only=True, eq=False)
class Value(Member):
    """An operand or a result."""

    is_result: bool
    pattern: Pattern
    # The exact types of a variadic, in place of a pattern for each.
    types: Expr | None = None
    # The attribute that holds the sizes of `groups`.
    sizes: str | None = None
    # For a result: whether its type may be more or less exact than what is inferred.
    is_loose: bool = False

    @property
    def sort(self) -> Sort:
        if self.arity == "groups":
            return ListOf(VALUES)
        return VALUE if self.is_one else VALUES


@dataclass(frozen=True, kw_only=True, eq=False)
class Attribute(Member):
    kind: Kind
    # If the attribute is optional too, the default is not stored on the op.
    default: Plain | None = None

    @property
    def is_unit(self) -> bool:
        return self.kind.is_a(Atom.UNIT)

    @property
    def is_required(self) -> bool:
        return self.is_one and self.default is None

    @property
    def has_value(self) -> bool:
        """Whether reading it always gives something, stored or not."""
        return self.is_one or self.default is not None


class Parameter(Attribute):
    """A parameter of a type or an attribute."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Region(Member):
    blocks: Literal["any", "one", "at_most_one", "at_least_one"]
    arguments: Expr | None
    terminator: str | None
    holds: tuple[str, ...]
    # The types that its terminators give back.
    yields: Expr | None = None
    # Whether the spec builds its contents, so that text and builders may leave it out.
    is_implied: bool = False

    @property
    def sort(self) -> Sort:
        return REGION if self.is_one else ListOf(REGION)

    @property
    def needs_block(self) -> bool:
        return self.blocks in ("one", "at_least_one")


@dataclass(frozen=True, kw_only=True, eq=False)
class Successor(Member):
    operands: Value | None

    @property
    def sort(self) -> Sort:
        return BLOCK if self.is_one else ListOf(BLOCK)

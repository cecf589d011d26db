"""What an op's attribute, or a parameter of a type or an attribute, holds."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import assert_never

from .patterns import Pattern
from .references import Ref, TypeClass
from .sorts import ATTRIBUTE, BOOL, FLAGS, INT, INTS, STR, TYPE, ListOf, Sort

# A default, or a cell of an overload table.
Plain = int | float | bool | str | tuple["Plain", ...]


@dataclass(frozen=True)
class Enum:
    ref: Ref
    summary: str
    cases: tuple[tuple[str, int], ...]
    is_flags: bool
    # The full name of its attribute, or None if it is stored as an integer.
    attribute: str | None
    storage: str
    style: str
    separator: str

    @property
    def name(self) -> str:
        return self.ref.key


class Atom(enum.Enum):
    """A kind that takes no parameters, by its name in specs."""

    BOOL = "Bool"
    STR = "Str"
    # Of attributes only.
    ANY = "Any"
    UNIT = "Unit"
    SYMBOL_NAME = "SymbolName"
    VISIBILITY = "Visibility"
    DICTIONARY = "Dictionary"
    AFFINE_MAP = "AffineMap"
    INTEGER_SET = "IntegerSet"
    # Of parameters only.
    INT = "Int"
    FLOAT = "Float"
    KEYWORD = "Keyword"
    SHAPE = "Shape"
    ATTRIBUTE = "Attribute"
    VERBATIM = "Verbatim"


@dataclass(frozen=True, kw_only=True)
class _Kind:
    # As it is written, for messages.
    text: str
    # The entry under `kinds`, if it has one.
    alias: Ref | None = None

    def is_a(self, *atoms: Atom) -> bool:
        return isinstance(self, AtomKind) and self.atom in atoms


@dataclass(frozen=True)
class AtomKind(_Kind):
    atom: Atom


@dataclass(frozen=True)
class IntegerKind(_Kind):
    scalar: str


@dataclass(frozen=True)
class FloatKind(_Kind):
    scalar: str


@dataclass(frozen=True)
class EnumKind(_Kind):
    enum: Enum


@dataclass(frozen=True)
class ClassKind(_Kind):
    """An attribute that a dialect defines."""

    ref: Ref


@dataclass(frozen=True)
class SymbolKind(_Kind):
    is_flat: bool
    # The ops that it may name; none means any.
    targets: tuple[str, ...] = ()


@dataclass(frozen=True)
class WithType(_Kind):
    """What is a type or has one, which must match the pattern."""

    pattern: Pattern | None = None


class TypeKind(WithType):
    @property
    def cls(self) -> TypeClass | None:
        return self.pattern.common_class() if self.pattern else None


class NumberKind(WithType):
    """An integer or a float."""


class TypedKind(WithType):
    """Any attribute that has a type."""


class DenseKind(WithType):
    """Dense elements."""


@dataclass(frozen=True)
class WithElements(_Kind):
    element: Kind
    # Names for the elements, which fix the length.
    parts: tuple[str, ...] | None = None


class ArrayKind(WithElements):
    """`[a, b]`."""


class ListKind(WithElements):
    """An array that a format writes without brackets."""


@dataclass(frozen=True)
class DenseArrayKind(WithElements):
    """`array<i32: 1, 2>`."""

    # For `Mixed[operand]`: the variadic operand that holds what is dynamic in the list.
    dynamic: str = ""


@dataclass(frozen=True)
class DenseIntsKind(_Kind):
    """Dense integers of rank 1."""

    container: TypeClass
    scalar: str
    parts: tuple[str, ...] | None = None


Kind = (
    AtomKind
    | IntegerKind
    | FloatKind
    | EnumKind
    | ClassKind
    | SymbolKind
    | TypeKind
    | NumberKind
    | TypedKind
    | DenseKind
    | ArrayKind
    | ListKind
    | DenseArrayKind
    | DenseIntsKind
)

_ATOM_SORTS: dict[Atom, Sort] = {
    Atom.BOOL: BOOL,
    Atom.UNIT: BOOL,
    Atom.STR: STR,
    Atom.SYMBOL_NAME: STR,
    Atom.VISIBILITY: STR,
    Atom.KEYWORD: STR,
    Atom.INT: INT,
    Atom.FLOAT: INT,
    Atom.SHAPE: INTS,
}


def sort_of(kind: Kind) -> Sort:
    """Return the sort that expressions see."""
    match kind:
        case AtomKind(atom):
            return _ATOM_SORTS.get(atom, ATTRIBUTE)
        case IntegerKind() | FloatKind() | NumberKind():
            return INT
        case EnumKind(enum):
            return FLAGS if enum.is_flags else STR
        case SymbolKind(is_flat):
            return STR if is_flat else ATTRIBUTE
        case TypeKind():
            return TYPE
        case ClassKind() | TypedKind() | DenseKind():
            return ATTRIBUTE
        case ArrayKind(element) | ListKind(element) | DenseArrayKind(element):
            return ListOf(sort_of(element))
        case DenseIntsKind():
            return INTS
        case _:
            assert_never(kind)


def pattern_of(kind: Kind) -> Pattern | None:
    return kind.pattern if isinstance(kind, WithType) else None


def element_names(kind: Kind) -> tuple[str, ...] | None:
    return kind.parts if isinstance(kind, WithElements | DenseIntsKind) else None


def enum_of(kind: Kind) -> Enum | None:
    return kind.enum if isinstance(kind, EnumKind) else None


def dynamic_operand(kind: Kind) -> str:
    return kind.dynamic if isinstance(kind, DenseArrayKind) else ""


def holds_flags(kind: Kind) -> bool:
    return isinstance(kind, EnumKind) and kind.enum.is_flags


def unlisted(kind: Kind) -> Kind:
    """Return the kind of each item that a format shows."""
    return kind.element if isinstance(kind, ListKind) else kind


def innermost_kind(kind: Kind) -> Kind:
    return innermost_kind(kind.element) if isinstance(kind, WithElements) else kind


def is_spelled(kind: Kind) -> bool:
    """Whether a default is the text of an attribute or a type, to be parsed at run time."""
    if isinstance(kind, SymbolKind):
        return not kind.is_flat
    is_open = kind.is_a(Atom.ANY, Atom.DICTIONARY, Atom.ATTRIBUTE)
    listed = kind.element if isinstance(kind, ArrayKind) else kind
    is_affine = listed.is_a(Atom.AFFINE_MAP, Atom.INTEGER_SET)
    return is_open or is_affine or isinstance(kind, ClassKind | WithType)

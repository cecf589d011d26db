"""Assembly formats, as trees."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, assert_never, cast

from .expressions import Expr
from .members import Member, Region, Value
from .problems import Location

SectionName = Literal["operands", "results", "regions", "successors"]
DirectiveName = Literal[
    "assignments",
    "counters",
    "map-indices",
    "map-operands",
    "mixed",
    "parenthesized-types",
    "type-list",
]
SIGNATURE_ATTRIBUTES = ("function_type", "arg_attrs", "res_attrs")


# An element is one place in a format, so it equals only itself.
@dataclass(frozen=True, kw_only=True, eq=False)
class _Element:
    location: Location
    # `^`: its presence decides that of its group.
    is_anchor: bool = False
    # `qualified(...)`: a dialect's type or attribute keeps its name.
    is_qualified: bool = False

    def walk(self) -> Iterator[Element]:
        """Yield this element and all inside it, but for the contents of `ref`."""
        yield cast("Element", self)
        if not isinstance(self, Reference):
            for child in children_of(cast("Element", self)):
                yield from child.walk()

    def members(self) -> list[Member]:
        return [each.member for each in self.walk() if isinstance(each, Variable)]


@dataclass(frozen=True, eq=False)
class Token(_Element):
    """A keyword or a punctuation mark in backticks."""

    text: str


@dataclass(frozen=True, eq=False)
class Space(_Element):
    """No space, a space, or a new line."""

    text: str


@dataclass(frozen=True, eq=False)
class Variable(_Element):
    """`$name`."""

    member: Member


@dataclass(frozen=True, eq=False)
class Section(_Element):
    """All members of one sort."""

    name: SectionName


@dataclass(frozen=True, eq=False)
class Types(_Element):
    """`type(target)`."""

    target: Element


@dataclass(frozen=True, eq=False)
class FunctionalType(_Element):
    """`functional-type(inputs, results)`."""

    inputs: Element
    results: Element


@dataclass(frozen=True, eq=False)
class Dictionary(_Element):
    """`attr-dict`, or `attr-dict-with-keyword`."""

    has_keyword: bool = False


class NoDictionary(_Element):
    """`no-attr-dict`."""


class Properties(_Element):
    """`prop-dict`."""


class Signature(_Element):
    """`function-signature`."""


class Parameters(_Element):
    """`params`. A finished format has it written out."""


@dataclass(frozen=True, eq=False)
class Group(_Element):
    """`(then):(otherwise)?`, with one anchor in either branch."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...] = ()

    @property
    def anchor(self) -> Element:
        return next(e for e in (*self.then, *self.otherwise) if e.is_anchor)

    @property
    def first(self) -> Element | None:
        """The element by which the parser enters the group."""
        return next((e for e in self.then if not isinstance(e, Space)), None)


@dataclass(frozen=True, eq=False)
class Clause(_Element):
    """A keyword and what follows it."""

    elements: tuple[Element, ...]

    @property
    def keyword(self) -> str:
        first = self.elements[0]
        assert isinstance(first, Token)
        return first.text


@dataclass(frozen=True, eq=False)
class Clauses(_Element):
    """`oilist(a | b)`: optional clauses in any order."""

    clauses: tuple[Clause, ...]


@dataclass(frozen=True, eq=False)
class Custom(_Element):
    """`custom<Name>(arguments)`."""

    name: str
    arguments: tuple[Element, ...]


@dataclass(frozen=True, eq=False)
class Directive(_Element):
    """Like `custom`, with a parser and a printer that opgen has."""

    name: DirectiveName
    arguments: tuple[Element, ...]
    # The region whose arguments it names. That stands later in the format.
    region: Region | None = None
    # For `counters`: the operand whose type they have, if they are no indices.
    like: Value | None = None


@dataclass(frozen=True, eq=False)
class Reference(_Element):
    """`ref(target)`: something read earlier, for a custom directive."""

    target: Element


@dataclass(frozen=True, eq=False)
class Struct(_Element):
    """`struct($a, $b)`: `a = ..., b = ...` in any order."""

    fields: tuple[Element, ...]


Element = (
    Token
    | Space
    | Variable
    | Section
    | Types
    | FunctionalType
    | Dictionary
    | NoDictionary
    | Properties
    | Signature
    | Parameters
    | Group
    | Clause
    | Clauses
    | Custom
    | Directive
    | Reference
    | Struct
)


@dataclass(frozen=True)
class Format:
    text: str
    elements: tuple[Element, ...]
    # How the parser gets the types that the text leaves out. A result that is neither
    # written nor here is inferred by the op's constraints.
    derived: tuple[tuple[Value, Expr], ...] = ()

    @cached_property
    def all_elements(self) -> tuple[Element, ...]:
        return tuple(each for element in self.elements for each in element.walk())

    def has(self, form: type[Element]) -> bool:
        return any(isinstance(each, form) for each in self.all_elements)

    def shows(self, member: Member) -> bool:
        return any(member_of(each) is member for each in self.all_elements)

    def naming(self, region: Member | None) -> list[Directive]:
        """Return the directives that name the region's arguments."""
        found = (each for each in self.all_elements if isinstance(each, Directive))
        return [each for each in found if each.region and each.region is region]


def children_of(element: Element) -> tuple[Element, ...]:
    match element:
        case Token() | Space() | Variable() | Section() | Dictionary():
            return ()
        case Types(target) | Reference(target):
            return (target,)
        case FunctionalType(inputs, results):
            return inputs, results
        case Group(then, otherwise):
            return *then, *otherwise
        case Clause(children) | Custom(_, children) | Struct(children):
            return children
        case Directive(_, arguments):
            return arguments
        case Clauses(clauses):
            return clauses
        case NoDictionary() | Properties() | Signature() | Parameters():
            return ()
        case _:
            assert_never(element)


def member_of(element: Element) -> Member | None:
    return element.member if isinstance(element, Variable) else None


def subject_of(element: Element) -> Member | None:
    """Return the member that a variable or a `type` directive shows."""
    return member_of(element.target if isinstance(element, Types) else element)

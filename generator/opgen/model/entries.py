"""The checked, frozen description of dialects that back ends render."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from opgen.spec.source.nodes import Text
from opgen.spec.source.problems import Location

from .expressions import Expr, Pattern, Ref

if TYPE_CHECKING:
    from .rewrites import Fragment, RuleSet, Table

# `groups` is a variadic of variadics.
Arity = Literal["one", "optional", "variadic", "groups"]
Plain = int | float | bool | str | tuple["Plain", ...]


@dataclass(frozen=True, slots=True)
class Enum:
    name: str
    # The type of its plain values; `kind_ref` is the object that parses and prints them.
    ref: Ref
    kind_ref: Ref
    summary: str
    cases: tuple[tuple[str, int], ...]
    is_flags: bool
    # The full name of its attribute, or None if it is stored as an integer.
    attribute: str | None
    storage: str
    style: str
    separator: str


@dataclass(frozen=True, slots=True)
class TypeSet:
    name: str
    ref: Ref
    pattern: Pattern


@dataclass(frozen=True, slots=True)
class Kind:
    """What an attribute or a parameter holds. `form` is a builtin kind's name in specs,
    or one of Integer, Float, Enum and Class."""

    form: str
    text: str
    # The name under `kinds`, if it has one.
    alias: Ref | None = None
    # The number type of Integer, Float and DenseInts.
    scalar: str = ""
    # The class of Class, of a Type that has one, and of DenseInts' container.
    ref: Ref | None = None
    enum: Enum | None = None
    element: Kind | None = None
    # What the type of a Type, Number, Typed or Dense must match.
    pattern: Pattern | None = None
    # The ops that a symbol reference may name.
    targets: tuple[str, ...] = ()
    # Names for the elements of a list, which fix its length.
    parts: tuple[str, ...] | None = None

    @property
    def innermost(self) -> Kind:
        return self if self.element is None else self.element.innermost


@dataclass(frozen=True, slots=True)
class NamedKind:
    name: str
    ref: Ref
    kind: Kind


@dataclass(frozen=True, slots=True)
class Member:
    """A named part of an op, type or attribute. `python` is its accessor's name."""

    name: str
    python: str
    arity: Arity
    # The declaration as it is written, for docs.
    text: str
    location: Location

    @property
    def is_one(self) -> bool:
        return self.arity == "one"


@dataclass(frozen=True, slots=True)
class Value(Member):
    """An operand or a result."""

    is_result: bool
    pattern: Pattern
    # The exact types of a variadic, in place of a pattern for each.
    types: Expr | None = None
    # The attribute that holds the sizes of `groups`.
    sizes: str | None = None


@dataclass(frozen=True, slots=True)
class Attribute(Member):
    kind: Kind
    # If the attribute is optional too, the default is not stored on the op.
    default: Plain | None = None

    @property
    def is_unit(self) -> bool:
        return self.kind.form == "Unit"

    @property
    def is_required(self) -> bool:
        return self.is_one and self.default is None


@dataclass(frozen=True, slots=True)
class Parameter(Attribute):
    """A parameter of a type or an attribute."""


@dataclass(frozen=True, slots=True)
class Region(Member):
    blocks: Literal["any", "one", "at_most_one", "at_least_one"]
    arguments: Expr | None
    terminator: str | None
    holds: tuple[str, ...]

    @property
    def needs_block(self) -> bool:
        return self.blocks in ("one", "at_least_one")


@dataclass(frozen=True, slots=True)
class Successor(Member):
    operands: Value | None


@dataclass(frozen=True, slots=True)
class Match:
    """Bind and check the names in a member's declaration."""

    member: Value | Attribute | Region
    # For a result: the part of its pattern that gives its type, and that type.
    inferred_by: Pattern | None = None
    inferred: Expr | None = None


@dataclass(frozen=True, slots=True)
class Overloads:
    """Legal combinations. A cell lists types, sets or plain values; none means any."""

    columns: tuple[str, ...]
    rows: tuple[tuple[tuple[Pattern | Plain, ...], ...], ...]
    # Columns that only results have; the table chooses them when types are inferred.
    chosen: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Condition:
    expression: Expr
    text: str
    message: str | None


@dataclass(frozen=True, slots=True)
class Let:
    name: str
    expression: Expr
    text: str


Step = Match | Overloads | Condition | Let


@dataclass(frozen=True, slots=True)
class Element:
    """One piece of an assembly format.

    `form` is `literal`, `space`, `variable`, `group`, `clause`, or a directive's name.
    """

    form: str
    location: Location
    # A literal's or a space's text, or a custom directive's name.
    text: str = ""
    member: Member | None = None
    children: tuple[Element, ...] = ()
    otherwise: tuple[Element, ...] = ()
    is_anchor: bool = False
    is_qualified: bool = False

    def walk(self) -> tuple[Element, ...]:
        """Return this element and all inside it, but for the contents of `ref`."""
        if not self.children and not self.otherwise:
            return (self,)
        inner = () if self.form == "ref" else (*self.children, *self.otherwise)
        return (self, *[found for child in inner for found in child.walk()])

    @property
    def anchor(self) -> Element:
        return next(e for e in (*self.children, *self.otherwise) if e.is_anchor)


@dataclass(frozen=True, slots=True)
class Format:
    text: str
    elements: tuple[Element, ...]
    # How the parser gets the types that the text leaves out, by member name. A result
    # that is neither written nor here is inferred by the op's rules.
    derived: tuple[tuple[str, Expr], ...] = ()

    _all: tuple[Element, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        found = [each for element in self.elements for each in element.walk()]
        object.__setattr__(self, "_all", tuple(found))

    def walk(self) -> tuple[Element, ...]:
        return self._all


@dataclass(frozen=True, slots=True)
class Hook:
    """A hand-written function. `role` is the spec key that names it."""

    name: str
    role: str
    location: Location
    # The dialect whose hooks module holds it.
    package: str
    is_bundled: bool

    @property
    def ref(self) -> Ref:
        return Ref(self.name, self.package, "", self.is_bundled)


@dataclass(frozen=True, slots=True)
class Function:
    """A hook that expressions can call."""

    name: str
    summary: str
    arguments: tuple[tuple[str, str], ...]
    returns: str
    location: Location


@dataclass(frozen=True, slots=True)
class Availability:
    version: str | None = None
    extensions: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unported:
    """What the original of an imported definition does in C++, and this one does not."""

    checks: tuple[str, ...] = ()
    syntax: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """What ops, types and attributes have in common. `name` is the full one."""

    name: str
    mnemonic: str
    ref: Ref
    summary: str
    description: str
    location: Location
    steps: tuple[Step, ...]
    format: Format | None
    hooks: tuple[Hook, ...]
    availability: Availability
    unported: Unported

    def hook(self, role: str) -> Hook | None:
        return next((hook for hook in self.hooks if hook.role == role), None)

    def custom_hook(self, directive: Element, verb: str) -> Hook:
        """Return the hook that does `parse` or `print` for a custom directive."""
        key = f"custom_{verb}", directive.location
        return next(hook for hook in self.hooks if (hook.role, hook.location) == key)


@dataclass(frozen=True, slots=True)
class Definition(Entry):
    """A type or an attribute of a dialect."""

    is_type: bool
    parameters: tuple[Parameter, ...]
    is_shaped: bool
    mixes_sizes: bool


@dataclass(frozen=True, slots=True)
class Op(Entry):
    operands: tuple[Value, ...]
    results: tuple[Value, ...]
    attributes: tuple[Attribute, ...]
    regions: tuple[Region, ...]
    successors: tuple[Successor, ...]
    traits: tuple[str, ...]
    parents: tuple[str, ...]
    ancestors: tuple[str, ...]
    default_dialect: str
    result_names: tuple[str, ...]
    # Builder arguments that choose a type variable, as (argument, variable).
    choices: tuple[tuple[str, str], ...]
    has_operand_segments: bool
    has_result_segments: bool
    opcode: int | None
    instruction_set: str | None
    # Only a binary needs these to be constant, so that a rewrite may make them so.
    constant_operands: tuple[Value, ...]
    example: Text | None
    # Ops with a prefix are reached through their module only, since names may repeat.
    is_exported: bool

    @property
    def overloads(self) -> Overloads | None:
        return next((step for step in self.steps if isinstance(step, Overloads)), None)

    def infers(self, result: Value) -> bool:
        return any(
            isinstance(s, Match) and s.member is result and s.inferred
            for s in self.steps
        )


@dataclass(frozen=True, slots=True)
class Trait:
    name: str
    summary: str


@dataclass(frozen=True, slots=True)
class Module:
    """What one spec file defines."""

    name: str
    file: str
    summary: str
    enums: tuple[Enum, ...]
    sets: tuple[TypeSet, ...]
    definitions: tuple[Definition, ...]
    kinds: tuple[NamedKind, ...]
    traits: tuple[Trait, ...]
    functions: tuple[Function, ...]
    ops: tuple[Op, ...]
    tables: tuple[Table, ...]
    fragments: tuple[Fragment, ...]
    rule_sets: tuple[RuleSet, ...]


@dataclass(frozen=True, slots=True)
class Dialect:
    name: str
    package: str
    folder: Path
    summary: str
    description: str
    hooks_module: str | None
    verify_attribute: Hook | None
    # `types` and `attributes`, if undefined ones are kept as text.
    opaque: tuple[str, ...]
    modules: tuple[Module, ...]
    # Names at the top of its generated modules, which a local must not hide.
    globals: frozenset[str]
    # Ops of other dialects that inherit hooks from this one.
    borrowers: tuple[Op, ...] = ()

    @property
    def ops(self) -> tuple[Op, ...]:
        return tuple(op for module in self.modules for op in module.ops)

    @property
    def enums(self) -> tuple[Enum, ...]:
        return tuple(enum for module in self.modules for enum in module.enums)

    @property
    def definitions(self) -> tuple[Definition, ...]:
        return tuple(each for module in self.modules for each in module.definitions)

"""Ops, types and attributes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .behaviour.building import Default, LiteralOperand
from .behaviour.formulas import ArrayCall, Computation
from .behaviour.interfaces import Effect, Implementation, Way
from .constraints import Constraint, Let, Match, Overloads
from .expressions import Expr
from .formats import Custom, Format
from .kinds import TypeKind, dynamic_operand
from .members import Attribute, Member, Parameter, Region, Successor, Value
from .problems import Location, Quote
from .references import Namespace, Ref


@dataclass(frozen=True)
class Hook:
    """A hand-written function. `role` is the spec key that names it."""

    name: str
    role: str
    location: Location
    # The dialect that names it, whoever inherits it.
    home: Namespace
    # For the role `implements`: the interface and its method.
    serves: str = ""


@dataclass(frozen=True)
class Availability:
    version: str | None = None
    extensions: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()

    @property
    def is_limited(self) -> bool:
        return self != Availability()


@dataclass(frozen=True)
class Unported:
    """What the original of an imported definition does in C++, and this one does not."""

    checks: tuple[str, ...] = ()
    syntax: tuple[str, ...] = ()


@dataclass(frozen=True)
class Field:
    """A value in MLIR's bytecode. `storage` is the spec's word, such as `List[Signed]`."""

    name: str
    storage: str


@dataclass(frozen=True)
class Encoding:
    """A binary form of a type or an attribute. Without a hook, its fields are parameters."""

    code: int
    fields: tuple[Field, ...]
    hook: Hook | None


@dataclass(frozen=True)
class PropertyLayout:
    """What an op's attributes do not tell of its properties in bytecode."""

    # Stored behind the other attributes, in this order.
    trailing: tuple[Field, ...] = ()
    # Optional attributes that MLIR has, and the spec does not.
    omitted: tuple[str, ...] = ()
    # Attributes that MLIR requires, or does not, unlike the spec.
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    # Those that files of older releases lack, oldest first.
    added: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Entry:
    """What ops, types and attributes have in common. `name` is the full one."""

    name: str
    mnemonic: str
    ref: Ref
    summary: str
    description: str
    # Each name is bound before it is used.
    constraints: tuple[Constraint, ...]
    format: Format | None
    hooks: tuple[Hook, ...]
    availability: Availability
    unported: Unported
    implementations: tuple[Implementation, ...]

    @property
    def members(self) -> tuple[Member, ...]:
        raise NotImplementedError

    @property
    def location(self) -> Location:
        return self.ref.location

    def hook(self, role: str) -> Hook | None:
        return next((hook for hook in self.hooks if hook.role == role), None)

    def hooks_for(self, *roles: str) -> list[Hook]:
        return [hook for hook in self.hooks if hook.role in roles]

    def custom_hook(self, directive: Custom, verb: Literal["parse", "print"]) -> Hook:
        hooks = self.hooks_for(f"custom_{verb}")
        return next(hook for hook in hooks if hook.location == directive.location)


@dataclass(frozen=True, eq=False)
class Definition(Entry):
    """A type or an attribute of a dialect."""

    is_type: bool
    parameters: tuple[Parameter, ...]
    is_shaped: bool
    mixes_sizes: bool
    encodings: tuple[Encoding, ...]

    @property
    def members(self) -> tuple[Member, ...]:
        return self.parameters

    @property
    def has_type(self) -> bool:
        """Whether it is an attribute with a type, as a number is."""
        return not self.is_type and any(
            each.name == "type" and isinstance(each.kind, TypeKind) and each.is_one
            for each in self.parameters
        )


@dataclass(frozen=True, eq=False)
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
    literals: tuple[LiteralOperand, ...]
    defaults: tuple[Default, ...]
    # Names that are no constraints, since only `infer` and methods need them.
    unchecked_lets: tuple[Let, ...]
    # Whether the `parse` hook only adds to what the format reads.
    is_format_first: bool
    has_operand_segments: bool
    has_result_segments: bool
    opcode: int | None
    instruction_set: str | None
    # Only a binary needs these to be constant, so that a rewrite may make them so.
    constant_operands: tuple[Value, ...]
    example: Quote | None
    # None if the op does not list them.
    effects: tuple[Effect, ...] | None
    control_flow: tuple[Way, ...]
    # None if a hook computes the op, or nothing does.
    computation: Computation | None
    property_layout: PropertyLayout
    array_call: ArrayCall | None
    # What builds the region that is implied.
    implied_body: Expr | None

    @property
    def members(self) -> tuple[Member, ...]:
        return (
            *self.attributes,
            *self.operands,
            *self.results,
            *self.regions,
            *self.successors,
        )

    @property
    def overloads(self) -> Overloads | None:
        return next((c for c in self.constraints if isinstance(c, Overloads)), None)

    @property
    def size_attributes(self) -> list[str]:
        """The attributes that hold how many values each member has."""
        names = ["operandSegmentSizes"] if self.has_operand_segments else []
        if self.has_result_segments:
            names.append("resultSegmentSizes")
        return names + [value.sizes for value in self.operands if value.sizes]

    @property
    def mixed_lists(self) -> list[tuple[Value, Attribute]]:
        """The operands that hold the dynamic items of an attribute, each with that."""
        operands = {operand.name: operand for operand in self.operands}
        names = ((dynamic_operand(each.kind), each) for each in self.attributes)
        return [(operands[name], each) for name, each in names if name]

    def infers(self, result: Value) -> bool:
        matches = (each for each in self.constraints if isinstance(each, Match))
        return any(each.member is result and each.inferred for each in matches)

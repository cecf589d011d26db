"""The steps of a printer.

A `Keep...` step makes an op print in generic form if its own would lose something.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from opgen.model import formats as f
from opgen.model.entries import Hook
from opgen.model.expressions import Expr, Written
from opgen.model.formats import Element
from opgen.model.members import Attribute, Member, Region, Value
from opgen.model.references import Ref

from ..reading import Read, ReadAll
from ..steps import Block, Lookup, Step, Target

# The local for the printer's table of value names.
NAMES = "names#0"


def _locals(members: Iterable[Member]) -> Iterator[str]:
    return (member.variable for member in members)


def _shown_locals(element: Element) -> Iterator[str]:
    if isinstance(element, f.Variable):
        yield element.member.variable
    if isinstance(element, f.Directive):
        yield from _locals(filter(None, (element.region, element.like)))
    for child in f.children_of(element):
        yield from _shown_locals(child)


@dataclass(frozen=True)
class Show:
    """The text of a variable or a directive."""

    element: Element
    # The dialect's class whose name is left out.
    stripped: Ref | None = None
    # Whether a `<` may follow at once, which a bare name would take as its own.
    is_before_angle: bool = False
    # For a dictionary: the properties that it leaves out, or None for all.
    elsewhere: tuple[str, ...] | None = None
    # For a custom directive of a type or an attribute.
    hook: Hook | None = None
    # For `counters`: the operand whose values the region's other arguments get.
    assigned: tuple[Member, ...] = ()

    def reads(self) -> Iterator[str]:
        yield from _locals(self.assigned)
        yield from _shown_locals(self.element)
        member = f.member_of(self.element)
        if isinstance(member, Value) and member.is_one:
            yield NAMES


class NewLine:
    """A line break, with the indentation behind it."""


Piece = str | Show | NewLine


@dataclass(frozen=True)
class ReadNames(Lookup):
    target: Target


class ReadStored(Read):
    """An attribute as the op stores it, or else its default."""


@dataclass(frozen=True)
class Write(Step):
    pieces: tuple[Piece, ...]

    def reads(self) -> Iterator[str]:
        for piece in self.pieces:
            if isinstance(piece, Show):
                yield from piece.reads()


@dataclass(frozen=True)
class WriteStruct(Step):
    fields: tuple[tuple[Attribute, Show], ...]
    is_before_angle: bool


@dataclass(frozen=True)
class WriteRegions(Step):
    # None for all of them.
    shown: Region | None
    # The regions, if each has a terminator that the text may leave out.
    implying: tuple[Region, ...]
    has_arguments: bool

    def reads(self) -> Iterator[str]:
        return _locals([*self.implying, *([self.shown] if self.shown else [])])


@dataclass(frozen=True)
class WriteCustom(Step):
    hook: Hook
    arguments: tuple[Element, ...]
    # The properties that `attr-dict` leaves out.
    elsewhere: tuple[str, ...]
    # An imported op has its generic form until the hook is written.
    is_unported: bool

    def reads(self) -> Iterator[str]:
        return (name for each in self.arguments for name in _shown_locals(each))


@dataclass(frozen=True)
class _Presence(Step):
    members: tuple[Member, ...]

    def reads(self) -> Iterator[str]:
        return _locals(m for m in self.members if not is_present_if_nonempty(m))


def is_present_if_nonempty(member: Member) -> bool:
    """A required list is always stored, so its plain value tells."""
    return isinstance(member, Attribute) and member.is_required


@dataclass(frozen=True)
class IfPresent(_Presence, Block):
    """Any of the members is present; if `is_inverted`, none is."""

    is_inverted: bool = False


class OwnLines(Block):
    """No line of this text may look like the start of another op."""


class KeepPresent(_Presence):
    """These belong to the branch of a group that is not taken."""


class KeepAbsent(_Presence):
    """Without this attribute, a later keyword would be read as one."""


@dataclass(frozen=True)
class KeepProperties(Step):
    """The format has no place for properties besides these."""

    shown: tuple[str, ...]


@dataclass(frozen=True)
class KeepEmptyList(Step):
    """It has no text, so it would be read back as absent."""

    attribute: Attribute


@dataclass(frozen=True)
class KeepStringType(Step):
    """A string's short form has no place for a type."""

    attribute: Attribute

    def reads(self) -> Iterator[str]:
        yield self.attribute.variable


@dataclass(frozen=True)
class KeepLocation(Step):
    """At the end of an op, a location would be read back as the op's own."""

    show: Show

    def reads(self) -> Iterator[str]:
        return self.show.reads()


@dataclass(frozen=True)
class KeepEmptyBlock(Step):
    """`{}` is read back as a region without a block."""

    region: Region

    def reads(self) -> Iterator[str]:
        yield self.region.variable


class KeepImplied(Step):
    """The text leaves the region out, so it must be what the spec builds."""


@dataclass(frozen=True)
class KeepArguments(Step):
    """Only the values of `assigned` give names to the region's arguments."""

    region: Region
    assigned: Member

    def reads(self) -> Iterator[str]:
        return _locals([self.region, self.assigned])


@dataclass(frozen=True)
class KeepTypes(Step):
    """The parser would work the value's types out as `type`."""

    value: Value
    type: Expr

    def reads(self) -> Iterator[str]:
        yield self.value.variable
        for node in self.type.walk():
            if isinstance(node, Written) and isinstance(node.part, Member):
                yield node.part.variable


@dataclass(frozen=True)
class KeepInferred(Step):
    """The parser would infer the results at these positions."""

    positions: tuple[int, ...]


@dataclass(frozen=True)
class PrintByHook(Step):
    hook: Hook


PrintStep = (
    ReadNames
    | ReadAll
    | Read
    | ReadStored
    | Write
    | WriteStruct
    | WriteRegions
    | WriteCustom
    | IfPresent
    | OwnLines
    | PrintByHook
    | KeepPresent
    | KeepAbsent
    | KeepProperties
    | KeepEmptyList
    | KeepStringType
    | KeepLocation
    | KeepEmptyBlock
    | KeepImplied
    | KeepArguments
    | KeepTypes
    | KeepInferred
)

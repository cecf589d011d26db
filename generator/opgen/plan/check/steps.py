"""The steps of a verifier. `what` names the thing that is checked, for its error."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.entries import Hook
from opgen.model.expressions import Expr, Name
from opgen.model.members import Attribute, Parameter, Region, Successor, Value
from opgen.model.patterns import Pattern
from opgen.model.references import TypeClass

from ..reading import Read, ReadAll
from ..steps import Block, Let, Loop, Step, Target

Targets = tuple[Target | None, ...]


class ReadPlain(Read):
    """A member as expressions see it: a plain value, or a list if it is optional."""


@dataclass(frozen=True)
class ForEach(Loop):
    target: Target | None
    items: Expr


@dataclass(frozen=True)
class ForEachType(Loop):
    """The types in an attribute that is a list, however deep."""

    target: Target | None
    attribute: Attribute


@dataclass(frozen=True)
class IfAny(Block):
    items: Expr


@dataclass(frozen=True)
class IfGiven(Block):
    parameter: Name


@dataclass(frozen=True)
class IfStored(Block):
    attribute: Attribute


@dataclass(frozen=True)
class CheckGroups(Step):
    """The stored sizes of a variadic of variadics add up."""

    value: Value


@dataclass(frozen=True)
class Choose(Step):
    """A type that the builder's caller gives, or else that the result `shows`."""

    target: Target | None
    what: str
    argument: Name
    shows: Expr | None

    @property
    def has_effect(self) -> bool:
        return False


@dataclass(frozen=True)
class Overload(Step):
    """Some row fits. With `targets`, the row fills in the columns that are open."""

    targets: Targets
    columns: tuple[Expr | Attribute, ...]


@dataclass(frozen=True)
class Require(Step):
    holds: Expr
    message: str
    shown: tuple[Name, ...]


@dataclass(frozen=True)
class Test(Step):
    """The subject fits a pattern whose names are all bound."""

    what: str
    subject: Expr
    pattern: Pattern


@dataclass(frozen=True)
class Agree(Step):
    """A name is bound twice. With `target`, an unknown takes the other side's value."""

    target: Target | None
    variable: Name
    first_place: str
    other: Expr
    place: str


@dataclass(frozen=True)
class AgreeOnType(Step):
    variable: Name
    first_place: str
    other: Expr
    place: str


@dataclass(frozen=True)
class Cast(Step):
    target: Target | None
    what: str
    subject: Expr
    cls: TypeClass


@dataclass(frozen=True)
class TakeElement(Step):
    """The element type of a shaped type, ranked or not."""

    target: Target | None
    what: str
    subject: Expr
    cls: TypeClass


@dataclass(frozen=True)
class Split(Step):
    """A ranked type into its parts. `sizes` has a target for each if `rank` is set."""

    element: Target | None
    sizes: Targets | Target | None
    what: str
    subject: Expr
    cls: TypeClass
    rank: int | None
    takes_unranked: bool


@dataclass(frozen=True)
class Unpack(Step):
    """A list has exactly this length."""

    targets: Targets
    what: str
    subject: Expr
    length: int


@dataclass(frozen=True)
class AtLeast(Step):
    what: str
    subject: Expr
    length: int


@dataclass(frozen=True)
class First(Step):
    """The type of the first of a variadic's values, which must have one."""

    target: Target | None
    what: str
    items: Expr


@dataclass(frozen=True)
class AttributeType(Step):
    """The type that an attribute is or has. A builder's plain value gets `hint`."""

    target: Target | None
    attribute: Attribute
    hint: Expr | None
    may_be_plain: bool

    @property
    def has_effect(self) -> bool:
        return self.may_be_plain


@dataclass(frozen=True)
class NeedType(Step):
    """Nothing infers this result, so the builder's caller must have given its type."""

    result: Value
    local: Name
    # Chooses a type if the caller has not.
    hook: Hook | None = None


@dataclass(frozen=True)
class Infer(Step):
    """Give a result its type if it has none. Later steps check it."""

    local: Name
    type: Expr


@dataclass(frozen=True)
class Expect(Step):
    """Check a result's type, or infer it."""

    what: str
    local: Name
    type: Expr
    # Whether the type is at hand, so that it can be compared before anything is called.
    is_ready: bool
    # Whether a more or less exact type will do.
    is_loose: bool


@dataclass(frozen=True)
class ExpectShaped(Step):
    """Like `Expect`, where a size may be dynamic. `targets` get the more exact sizes."""

    targets: Targets
    what: str
    local: Name
    cls: TypeClass
    element: Expr
    sizes: Expr
    is_static: bool
    takes_unranked: bool


@dataclass(frozen=True)
class ExpectAll(Step):
    what: str
    local: Name
    types: Expr
    is_loose: bool


@dataclass(frozen=True)
class ForEachRegion(Loop):
    target: Target | None
    region: Region


@dataclass(frozen=True)
class RegionStep(Step):
    region: Region
    # For a variadic region: the one at hand.
    local: Name | None


@dataclass(frozen=True)
class CountBlocks(RegionStep):
    least: int
    most: int | None


@dataclass(frozen=True)
class EntryArguments(RegionStep):
    types: Expr


class HoldsOnly(RegionStep):
    """All ops inside are of the dialects that the region allows."""


class EndsWith(RegionStep):
    """Each block ends in the region's terminator."""


@dataclass(frozen=True)
class Yields(RegionStep):
    """The terminators at which control leaves the region give back these types."""

    types: Expr


@dataclass(frozen=True)
class EdgesAgree(Step):
    """Each value that the op's control flow passes has the type of what it becomes."""

    # If known: the operands that are all that can flow into the regions from outside.
    entering: tuple[Value, ...] | None


@dataclass(frozen=True)
class PassesTo(Step):
    """The operands for a successor fit its arguments."""

    successor: Successor


@dataclass(frozen=True)
class RefersTo(Step):
    attribute: Attribute
    ops: tuple[str, ...]


@dataclass(frozen=True)
class Printable(Step):
    """A parameter is present only if the format would show it."""

    parameter: Parameter
    anchors: tuple[Parameter, ...]
    # Whether it stands in the branch of the anchors, and not in the other one.
    is_beside: bool
    message: str


@dataclass(frozen=True)
class RunHook(Step):
    hook: Hook
    takes_symbols: bool = False


CheckStep = (
    ReadAll
    | ReadPlain
    | Let
    | ForEach
    | ForEachType
    | ForEachRegion
    | IfAny
    | IfGiven
    | IfStored
    | CheckGroups
    | Choose
    | Overload
    | Require
    | Test
    | Agree
    | AgreeOnType
    | Cast
    | TakeElement
    | Split
    | Unpack
    | AtLeast
    | First
    | AttributeType
    | NeedType
    | Infer
    | Expect
    | ExpectShaped
    | ExpectAll
    | CountBlocks
    | EntryArguments
    | HoldsOnly
    | EndsWith
    | Yields
    | EdgesAgree
    | PassesTo
    | RefersTo
    | Printable
    | RunHook
)

"""The steps of a parser.

`may_end` marks an optional part at the end of a format, which must leave the next op alone.
"""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.entries import Hook
from opgen.model.expressions import Expr
from opgen.model.formats import Dictionary, DirectiveName, Element
from opgen.model.members import Attribute, Parameter, Region, Value
from opgen.model.references import Ref

from ..steps import Block, Step
from .slots import SIGNATURE, Slot


@dataclass(frozen=True)
class Item:
    """A variable, or a directive that holds one thing."""

    element: Element
    slot: Slot
    # The dialect's class whose name the text leaves out.
    stripped: Ref | None = None

    @property
    def has_keyword(self) -> bool:
        return isinstance(self.element, Dictionary) and self.element.has_keyword


@dataclass(frozen=True)
class StartAbsent(Step):
    """What the slot holds unless an optional part fills it."""

    slot: Slot


@dataclass(frozen=True)
class ExpectTokens(Step):
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class SetFlag(Step):
    """A unit attribute, for which the keywords around it stand."""

    slot: Slot


@dataclass(frozen=True)
class ReadItem(Step):
    item: Item
    # Whether the slot is left empty unless the item comes next.
    is_optional: bool = False
    may_end: bool = False


@dataclass(frozen=True)
class ReadBody(Step):
    """A function's first region, whose arguments stood in its signature."""

    slot: Slot
    signature: Slot = SIGNATURE


@dataclass(frozen=True)
class ReadFunctionalType(Step):
    inputs: Slot
    results: Slot


@dataclass(frozen=True)
class ReadCustom(Step):
    hook: Hook
    given: tuple[Slot, ...]
    filled: tuple[Slot, ...]


@dataclass(frozen=True)
class ReadDirective(Step):
    name: DirectiveName
    filled: tuple[Slot, ...]
    # The attribute whose kind it must know.
    attribute: Attribute | None = None


@dataclass(frozen=True)
class ReadStruct(Step):
    fields: tuple[tuple[Parameter, Item], ...]

    @property
    def required(self) -> tuple[str, ...]:
        return tuple(each.name for each, _ in self.fields if each.is_required)


@dataclass(frozen=True)
class IfToken(Block):
    """Take the token if it comes next."""

    token: str
    may_end: bool = False


@dataclass(frozen=True)
class IfNext(Block):
    """Look for the item, and leave it to the body. None stands for any keyword."""

    item: Item | None
    may_end: bool = False


@dataclass(frozen=True)
class IfFilled(Block):
    """A custom directive has read something."""

    slots: tuple[Slot, ...]


@dataclass(frozen=True)
class ReadClauses(Step):
    """Each keyword with its steps, in any order and at most once."""

    clauses: tuple[tuple[str, tuple[Step, ...]], ...]
    may_end: bool

    @property
    def keywords(self) -> tuple[str, ...]:
        return tuple(keyword for keyword, _ in self.clauses)


@dataclass(frozen=True)
class SameCount(Step):
    """As many types as values, where several variadics could hide a difference."""

    values: Slot
    types: Slot


@dataclass(frozen=True)
class Derived:
    """The types of a value that the text leaves out. Without `type`, the op infers them."""

    value: Value
    type: Expr | None
    # Where one type serves all values: the slot that tells how many there are,
    # and how many in that slot belong to other operands.
    counted: Slot | None = None
    others: int = 0


# One stretch of an op's operands, types, regions or successors.
Run = Slot | Derived


@dataclass(frozen=True)
class ReadNamedRegion(Step):
    """A region whose arguments have been named: its counters, then what is assigned."""

    slot: Slot
    counters: Slot | None
    # None for `index`.
    counter_type: Run | None
    assigned: tuple[Slot, Run] | None


@dataclass(frozen=True)
class StartImplied(Step):
    """A region that the text leaves out. `Create` fills it."""

    slot: Slot


@dataclass(frozen=True)
class EqualGroups(Step):
    """Without stated sizes, an op shares its values equally among its variadics."""

    groups: tuple[tuple[Value, Run], ...]


@dataclass(frozen=True)
class FinishRegion(Step):
    """Add the block or the terminator that the text may leave out."""

    region: Region
    slot: Slot
    # Where the region stands in a slot that holds them all.
    index: int | None


@dataclass(frozen=True)
class Sizes:
    """An attribute with the length of each run, or of each group in one operand."""

    name: str
    runs: tuple[Run, ...] | Slot


@dataclass(frozen=True)
class Create(Step):
    operands: tuple[Run, ...]
    operand_types: tuple[Run, ...]
    result_types: tuple[Run, ...]
    shown: tuple[Attribute, ...]
    sizes: tuple[Sizes, ...]
    # The slots for `function-signature`, `prop-dict` and `attr-dict` that are filled.
    signature: Slot | None
    properties: Slot | None
    attributes: Slot | None
    regions: tuple[Run, ...]
    successors: tuple[Run, ...]
    fills_region: bool


@dataclass(frozen=True)
class Construct(Step):
    parameters: tuple[Slot, ...]


@dataclass(frozen=True)
class ParseByHook(Step):
    hook: Hook
    # The hook leaves the implied region out, and the op gets it afterwards.
    fills_region: bool = False


ParseStep = (
    StartAbsent
    | ExpectTokens
    | SetFlag
    | ReadItem
    | ReadBody
    | ReadFunctionalType
    | ReadCustom
    | ReadDirective
    | ReadNamedRegion
    | StartImplied
    | ReadStruct
    | IfToken
    | IfNext
    | IfFilled
    | ReadClauses
    | SameCount
    | EqualGroups
    | FinishRegion
    | Create
    | Construct
    | ParseByHook
)

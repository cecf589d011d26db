"""Interfaces, and how ops, types and attributes implement them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ..expressions import Expr
from ..members import Region
from ..problems import Location
from ..references import BuiltinClass, Ref
from ..sorts import BOOL, CALLEE, EDGE, EFFECT, INT, REGION, STR, VALUES, ListOf, Sort

if TYPE_CHECKING:
    from ..entries import Entry, Hook

# Expressions have one sort for all numbers, but a signature tells floats apart.
MethodSort = Sort | Literal["float"]
Subject = Literal["ops", "types", "attributes"]


def expression_sort(sort: MethodSort) -> Sort:
    return INT if sort == "float" else sort


@dataclass(frozen=True)
class Method:
    name: str
    returns: MethodSort
    arguments: tuple[tuple[str, MethodSort], ...] = ()
    summary: str = ""
    is_required: bool = True
    # What those get that leave it out. A builtin interface has its defaults in the runtime.
    default: Expr | None = None
    default_text: str = ""


@dataclass(frozen=True, eq=False)
class Interface:
    name: str
    methods: tuple[Method, ...]
    subject: Subject = "ops"
    # None for a builtin one.
    ref: Ref | None = None
    summary: str = ""
    description: str = ""


@dataclass(frozen=True)
class Answer:
    """One method of one implementation: an expression, or else a hook."""

    method: Method
    expression: Expr | None = None
    text: str = ""
    hook: Hook | None = None


@dataclass(frozen=True)
class Implementation:
    interface: Interface
    answers: tuple[Answer, ...]
    location: Location
    # Whether it follows from the op's traits, successors, effects or control flow.
    is_implied: bool = False

    @property
    def hooks(self) -> list[Hook]:
        return [answer.hook for answer in self.answers if answer.hook]


@dataclass(frozen=True)
class Attachment:
    """Implementations for what another dialect, or the runtime, defines."""

    target: Entry | BuiltinClass
    implementations: tuple[Implementation, ...]


@dataclass(frozen=True)
class Effect:
    kind: str
    # A list of values, or None if it may be any memory.
    values: Expr | None
    text: str


@dataclass(frozen=True)
class Way:
    """Control goes from `source` to `target`. None is the start or the end of the op."""

    source: Region | None
    target: Region | None
    # From the start: the list of operands that go along.
    passes: Expr | None = None
    passes_text: str = ""


EFFECT_KINDS = ("read", "write", "allocate", "free")

CALL = Interface(
    "CallInterface",
    (
        Method("call_target", CALLEE),
        Method("call_arguments", VALUES, is_required=False),
        Method("may_inline", BOOL, is_required=False),
    ),
)
CALLABLE = Interface(
    "CallableInterface",
    (
        Method("callable_region", REGION, is_required=False),
        Method("may_inline", BOOL, is_required=False),
        Method("jump_op", STR, is_required=False),
    ),
)
BRANCH = Interface("BranchInterface", (Method("successor_operands", ListOf(VALUES)),))
YIELD = Interface("YieldInterface", (Method("yielded_values", VALUES),))
REGION_BRANCH = Interface(
    "RegionBranchInterface", (Method("region_edges", ListOf(EDGE)),)
)
EFFECTS = Interface("EffectInterface", (Method("memory_effects", ListOf(EFFECT)),))
BUILTIN = {
    each.name: each for each in (CALL, CALLABLE, BRANCH, YIELD, REGION_BRANCH, EFFECTS)
}

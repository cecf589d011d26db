"""The steps of a rewrite rule, a fragment, a table or the method of an interface.

A `Need...` step gives up unless it holds. Where a verifier lets an unknown size pass,
these must be sure.
"""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.entries import Hook
from opgen.model.expressions import Expr
from opgen.model.members import Region
from opgen.model.patterns import Pattern
from opgen.model.references import Ref, TypeClass
from opgen.model.rewrites import Choice, Field

from ..check.steps import AttributeType, ReadPlain
from ..steps import Let, Step, Target


@dataclass(frozen=True, kw_only=True)
class Guard(Step):
    # For a conversion's error: what was needed, and what to show of that which was found.
    reason: str = ""
    shown: tuple[tuple[str, Expr], ...] = ()


@dataclass(frozen=True)
class Swap(Step):
    """Two operands, the other way round if that `bit` of `order` is set."""

    targets: tuple[Target | None, ...]
    operands: tuple[Expr, ...]
    order: Expr
    bit: int


@dataclass(frozen=True)
class Need(Guard):
    condition: Expr


@dataclass(frozen=True)
class NeedFit(Guard):
    subject: Expr
    pattern: Pattern


@dataclass(frozen=True)
class NeedSame(Guard):
    """Values that the pattern gives one name."""

    first: Expr
    second: Expr


@dataclass(frozen=True)
class NeedLength(Guard):
    items: Expr
    length: int
    may_be_longer: bool = False


@dataclass(frozen=True)
class NeedOp(Guard):
    subject: Expr
    op: Ref


@dataclass(frozen=True)
class NeedResult(Guard):
    """The value is that result of its op, or one of them."""

    value: Expr
    result: Expr
    is_one: bool


@dataclass(frozen=True)
class NeedClass(Guard):
    subject: Expr
    cls: TypeClass


@dataclass(frozen=True)
class NeedRank(Guard):
    subject: Expr


@dataclass(frozen=True)
class CheckKey(Step):
    """A caller may pass anything, and a wrong key is a mistake, not a miss."""

    key: Field
    local: Expr


@dataclass(frozen=True)
class TryRow(Step):
    # Each key that the row restricts, with its alternatives.
    keys: tuple[tuple[Expr, tuple[Choice, ...]], ...]
    conditions: tuple[Expr, ...]
    cells: tuple[Expr, ...]


class GiveUp(Step):
    """No row fits."""


@dataclass(frozen=True)
class Replace(Step):
    """Each is a value or a list of values."""

    values: tuple[Expr, ...]


@dataclass(frozen=True)
class Return(Step):
    value: Expr


@dataclass(frozen=True)
class AskHook(Step):
    """Return what the hook gives for the method's arguments."""

    hook: Hook


@dataclass(frozen=True)
class ReturnEffects(Step):
    # Each kind with a list of values, or with None for any memory.
    effects: tuple[tuple[str, Expr | None], ...]


@dataclass(frozen=True)
class ReturnEdges(Step):
    # Source, target and operands. None is the start or the end of the op.
    ways: tuple[tuple[Region | None, Region | None, Expr | None], ...]


RewriteStep = (
    Let
    | ReadPlain
    | AttributeType
    | Swap
    | AskHook
    | ReturnEffects
    | ReturnEdges
    | Need
    | NeedFit
    | NeedSame
    | NeedLength
    | NeedOp
    | NeedResult
    | NeedClass
    | NeedRank
    | CheckKey
    | TryRow
    | GiveUp
    | Replace
    | Return
)

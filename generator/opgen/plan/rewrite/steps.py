"""The steps of a rewrite rule, a fragment or a table.

A `Need...` step gives up unless it holds. Where a verifier lets an unknown size pass,
these must be sure.
"""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.expressions import Expr
from opgen.model.patterns import Pattern
from opgen.model.references import Ref, TypeClass
from opgen.model.rewrites import Choice, Field

from ..steps import Let, Step


@dataclass(frozen=True)
class Need(Step):
    condition: Expr


@dataclass(frozen=True)
class NeedFit(Step):
    subject: Expr
    pattern: Pattern


@dataclass(frozen=True)
class NeedSame(Step):
    """Values that the pattern gives one name."""

    first: Expr
    second: Expr


@dataclass(frozen=True)
class NeedLength(Step):
    items: Expr
    length: int
    may_be_longer: bool = False


@dataclass(frozen=True)
class NeedOp(Step):
    subject: Expr
    op: Ref


@dataclass(frozen=True)
class NeedResult(Step):
    """The value is that result of its op, or one of them."""

    value: Expr
    result: Expr
    is_one: bool


@dataclass(frozen=True)
class NeedClass(Step):
    subject: Expr
    cls: TypeClass


@dataclass(frozen=True)
class NeedRank(Step):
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


RewriteStep = (
    Let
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

"""Conversions and passes."""

from __future__ import annotations

from dataclasses import dataclass

from ..constraints import Condition, Let
from ..entries import Hook
from ..expressions import Expr
from ..patterns import Pattern
from ..references import Ref
from ..rewrites import Option, Rule


@dataclass(frozen=True, eq=False)
class TypeRule:
    """Types that fit `match` become `replacement`."""

    match: Pattern
    constraints: tuple[Condition | Let, ...]
    replacement: Expr
    replacement_text: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Conversion:
    ref: Ref
    summary: str
    # The names of dialects, and the full names of ops.
    illegal: tuple[str, ...]
    legal: tuple[str, ...]
    types: tuple[TypeRule, ...]
    rules: tuple[Rule, ...]

    @property
    def name(self) -> str:
        return self.ref.key


@dataclass(frozen=True)
class Pass:
    """It has one of `rule_sets`, `conversion`, `hook` and `pipeline`."""

    ref: Ref
    summary: str
    description: str
    options: tuple[Option, ...]
    rule_sets: tuple[Ref, ...] = ()
    conversion: Ref | None = None
    hook: Hook | None = None
    pipeline: str = ""

    @property
    def name(self) -> str:
        return self.ref.key

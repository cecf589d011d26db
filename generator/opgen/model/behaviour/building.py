"""What an op's constructor does for its caller."""

from __future__ import annotations

from dataclasses import dataclass

from ..expressions import Expr
from ..members import Attribute, Value

# In the type of a literal: the shape of what the caller gives.
SIZES = "sizes"


@dataclass(frozen=True)
class LiteralOperand:
    """An operand that may be given as numbers, which become a constant of `type`."""

    operand: Value
    type: Expr
    # Whether signless integers are given without a sign.
    is_unsigned: Expr | None


@dataclass(frozen=True)
class Default:
    """For an argument that is left out. The op and its text still need the member."""

    member: Attribute | Value
    value: Expr

    @property
    def is_fixed(self) -> bool:
        return not any(self.value.names())

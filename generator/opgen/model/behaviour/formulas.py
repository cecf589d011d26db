"""What an op computes, as formulas over one element of each operand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, assert_never

from ..constraints import Let
from ..expressions import Expr, Node
from ..members import Attribute, Value


@dataclass(frozen=True)
class Element:
    """One element of an operand."""

    operand: Value


@dataclass(frozen=True)
class Named:
    """What a `let` of the formula gave."""

    name: str


@dataclass(frozen=True)
class Stored:
    """An attribute that may hold a float, to the last bit."""

    attribute: Attribute


@dataclass(frozen=True)
class Fixed:
    """A number or a condition that is the same for all elements."""

    expression: Expr


Operator = Literal["+", "-", "*", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Infix:
    operator: Operator
    left: Term
    right: Term


@dataclass(frozen=True)
class Prefix:
    operator: Literal["-", "~"]
    operand: Term


@dataclass(frozen=True)
class Apply:
    """One of `formula_functions`, or an operator whose result may be undefined."""

    function: str
    arguments: tuple[Term, ...]
    # A type, and then perhaps a rounding mode.
    settings: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Branch:
    """A conditional whose test is the same for all elements."""

    test: Expr
    then: Term
    otherwise: Term


Term = Element | Named | Stored | Fixed | Infix | Prefix | Apply | Branch


@dataclass(frozen=True)
class Formula:
    term: Term
    # As it is written, for docs.
    text: str


@dataclass(frozen=True)
class NamedFormula(Formula):
    name: str


@dataclass(frozen=True)
class Case:
    """A formula for each result. `name` is a case of the enum, or empty without one."""

    name: str
    results: tuple[Formula, ...]


@dataclass(frozen=True)
class Computation:
    # A plain `Let` mentions no element.
    lets: tuple[Let | NamedFormula, ...]
    # Where one fails, the results are undefined.
    conditions: tuple[Formula, ...]
    # The enum that chooses among the cases. Without one, there is one case.
    by: Attribute | None
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class ArrayCall:
    """A call of an importable function, which gets arrays for values."""

    module: str
    function: str
    arguments: tuple[Expr, ...]


def leaves(term: Term) -> Iterator[Element | Named | Stored | Node]:
    """Yield what a term reads."""
    match term:
        case Element() | Named() | Stored():
            yield term
        case Fixed(expression):
            yield expression
        case Infix(_, left, right):
            yield from (*leaves(left), *leaves(right))
        case Prefix(_, operand):
            yield from leaves(operand)
        case Apply(_, arguments, settings):
            for argument in arguments:
                yield from leaves(argument)
            yield from settings
        case Branch(test, then, otherwise):
            yield from (test, *leaves(then), *leaves(otherwise))
        case _:
            assert_never(term)

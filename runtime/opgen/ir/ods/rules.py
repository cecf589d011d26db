"""What generated rewrite rules and tables are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ..errors import Error, NoAnswer
from ..unknown import UNKNOWN, UNKNOWN_SIZES
from ..values import Value
from .functions import is_known
from .matching import show

T = TypeVar("T")


class Rule:
    """`apply` takes an op called `root`, and builds the values that replace its results.

    It returns None, or raises NoAnswer, if the rule does not apply.
    """

    __slots__ = ("apply", "benefit", "name", "root")

    def __init__(
        self,
        name: str,
        root: str,
        apply: Callable[[Any], Sequence[Value] | None],
        *,
        benefit: int,
    ) -> None:
        self.name, self.root, self.apply, self.benefit = name, root, apply, benefit


class RuleSet:
    """Rules that are asked for together, by one name."""

    __slots__ = ("name", "rules")

    def __init__(self, name: str, *rules: Rule) -> None:
        self.name, self.rules = name, rules


def known(value: T) -> T:
    """Keep a dynamic size out of attributes and table keys."""
    if not is_known(value):
        raise NoAnswer(f"{show(value)} is not known until run time")
    return value


def given(value: object) -> Any:
    """Return an attribute for a builder: None if rules see it as absent."""
    is_absent = value is UNKNOWN or value is UNKNOWN_SIZES
    return None if is_absent or isinstance(value, str) and not value else known(value)


def no_answer(table: str, /, **keys: object) -> NoAnswer:
    shown = ", ".join(f"{name}={show(value)}" for name, value in keys.items())
    return NoAnswer(f"{table} has no answer for {shown}")


def one_of(key: str, value: str, cases: Sequence[str]) -> None:
    """Refuse a misspelt key, which would otherwise get the table's default."""
    if value not in cases:
        raise Error(f"{key} is one of {', '.join(cases)}, not {show(value)}")


def is_same(found: object, wanted: object) -> bool:
    """Whether two numbers or lists are equal for sure."""
    return is_known(found) and is_known(wanted) and found == wanted


def at_most_one(values: Sequence[Value]) -> Value | None:
    """Return an optional operand for a builder. Rules see it as a list."""
    if len(values) > 1:
        raise Error(f"an optional operand cannot be {len(values)} values")
    return values[0] if values else None

"""The parts of assembly formats that take more than a line to parse or print."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from functools import lru_cache
from types import FunctionType
from typing import Any, TypeVar, TypeVarTuple, overload

from ...builtin.attribute import Attribute
from ...core.operation import Attributes
from ...core.values import Value
from ...support.errors import Error
from ...text.parsing.parser import Parser
from .ends import at_end

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@overload
def parse_custom(hook: Callable[[*Ts], T], count: int, *arguments: *Ts) -> T: ...
@overload
def parse_custom(
    hook: Callable[..., Sequence[Any]], count: int, *arguments: Any
) -> Any: ...
def parse_custom(hook: Callable[..., Any], count: int, *arguments: *Ts) -> Any:
    """Call a custom directive's parser, and say how many values are due if it asks."""
    if not isinstance(hook, FunctionType) or not _asks_for_count(hook):
        return hook(*arguments)
    values = list(hook(*arguments, value_count=count))
    if len(values) != count:
        raise Error(
            f"the hook '{hook.__name__}' must return as many values as "
            f"its value_count, {count}, not {len(values)}"
        )
    return values[0] if count == 1 else values


@lru_cache(maxsize=1024)
def _asks_for_count(hook: FunctionType) -> bool:
    # Slow to import, and most dialects never get here.
    from inspect import signature

    parameter = signature(hook).parameters.get("value_count")
    return parameter is not None and parameter.kind is parameter.KEYWORD_ONLY


def clauses(p: Parser, keywords: Sequence[str], may_end: bool = False) -> Iterator[str]:
    """Read the keywords of an `oilist`, in any order and each at most once."""
    seen: set[str] = set()
    while not (may_end and at_end(p)):
        start = p.offset
        for keyword in keywords:
            if p.accept(keyword):
                break
        else:
            return
        if keyword in seen:
            raise p.error(f"the clause '{keyword}' is given twice", start)
        seen.add(keyword)
        yield keyword


def parse_groups(p: Parser, items: Callable[[], list[T]]) -> list[list[T]]:
    """Read `(a, b), (), (c)`."""

    def group() -> list[T]:
        p.expect("(")
        found = items()
        p.expect(")")
        return found

    return p.comma_list(group) if p.at("(") else []


def groups_text(
    text: Callable[[Iterable[Value]], str], groups: Iterable[Iterable[Value]]
) -> str:
    return ", ".join([f"({text(group)})" for group in groups])


def equal_groups(groups: Mapping[str, Sized]) -> None:
    """Refuse groups that the op, which keeps no sizes, would deal out in another way."""
    if len({len(group) for group in groups.values()}) > 1:
        sizes = ", ".join(f"{name} has {len(group)}" for name, group in groups.items())
        raise Error(f"its variadic groups must be equal in size; {sizes}")


def merged(listed: Attributes, written: Mapping[str, Attribute | None]) -> Attributes:
    """Join the properties in a `prop-dict` with those that have a syntax of their own."""
    found = dict(listed)
    for name, value in written.items():
        if value is not None and found.setdefault(name, value) != value:
            raise Error(f"'{name}' is given twice")
    return found

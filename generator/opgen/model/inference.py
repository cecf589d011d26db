"""Reads a pattern in both directions: from its names to a type, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import assert_never

from . import expressions as e
from . import patterns as p
from .expressions import Expr
from .patterns import Pattern
from .sorts import INT, INTS, TYPE


def built(pattern: Pattern) -> Expr | None:
    """Return the one type that matches once all names are bound, if there is one."""
    sort = pattern.sort
    match pattern:
        case p.Variable(name):
            return e.Name(name, sort=sort, may_be_unknown=sort in (INT, INTS))
        case p.Exact(name):
            return e.ScalarType(name)
        case p.Computed(expression):
            return expression
        case p.InSet(_, inner):
            return built(inner)
        case p.Both(parts):
            return next(filter(None, map(built, parts)), None)
        case p.Shaped(cls, element, sizes, is_open):
            both = None if sizes is None or is_open else _all_built([element, sizes])
            return None if both is None else e.MakeShaped(cls, both[0], both[1])
        case p.Parametric(cls):
            parameters = _all_built(p.parts_of(pattern))
            return None if parameters is None else e.MakeType(cls, parameters)
        case p.Sequence(parts):
            items = _all_built(parts)
            return (
                None
                if items is None
                else e.Items(items, sort=sort, may_be_unknown=True)
            )
        case p.Rest(inner):
            rest = built(inner)
            return rest and e.Spread(rest, sort=sort, may_be_unknown=True)
        case p.Anything() | p.IntegerOf() | p.Static():
            return None
        case p.Instance() | p.Either() | p.Where():
            return None
        case _:
            assert_never(pattern)


def _all_built(patterns: Iterable[Pattern]) -> tuple[Expr, ...] | None:
    found = [built(pattern) for pattern in patterns]
    return None if None in found else tuple(filter(None, found))


def bindings(pattern: Pattern, subject: Expr) -> Iterator[tuple[str, Expr]]:
    """Yield what each variable is, given that `subject` matches."""
    if isinstance(pattern, p.Variable):
        yield pattern.name, subject
    elif isinstance(pattern, p.Both):
        for part in pattern.parts:
            yield from bindings(part, subject)
    elif isinstance(pattern, p.Shaped):
        yield from bindings(pattern.element, e.Call("element", (subject,), sort=TYPE))
        if pattern.sizes is not None:
            shape = e.Call("shape", (subject,), sort=INTS, may_be_unknown=True)
            yield from bindings(pattern.sizes, shape)
    elif isinstance(pattern, p.Parametric):
        for name, part in pattern.fields:
            yield from bindings(
                part, e.Part(subject, pattern.cls, name, sort=part.sort)
            )
    elif isinstance(pattern, p.Sequence):
        yield from _item_bindings(pattern, subject)


def _item_bindings(pattern: p.Sequence, subject: Expr) -> Iterator[tuple[str, Expr]]:
    for index, part in enumerate(pattern.parts):
        if isinstance(part, p.Rest):
            if len(pattern.parts) == 1:
                yield from bindings(part.pattern, subject)
            return
        is_vague = part.sort in (INT, INTS)
        item = e.Index(
            subject, e.number(index), sort=part.sort, may_be_unknown=is_vague
        )
        yield from bindings(part, item)


def items_of(pattern: p.Sequence, subject: Expr) -> Iterator[tuple[Pattern, Expr]]:
    """Yield each part with what it must match, in a list that is long enough."""
    count, is_behind_rest = len(pattern.parts), False
    for index, part in enumerate(pattern.parts):
        if not isinstance(part, p.Rest):
            position = e.number(index - count if is_behind_rest else index)
            yield part, e.Index(subject, position, is_safe=True, sort=part.sort)
        elif count == 1:
            yield part.pattern, subject
        else:
            is_behind_rest = True
            start = e.number(index) if index else None
            stop = e.number(index + 1 - count) if index + 1 < count else None
            yield part.pattern, e.Slice(subject, start, stop, sort=part.sort)

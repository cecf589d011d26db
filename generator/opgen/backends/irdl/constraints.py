"""What IRDL can ask of a type or an attribute, as trees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Is:
    """One type or attribute, in MLIR's text."""

    text: str


@dataclass(frozen=True)
class Base:
    """Any instance of a class: a builtin one by its quoted name, or a symbol."""

    reference: str


@dataclass(frozen=True)
class Parametric:
    symbol: str
    parts: tuple[Constraint, ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple[Constraint, ...]


@dataclass(frozen=True)
class AllOf:
    parts: tuple[Constraint, ...]


@dataclass(frozen=True)
class Shared:
    """The same type or attribute wherever the op has this name."""

    name: str


Constraint = Is | Base | Parametric | AnyOf | AllOf | Shared

ANYTHING = AllOf(())


def builtin(*names: str) -> Constraint:
    """Return the constraint for classes such as `!tensor` and `#string`."""
    return any_of(Base(f'"{name[0]}builtin.{name[1:]}"') for name in names)


def one_of(texts: Iterable[str]) -> Constraint:
    return any_of(map(Is, texts))


def all_of(parts: Iterable[Constraint]) -> Constraint:
    flat = _flattened(parts, AllOf)
    return flat[0] if len(flat) == 1 else AllOf(flat)


def any_of(parts: Iterable[Constraint]) -> Constraint:
    flat = _flattened(parts, AnyOf)
    if ANYTHING in flat:
        return ANYTHING
    return flat[0] if len(flat) == 1 else AnyOf(flat)


def _flattened(
    parts: Iterable[Constraint], form: type[AllOf] | type[AnyOf]
) -> tuple[Constraint, ...]:
    found: list[Constraint] = []
    for part in parts:
        found += part.parts if isinstance(part, form) else [part]
    return tuple(dict.fromkeys(found))


def walk(constraint: Constraint) -> Iterator[Constraint]:
    yield constraint
    if isinstance(constraint, Parametric | AnyOf | AllOf):
        for part in constraint.parts:
            yield from walk(part)


def loadable_choice(parts: Iterable[Constraint]) -> tuple[Constraint, bool]:
    """Return `any_of` in the form that MLIR loads, and whether it takes nothing more.

    MLIR refuses two alternatives of one class, so those become one, which takes each
    parameter of either.
    """
    groups: dict[str, list[Parametric]] = {}
    plain: list[Constraint] = []
    is_exact = True
    for part in _flattened(parts, AnyOf):
        kept = part
        if isinstance(part, AllOf):
            kept = next(filter(_names_a_class, part.parts), part)
            is_exact &= kept is part
        for each in _flattened([kept], AnyOf):
            if isinstance(each, Parametric):
                groups.setdefault(each.symbol, []).append(each)
            else:
                plain.append(each)
    whole = {each.reference for each in plain if isinstance(each, Base)}
    for symbol, group in groups.items():
        if symbol not in whole:
            merged, is_same = _merged(group)
            plain.append(merged)
            is_exact &= is_same
    return any_of(plain), is_exact


def _merged(group: list[Parametric]) -> tuple[Parametric, bool]:
    columns = list(zip(*(each.parts for each in group), strict=True))
    choices = [loadable_choice(column) for column in columns]
    differing = sum(len(set(column)) > 1 for column in columns)
    is_exact = differing <= 1 and all(is_same for _, is_same in choices)
    return Parametric(group[0].symbol, tuple(each for each, _ in choices)), is_exact


def _names_a_class(constraint: Constraint) -> bool:
    return any(isinstance(each, Base | Parametric) for each in walk(constraint))

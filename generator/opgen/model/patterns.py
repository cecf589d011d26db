"""Type patterns, such as `Tensor[T, N, *S]`, once they are checked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, assert_never, cast

from .expressions import Expr
from .references import Ref, TypeClass
from .sorts import TYPE, Sort


@dataclass(frozen=True, kw_only=True)
class PatternNode:
    # As it is written, for messages.
    text: str
    # What it matches: a type, or a size or another parameter of one.
    sort: Sort = TYPE

    def walk(self) -> Iterator[Pattern]:
        yield cast("Pattern", self)
        for part in parts_of(cast("Pattern", self)):
            yield from part.walk()

    def variables(self) -> list[str]:
        return [part.name for part in self.walk() if isinstance(part, Variable)]

    def expressions(self) -> list[Expr]:
        return [p.expression for p in self.walk() if isinstance(p, Computed | Where)]

    def needs(self) -> list[str]:
        """Return the names that its expressions use."""
        names = (name for each in self.expressions() for name in each.names())
        return [name for name in names if name != "self"]

    def names(self) -> list[str]:
        return [*self.variables(), *self.needs()]

    def conjuncts(self) -> tuple[Pattern, ...]:
        return self.parts if isinstance(self, Both) else (cast("Pattern", self),)

    def choices(self) -> tuple[Pattern, ...]:
        """Return the alternatives, with sets spelled out."""
        if isinstance(self, Either):
            return tuple(choice for part in self.parts for choice in part.choices())
        if isinstance(self, InSet):
            return self.pattern.choices()
        return (cast("Pattern", self),)

    def common_class(self) -> TypeClass | None:
        """Return the class that all its types have, if it names one."""
        for part in self.conjuncts():
            if isinstance(part, Instance | Shaped | Parametric):
                if isinstance(part.cls, Ref) and part.cls.section == "interfaces":
                    continue
                return part.cls
        return None


@dataclass(frozen=True)
class Anything(PatternNode):
    """`_`."""


@dataclass(frozen=True)
class Variable(PatternNode):
    """Binds at its first use, and must agree at every later one."""

    name: str


@dataclass(frozen=True)
class Exact(PatternNode):
    """One builtin scalar type."""

    name: str


@dataclass(frozen=True)
class IntegerOf(PatternNode):
    signedness: Literal["signless", "signed", "unsigned"]


@dataclass(frozen=True)
class Static(PatternNode):
    """A scalar, or a shaped type with no dynamic size."""


@dataclass(frozen=True)
class InSet(PatternNode):
    ref: Ref
    pattern: Pattern


@dataclass(frozen=True)
class Instance(PatternNode):
    cls: TypeClass


@dataclass(frozen=True)
class Shaped(PatternNode):
    cls: TypeClass
    element: Pattern
    # None for `...`, which takes an unranked type too.
    sizes: Sequence | None
    # Whether several types have this element and these sizes, so that none can be built.
    is_open: bool = False
    # Whether a type without a rank fits the sizes too, which are then unknown.
    takes_unranked: bool = False


@dataclass(frozen=True)
class Parametric(PatternNode):
    cls: TypeClass
    # A pattern for each parameter, by its name.
    fields: tuple[tuple[str, Pattern], ...]


@dataclass(frozen=True)
class Sequence(PatternNode):
    """A list, with at most one `Rest` among its parts."""

    parts: tuple[Pattern, ...]

    @property
    def has_rest(self) -> bool:
        return any(isinstance(part, Rest) for part in self.parts)

    @property
    def least_length(self) -> int:
        return sum(not isinstance(part, Rest) for part in self.parts)


@dataclass(frozen=True)
class Rest(PatternNode):
    """`*S`: the elements that a list's other parts leave."""

    pattern: Pattern


@dataclass(frozen=True)
class Either(PatternNode):
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Both(PatternNode):
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Computed(PatternNode):
    """Whatever the expression gives."""

    expression: Expr
    # For a size that is a plain number: whether a dynamic size meets it.
    takes_unknown: bool = False


@dataclass(frozen=True)
class Where(PatternNode):
    """The types for which the expression holds, which calls them `self`."""

    expression: Expr


Pattern = (
    Anything
    | Variable
    | Exact
    | IntegerOf
    | Static
    | InSet
    | Instance
    | Shaped
    | Parametric
    | Sequence
    | Rest
    | Either
    | Both
    | Computed
    | Where
)

ANYTHING = Anything(text="_")


def parts_of(pattern: Pattern) -> tuple[Pattern, ...]:
    """Return the patterns that are written directly inside, so not those of a set."""
    match pattern:
        case Shaped(_, element, sizes):
            return (element,) if sizes is None else (element, sizes)
        case Parametric(_, fields):
            return tuple(part for _, part in fields)
        case Sequence(parts) | Either(parts) | Both(parts):
            return parts
        case Rest(inner):
            return (inner,)
        case Anything() | Variable() | Exact() | IntegerOf() | Static():
            return ()
        case InSet() | Instance() | Computed() | Where():
            return ()
        case _:
            assert_never(pattern)


def with_parts(pattern: Pattern, change: Callable[[Pattern], Pattern]) -> Pattern:
    """Return the pattern with each of `parts_of` changed."""
    if isinstance(pattern, Shaped):
        sizes = cast("Sequence | None", pattern.sizes and change(pattern.sizes))
        return replace(pattern, element=change(pattern.element), sizes=sizes)
    if isinstance(pattern, Parametric):
        fields = tuple((name, change(part)) for name, part in pattern.fields)
        return replace(pattern, fields=fields)
    if isinstance(pattern, Sequence | Either | Both):
        return replace(pattern, parts=tuple(map(change, pattern.parts)))
    if isinstance(pattern, Rest):
        return replace(pattern, pattern=change(pattern.pattern))
    return pattern

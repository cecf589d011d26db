"""Expressions, once they are checked."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, cast

from .references import Ref, TypeClass
from .sorts import BOOL, INT, TYPE, TYPES, Sort

if TYPE_CHECKING:
    from .entries import Op
    from .members import Attribute, Member, Region, Successor, Value
    from .patterns import Pattern
    from .rewrites import Field


@dataclass(frozen=True, kw_only=True)
class Node:
    """What all forms of expression share. Their own fields are positional."""

    sort: Sort
    # Whether a dynamic size, or the value of an operand, can make this unknown.
    may_be_unknown: bool = False

    def children(self) -> list[Expr]:
        found: list[Expr] = []
        names: tuple[str, ...] = self.__match_args__
        for name in names:
            _collect(getattr(self, name), found)
        return found

    def with_children(self, change: Callable[[Expr], Expr]) -> Expr:
        names: tuple[str, ...] = self.__match_args__
        changed = {name: _changed(getattr(self, name), change) for name in names}
        return cast("Expr", replace(self, **changed))

    def walk(self) -> Iterator[Expr]:
        yield cast("Expr", self)
        for child in self.children():
            yield from child.walk()

    def names(self) -> Iterator[str]:
        """Yield the free names, in order of appearance."""
        for child in self.children():
            yield from child.names()

    def substitute(self, known: Mapping[str, Expr]) -> Expr:
        """Replace names. A value whose type is given stands for that type."""
        return self.with_children(lambda child: child.substitute(known))


def _collect(held: object, found: list[Expr]) -> None:
    if isinstance(held, Node):
        found.append(cast("Expr", held))
    elif isinstance(held, tuple):
        for each in held:
            _collect(each, found)


def _changed(held: Any, change: Callable[[Expr], Expr]) -> Any:
    if isinstance(held, Node):
        return change(cast("Expr", held))
    if isinstance(held, tuple):
        return tuple(_changed(each, change) for each in held)
    return held


@dataclass(frozen=True, kw_only=True)
class _Test(Node):
    sort: Sort = BOOL


@dataclass(frozen=True, kw_only=True)
class _Type(Node):
    sort: Sort = TYPE


@dataclass(frozen=True)
class Constant(Node):
    value: int | float | bool | str


@dataclass(frozen=True)
class Name(Node):
    name: str

    def names(self) -> Iterator[str]:
        yield self.name

    def substitute(self, known: Mapping[str, Expr]) -> Expr:
        return known.get(self.name, self)


@dataclass(frozen=True)
class Call(Node):
    """A builtin function. `vocabulary` lists those that specs can call."""

    function: str
    arguments: tuple[Expr, ...]

    def substitute(self, known: Mapping[str, Expr]) -> Expr:
        arguments = tuple(each.substitute(known) for each in self.arguments)
        if self.function == "types" and arguments[0].sort == TYPES:
            return arguments[0]
        return replace(self, arguments=arguments)


@dataclass(frozen=True)
class HookCall(Node):
    function: Ref
    arguments: tuple[Expr, ...]


Operator = Literal["+", "-", "*", "//", "%", "<<", "&", "|"]


@dataclass(frozen=True)
class Arithmetic(Node):
    """`+` also joins lists."""

    operator: Operator
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Quotient(Node):
    """`/`, which must leave no remainder."""

    left: Expr
    right: Expr
    # For that error, a plan adds what is being worked out, and from which names.
    subject: str = ""
    causes: tuple[Name, ...] = ()


@dataclass(frozen=True)
class Negative(Node):
    operand: Expr


Sign = Literal["==", "!=", "<", "<=", ">", ">=", "in"]


@dataclass(frozen=True)
class Comparison(_Test):
    sign: Sign
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Logic(_Test):
    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


@dataclass(frozen=True)
class Not(_Test):
    operand: Expr


@dataclass(frozen=True)
class Matches(_Test):
    """`subject in pattern`, where all the pattern's names are bound."""

    subject: Expr
    pattern: Pattern

    def names(self) -> Iterator[str]:
        yield from self.subject.names()
        yield from self.pattern.names()


@dataclass(frozen=True)
class Conditional(Node):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Items(Node):
    """`[a, *b]`."""

    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Spread(Node):
    items: Expr


@dataclass(frozen=True)
class Index(Node):
    items: Expr
    index: Expr
    # Whether the list is known to be long enough.
    is_safe: bool = False


@dataclass(frozen=True)
class Slice(Node):
    items: Expr
    start: Expr | None
    stop: Expr | None
    step: Expr | None = None


@dataclass(frozen=True)
class Comprehension(Node):
    """`body for names in zip(sources) if test`, gathered as `result` says."""

    result: Literal["list", "all", "any"]
    body: Expr
    test: Expr | None
    # A name for the elements of each source.
    loops: tuple[tuple[str, Expr], ...]

    def names(self) -> Iterator[str]:
        own = [name for name, _ in self.loops]
        for part in (self.body, self.test):
            if part is not None:
                yield from (name for name in part.names() if name not in own)
        for _, source in self.loops:
            yield from source.names()


@dataclass(frozen=True)
class ScalarType(_Type):
    name: str


@dataclass(frozen=True)
class MakeShaped(_Type):
    cls: TypeClass
    element: Expr
    sizes: Expr


@dataclass(frozen=True)
class MakeType(_Type):
    cls: TypeClass
    parameters: tuple[Expr, ...]


@dataclass(frozen=True)
class TypeOf(_Type):
    value: Expr

    def substitute(self, known: Mapping[str, Expr]) -> Expr:
        value = self.value.substitute(known)
        return value if value.sort == TYPE else TypeOf(value)


@dataclass(frozen=True)
class Part(Node):
    """A parameter of a type."""

    subject: Expr
    cls: TypeClass
    name: str
    # Whether the subject is known to be of that class.
    is_safe: bool = False


@dataclass(frozen=True)
class Written(Node):
    """What a format shows: an attribute, a value's types, or those of a whole section."""

    part: Attribute | Value | Literal["operands", "results"]


@dataclass(frozen=True)
class Access(Node):
    """A member of an op, or all its results. An optional value reads as a list."""

    op: Expr
    member: Member | None
    # Whether an absent attribute may stay None, since it is only compared with a word.
    may_be_none: bool = False


@dataclass(frozen=True)
class DefiningOp(Node):
    value: Expr


@dataclass(frozen=True)
class IfStored(Node):
    """`value`, unless the attribute that a rule's `match` calls `name` is absent."""

    name: str
    value: Expr
    # That attribute, once a plan has given its op a local.
    place: Access | None = None


@dataclass(frozen=True)
class Build(Node):
    """Make an op, in a rewrite."""

    op: Op
    operands: tuple[Expr, ...]
    attributes: tuple[tuple[Attribute, Expr], ...]
    # The builder's arguments that choose a type.
    choices: tuple[tuple[str, Expr], ...]
    result_types: tuple[tuple[Value, Expr], ...]
    # Each a `Body`, or a region to copy. None leaves it without blocks.
    regions: tuple[tuple[Region, Expr | None], ...] = ()
    successors: tuple[tuple[Successor, Expr], ...] = ()


@dataclass(frozen=True)
class Body(Node):
    """`lambda x, *rest: ...`, which builds the block of a new region."""

    # Names for the block's arguments, and for a list of those that remain.
    parameters: tuple[str, ...]
    rest: str
    # The arguments' types, where the op's definition does not give them.
    types: tuple[Expr, ...]
    built: tuple[Expr, ...]

    def names(self) -> Iterator[str]:
        own = (*self.parameters, self.rest)
        for each in self.types:
            yield from each.names()
        for each in self.built:
            yield from (name for name in each.names() if name not in own)


@dataclass(frozen=True)
class Invoke(Node):
    """Call a fragment or a method, or look a row up in a table."""

    callee: Ref
    arguments: tuple[Expr, ...]
    # The length of the list that it gives, if the spec alone tells it.
    length: int | None = None


@dataclass(frozen=True)
class Column(Node):
    row: Expr
    columns: tuple[Field, ...]
    name: str


Expr = (
    Constant
    | Name
    | Call
    | HookCall
    | Arithmetic
    | Quotient
    | Negative
    | Comparison
    | Logic
    | Not
    | Matches
    | Conditional
    | Items
    | Spread
    | Index
    | Slice
    | Comprehension
    | ScalarType
    | MakeShaped
    | MakeType
    | TypeOf
    | Part
    | Written
    | Access
    | DefiningOp
    | IfStored
    | Build
    | Body
    | Invoke
    | Column
)


def number(value: int) -> Constant:
    return Constant(value, sort=INT)


def negation(test: Expr) -> Not:
    return Not(test, may_be_unknown=test.may_be_unknown)


def negated_parts(test: Logic | Comprehension) -> Logic | Comprehension:
    """Return the opposite of a compound condition, by De Morgan's laws."""
    if isinstance(test, Logic):
        operands = tuple(map(negation, test.operands))
        is_and = test.operator == "and"
        return replace(test, operator="or" if is_and else "and", operands=operands)
    is_all = test.result == "all"
    return replace(test, result="any" if is_all else "all", body=negation(test.body))

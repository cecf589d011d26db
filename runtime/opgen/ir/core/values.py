"""SSA values and their use lists."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NoReturn, Self, cast

from ..builtin.locations import UNKNOWN_LOCATION, Location, as_location, locate
from ..builtin.types import Type, as_type
from ..support.errors import Error
from ..support.strings import shorten
from . import edits

if TYPE_CHECKING:
    from ..support.source import Source
    from .blocks import Block
    from .operation import Operation

_MOST_LISTED = 16


class _ManyUsers:
    """Stands in for a long list of users, where removing one would take linear time."""

    __slots__ = ("_counts",)

    def __init__(self, users: Iterable[Operation]) -> None:
        self._counts: dict[Operation, int] = {}
        for user in users:
            self.append(user)

    def append(self, user: Operation) -> None:
        self._counts[user] = self._counts.get(user, 0) + 1

    def remove(self, user: Operation) -> None:
        self._counts[user] -= 1
        if not self._counts[user]:
            del self._counts[user]

    def __iter__(self) -> Iterator[Operation]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)


class Value:
    """An op's result or a block's argument, with its `type`."""

    __slots__ = ("_users", "type")
    type: Type
    _users: list[Operation] | _ManyUsers

    @classmethod
    def _of_type(cls, type: Type) -> Self:
        """Values have no `__init__`, which makes them cheaper for the parser to create."""
        value = cls()
        value.type = type
        value._users = []
        return value

    if TYPE_CHECKING:

        @property
        def defining_op(self) -> Operation | None:
            """The op that computes this value; None for a block argument."""

    else:
        defining_op = None

    @property
    def block(self) -> Block | None:
        return None

    @property
    def has_uses(self) -> bool:
        return bool(self._users)

    @property
    def users(self) -> list[Operation]:
        """The ops that use this value, each once."""
        return list(dict.fromkeys(self._users))

    @property
    def uses(self) -> list[tuple[Operation, int]]:
        """Every use, as an op and the index of its operand."""
        return [(user, i) for user in self.users for i in user._indices_of(self)]

    def set_type(self, type: Type) -> None:
        self.type = as_type(type)
        if self.defining_op is not None:
            edits.note_op(self.defining_op)
        elif self.block is not None:
            edits.note_inside(self.block.parent)

    def replace_all_uses_with(
        self, other: Value | Operation, *, except_in: Operation | None = None
    ) -> None:
        """Make every user, but for `except_in`, use `other` instead."""
        new = as_value(other)
        if except_in is not None:
            as_op(except_in)
        for user in self.users:
            if user is not except_in:
                user._use_at(user._indices_of(self), new)

    def _refuse_if_erased(self) -> None:
        """Raise Error if what defined this value is gone."""

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a value cannot be pickled or copied; copy the op that defines or holds it"
        )

    def _drop_use(self, user: Operation) -> None:
        if len(self._users) > _MOST_LISTED and isinstance(self._users, list):
            self._users = _ManyUsers(self._users)
        self._users.remove(user)


class OpResult(Value):
    """Result number `index` of the op `owner`."""

    __slots__ = ("index", "owner")

    owner: Operation
    index: int

    @classmethod
    def _of(cls, type: Type, owner: Operation, index: int) -> Self:
        result = cls()
        result.type = type
        result._users = []
        result.owner = owner
        result.index = index
        return result

    if TYPE_CHECKING:

        @property
        def defining_op(self) -> Operation: ...

    @property
    def block(self) -> Block | None:
        return self.owner.block

    @property
    def location(self) -> Location:
        return self.owner.location

    def _refuse_if_erased(self) -> None:
        if self.owner.block is None:
            self.owner._refuse_if_erased()

    def __repr__(self) -> str:
        return f"<result {self.index} of {self.owner.name}: {self.type}>"


# The slot itself serves under a second name, since passes read little else as often.
setattr(OpResult, "defining_op", vars(OpResult)["owner"])  # noqa: B010


class BlockArgument(Value):
    """Argument number `index` of the block `owner`."""

    __slots__ = ("_erased", "_offset", "_origin", "index", "owner")

    def __init__(self, type: Type, owner: Block, index: int) -> None:
        self.type = type
        self._users = []
        self.owner = owner
        self.index = index
        self._origin: Source | Location = UNKNOWN_LOCATION
        self._offset = 0
        self._erased = False

    @property
    def block(self) -> Block:
        return self.owner

    @property
    def location(self) -> Location:
        return locate(self._origin, self._offset)

    @location.setter
    def location(self, location: Location) -> None:
        self._origin = as_location(location)

    def _refuse_if_erased(self) -> None:
        if self._erased:
            raise Error("this block argument has been erased", self.location)
        self.owner._refuse_if_erased()

    def __repr__(self) -> str:
        return f"<block argument {self.index}: {self.type}>"


def as_op(value: object) -> Operation:
    # Told by a member, since `Operation` is built on this module.
    if not hasattr(value, "_next") or isinstance(value, type):
        raise Error(f"expected an op, not {shorten(repr(value))}")
    return cast("Operation", value)


def as_value(operand: object) -> Value:
    """Return a value as it is, or the only result of an op."""
    if isinstance(operand, Value):
        operand._refuse_if_erased()
        return operand
    results: Sequence[object] = getattr(operand, "results", ())
    if len(results) == 1 and isinstance(results[0], Value):
        results[0]._refuse_if_erased()
        return results[0]
    raise Error(
        f"expected a value or an op with one result, not {shorten(repr(operand))}"
    )

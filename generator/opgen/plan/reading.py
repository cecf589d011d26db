"""Steps that read the members of the op, type or attribute at hand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from opgen.model.entries import Op
from opgen.model.expressions import Name
from opgen.model.members import Member, Value

from .steps import Lookup, Step, Target


@dataclass(frozen=True)
class ReadAll(Lookup):
    """Operands or results of which each is one value."""

    targets: tuple[Target | None, ...]
    section: Literal["operands", "results"]


@dataclass(frozen=True)
class Read(Lookup):
    """A member as its accessor gives it."""

    target: Target
    member: Member


def value_name(value: Value) -> Name:
    return Name(value.variable, sort=value.sort)


def read_values(op: Op, read: type[Read]) -> Iterator[Step]:
    """`read` is the step for a value in a section where not each is one."""
    sections: dict[Literal["operands", "results"], tuple[Value, ...]]
    sections = {"operands": op.operands, "results": op.results}
    for section, values in sections.items():
        if values and all(value.is_one for value in values):
            yield ReadAll(tuple(Target(value.variable) for value in values), section)
        else:
            yield from (read(Target(value.variable), value) for value in values)

"""Decides how each op's attributes become the ids of constants, and back."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from opgen.model import kinds as k
from opgen.model.entries import Op
from opgen.model.members import Attribute
from opgen.model.references import Ref

from ..interface import PythonNames


@dataclass(frozen=True)
class Field:
    """An attribute that is a constant just as it is."""

    name: str


@dataclass(frozen=True)
class EnumField(Field):
    """One word, with the number of the case."""

    enum: Ref


@dataclass(frozen=True)
class IntegerField(Field):
    """A binary has no signs or odd widths, so the reader must know the type."""

    scalar: str


class IntegersField(IntegerField):
    """Likewise for a list."""


AnyField = Field | EnumField | IntegerField | IntegersField


@dataclass(frozen=True)
class Codec:
    name: str
    fields: tuple[Field, ...]
    ops: tuple[Op, ...]


def obstacle(op: Op) -> str | None:
    """Say why an op cannot be one instruction, whose operands are a flat list of ids."""
    if op.opcode is None:
        return "its spec gives no `opcode`"
    if op.regions or op.successors:
        return "an instruction has no regions or successors"
    if len(op.results) != 1 or not op.results[0].is_one:
        return "an instruction has exactly one result"
    if op.has_operand_segments or any(v.arity == "groups" for v in op.operands):
        return "an instruction cannot say where one group of operands ends"
    for attribute in op.attributes:
        if _field(attribute) is None:
            return f"no constant can hold its attribute '{attribute.name}'"
        if not attribute.is_one:
            return f"an instruction cannot leave out its attribute '{attribute.name}'"
    return None


def constant_places(op: Op, names: PythonNames) -> tuple[tuple[str, int | None], ...]:
    """The accessor of each operand that must be constant, and its index if that is fixed."""
    is_fixed = all(operand.is_one for operand in op.operands)
    return tuple(
        (names.accessor(operand), index if is_fixed else None)
        for index, operand in enumerate(op.operands)
        if operand in op.constant_operands
    )


def codecs(ops: Iterable[Op], names: PythonNames) -> list[Codec]:
    """Ops with the same attributes share a codec, which keeps the module short."""
    groups: dict[tuple[Field, ...], list[Op]] = {}
    for op in ops:
        groups.setdefault(tuple(filter(None, map(_field, op.attributes))), []).append(
            op
        )
    found: dict[str, Codec] = {}
    for fields, members in groups.items():
        name = _wish(members, names)
        while name in found:
            name += "_"
        found[name] = Codec(name, fields, tuple(members))
    return list(found.values())


def _wish(ops: list[Op], names: PythonNames) -> str:
    first = ops[0]
    if not first.attributes:
        return "plain"
    if len(ops) > 1 and len(first.attributes) <= 2:
        return "_".join(map(names.accessor, first.attributes)).lower()
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", names.name_of(first.ref)).lower()


def _field(attribute: Attribute) -> Field | None:
    name, kind = attribute.name, attribute.kind
    if isinstance(kind, k.EnumKind):
        return EnumField(name, kind.enum.ref)
    if isinstance(kind, k.IntegerKind):
        return IntegerField(name, kind.scalar)
    if isinstance(kind, k.DenseIntsKind):
        return IntegersField(name, kind.scalar)
    is_constant = isinstance(
        kind, k.FloatKind | k.NumberKind | k.TypedKind | k.DenseKind
    )
    return Field(name) if is_constant or kind.is_a(k.Atom.BOOL) else None

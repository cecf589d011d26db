"""Decides how each op's attributes become the ids of constants, and back."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from opgen.model.entries import Attribute, Op

from ..python.context import Context, exact_type
from ..python.source import literal

# Kinds whose attributes are constants just as they are.
_CONSTANT_FORMS = ("Bool", "Float", "Number", "Typed", "Dense")
_FORMS = (*_CONSTANT_FORMS, "Enum", "Integer", "DenseInts")


@dataclass(frozen=True, slots=True)
class Field:
    """The code that writes an attribute with `w` from `p`, and reads it with `r`."""

    name: str
    encode: str
    decode: str


@dataclass(frozen=True, slots=True)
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
        if attribute.kind.form not in _FORMS:
            return f"no constant can hold its attribute '{attribute.name}'"
        if not attribute.is_one:
            return f"an instruction cannot leave out its attribute '{attribute.name}'"
    return None


def constant_places(op: Op) -> tuple[tuple[str, int | None], ...]:
    """The accessor of each operand that must be constant, and its index if that is fixed."""
    is_fixed = all(operand.is_one for operand in op.operands)
    return tuple(
        (operand.python, index if is_fixed else None)
        for index, operand in enumerate(op.operands)
        if operand in op.constant_operands
    )


def codecs(ops: Iterable[Op], context: Context) -> list[Codec]:
    """Ops with the same attributes share a codec, which keeps the module short."""
    groups: dict[tuple[Field, ...], list[Op]] = {}
    for op in ops:
        fields = tuple(_field(a, i, context) for i, a in enumerate(op.attributes))
        groups.setdefault(fields, []).append(op)
    found: dict[str, Codec] = {}
    for fields, members in groups.items():
        name = _wish(members)
        while name in found:
            name += "_"
        found[name] = Codec(name, fields, tuple(members))
    return list(found.values())


def _wish(ops: list[Op]) -> str:
    first = ops[0]
    if not first.attributes:
        return "plain"
    if len(ops) > 1 and len(first.attributes) <= 2:
        return "_".join(attribute.python for attribute in first.attributes).lower()
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", first.ref.name).lower()


def _field(attribute: Attribute, index: int, context: Context) -> Field:
    kind, held, id = attribute.kind, f"p[{literal(attribute.name)}]", f"ids[{index}]"
    encode, decode = f"w.constant({held})", f"r.constant({id})"
    if kind.enum is not None:
        enum = context.ref(kind.enum.kind_ref)
        encode = f"w.word({enum}.to_number({enum}.value({held})))"
        decode = f"{enum}.attribute(r.word({id}))"
    elif kind.form == "Integer":
        decode = f"r.integer({id}, {exact_type(kind.scalar)})"
    elif kind.form == "DenseInts":
        decode = f"r.integers({id}, {exact_type(kind.scalar)})"
    return Field(attribute.name, encode, decode)

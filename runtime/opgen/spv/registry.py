"""Finds the generated codec of an op, or of an instruction."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from typing import NamedTuple

from opgen import ir
from opgen.ir.core import dialects

from .codec import Codec, Instructions, Places

_MODULE = "_binary"


class _Tables(NamedTuple):
    instructions: Instructions = {}
    # Why an op of an instruction set has no codec, by the op's name.
    obstacles: Mapping[str, str] = {}
    constant_operands: Mapping[str, Places] = {}


def _tables(package: str) -> _Tables:
    name = f"{package}.{_MODULE}"
    if find_spec(name) is None:
        return _Tables()
    module = importlib.import_module(name)
    # Packages from the first release have no such table.
    constant_operands = getattr(module, "CONSTANT_OPERANDS", {})
    return _Tables(module.INSTRUCTIONS, module.OBSTACLES, constant_operands)


def _tables_of(cls: type[ir.Operation]) -> _Tables:
    dialect = ir.find_dialect(cls.name.partition(".")[0])
    return _tables(dialect.package) if dialect else _Tables()


def constant_operands(cls: type[ir.Operation]) -> Places:
    """Return the operands that must come from a constant."""
    return _tables_of(cls).constant_operands.get(cls.name, ())


def codec_of(cls: type[ir.Operation]) -> tuple[str, int, Codec]:
    """Return the instruction set, the opcode and the codec of an op."""
    tables = _tables_of(cls)
    for name, instructions in tables.instructions.items():
        for opcode, (owner, codec) in instructions.items():
            if owner.name == cls.name:
                return name, opcode, codec
    reason = tables.obstacles.get(
        cls.name, "its spec gives no `instruction_set` with an `opcode`"
    )
    raise ir.Error(f"cannot be serialized: {reason}")


def find_instruction(name: str, opcode: int) -> tuple[type[ir.Operation], Codec] | None:
    """Return the op that an instruction of the set `name` stands for, with its codec."""
    for dialect in _candidates():
        found = _tables(dialect.package).instructions.get(name, {}).get(opcode)
        if found is not None:
            return found
    return None


def _candidates() -> Iterator[ir.Dialect]:
    """The standard's own ops come first, and dialects that need importing last."""
    yield from filter(None, [ir.find_dialect("spirv")])
    yield from reversed(list(dialects._registered.values()))
    yield from filter(None, map(ir.find_dialect, dialects.dialect_names()))

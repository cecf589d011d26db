"""From a binary to a verified module."""

from __future__ import annotations

import os
from functools import cache

from opgen import ir
from opgen.ir.core.layout import counted
from opgen.ir.support import collector
from opgen.ir.support.strings import shorten
from opgen.ir.verify import verifier

from .. import opcodes
from ..debug_info import DEBUG_SET, is_non_semantic
from ..dialect import spirv
from ..entry_points import check_entry_points
from ..registry import find_instruction
from ..words import HEADER_SIZE, Fault, Words, unpack
from .constants import ConstantReader
from .debug import DebugReader
from .graphs import GraphReader, InstructionSet
from .ids import Handler, Ids
from .modules import ModuleReader
from .spelling import instruction_name
from .types import TypeReader


def deserialize(
    data: bytes | bytearray | memoryview,
    filename: str | os.PathLike[str] = "<bytes>",
    *,
    verify: bool = True,
) -> spirv.Module:
    """Return the `spirv.module` in a binary of either byte order.

    An error gives the offset, in words, of the instruction at fault.
    """
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ir.Error(f"expected the bytes of a binary, not {shorten(repr(data))}")
    file = ir.FileLocation(os.fspath(filename), 0, 0)
    with collector.paused:
        try:
            module = _Reader(unpack(bytes(data))).read()
        except Fault as fault:
            raise ir.Error(f"word {fault.offset}: {fault.message}", file) from None
        if verify:
            try:
                verifier.verify(module, in_order=True)
                check_entry_points(module)
            except ir.Error as error:
                _point_into_binary(error, file)
                raise
    return module


def _point_into_binary(error: ir.Error, file: ir.Location) -> None:
    op = error.__dict__.get("_op")
    place = f"word {op._offset if op else 0}"
    if error.location.file:
        place += f" of {file.file}"
    else:
        error.location = file
    error.message = f"{place}: {error.message}"
    error.args = (error.message,)


class _Reader:
    """Hands each instruction to the reader of its kind."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._ids = ids = Ids(words[3])
        constants = ConstantReader(ids, 4 * len(words))
        types = TypeReader(ids, constants)
        self._graphs = graphs = GraphReader(ids, types, constants)
        self._debug = debug = DebugReader(ids, constants, graphs)
        self._module = ModuleReader(ids, constants, graphs)
        self._find_instruction = cache(find_instruction)
        anywhere = {
            opcodes.NOP: Handler(lambda words: None, 0, 0),
            opcodes.EXT_INST: Handler(self._extended, 4),
            opcodes.EXT_INST_WITH_FORWARD_REFS_KHR: Handler(self._looking_ahead, 4),
            **debug.handlers,
        }
        self._inside = anywhere | graphs.inner_rules
        self._outside = anywhere | graphs.outer_rules | debug.outer_rules
        self._outside |= constants.handlers | types.handlers | self._module.handlers

    def read(self) -> spirv.Module:
        minor_version = self._check_header()
        self._read_instructions()
        end = self._graphs.offset = len(self._words)
        if self._graphs.open is not None:
            raise Fault(end, "cut short: the last graph has no OpGraphEndARM")
        try:
            module = self._module.assemble(minor_version, self._debug.names)
        except ir.Error as error:
            raise Fault(end, error.message) from None
        self._debug.place()
        return module

    def _check_header(self) -> int:
        _, version, _, _, schema = self._words[:HEADER_SIZE]
        major, minor = version >> 16, version >> 8 & 0xFF
        if version & 0xFF or f"v{major}.{minor}" not in spirv.VersionAttr.cases:
            raise Fault(
                1, f"version {major}.{minor} ({version:#010x}) is not supported"
            )
        if schema:
            raise Fault(4, f"the header's schema is {schema}, and must be 0")
        return minor

    def _read_instructions(self) -> None:
        words, graphs, handlers = self._words, self._graphs, self._outside
        at, end = HEADER_SIZE, len(words)
        try:
            while at < end:
                opcode, size = words[at] & 0xFFFF, words[at] >> 16
                handler = handlers.get(opcode)
                if (
                    handler is None
                    or not handler[1] < size <= handler[2] + 1
                    or at + size > end
                ):
                    raise self._unreadable(at, handler)
                graphs.offset = at
                handler[0](words[at + 1 : at + size])
                at += size
                if opcode == opcodes.EXT_INST and graphs.open is not None:
                    at = graphs.repeats(words, at)
                elif opcode == opcodes.GRAPH_ARM:
                    handlers = self._inside
                elif opcode == opcodes.GRAPH_END_ARM:
                    handlers = self._outside
                    self._debug.end_line()
        except ir.Error as error:
            name = instruction_name(words[graphs.offset] & 0xFFFF)
            raise Fault(graphs.offset, f"{name}: {error.message}") from None

    def _unreadable(self, at: int, handler: Handler | None) -> Fault:
        opcode, size = self._words[at] & 0xFFFF, self._words[at] >> 16
        name, left = instruction_name(opcode), len(self._words) - at
        if not size:
            return Fault(at, f"{name} has a word count of 0")
        if size > left:
            return Fault(at, f"cut short: {name} takes {size} words, with {left} left")
        if handler is not None:
            bound = (
                f"at least {handler.least}"
                if size <= handler.least
                else f"at most {handler.most}"
            )
            return Fault(
                at, f"{name} has {counted(size - 1, 'operand')}, and takes {bound}"
            )
        if opcode in self._inside:
            return Fault(at, f"{name} must be inside a graph")
        if opcode in self._outside:
            return Fault(at, f"{name} cannot be inside a graph")
        return Fault(at, f"{name} is not supported; opgen reads modules of graphs")

    def _extended(self, words: Words) -> None:
        name = self._ids.get(words[2], InstructionSet, "an instruction set").name
        is_inside = self._graphs.open is not None
        if name == DEBUG_SET:
            self._debug.extended(words)
        elif is_non_semantic(name) and not (
            is_inside and self._find_instruction(name, words[3])
        ):
            self._ids.define(words[1], None)
        elif is_inside:
            self._graphs.extended(words)
        else:
            raise ir.Error(
                f"instruction {words[3]} of the set {shorten(name)!r} "
                "is not supported outside a graph"
            )

    def _looking_ahead(self, words: Words) -> None:
        name = self._ids.get(words[2], InstructionSet, "an instruction set").name
        if not is_non_semantic(name):
            raise ir.Error(f"the set {shorten(name)!r} is not a non-semantic one")
        self._extended(words)

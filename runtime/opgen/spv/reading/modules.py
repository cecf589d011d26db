"""Reads what a module has besides types, constants and graphs, and assembles it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from opgen import ir
from opgen.ir.support.strings import shorten

from .. import opcodes
from ..dialect import create, spirv
from ..names import unique
from ..words import Fault, Words, split_string, whole_string
from .constants import ConstantReader
from .graphs import GraphReader, InstructionSet
from .ids import Handler, Ids
from .spelling import decoration_name

_DECORATED = {number: name for name, number in opcodes.DECORATIONS.items()}


class _EntryPoint(NamedTuple):
    offset: int
    graph: int
    name: str
    interface: Words


class ModuleReader:
    def __init__(
        self, ids: Ids, constants: ConstantReader, graphs: GraphReader
    ) -> None:
        self._ids, self._graphs, self._spend = ids, graphs, constants.spend
        self._capabilities: list[spirv.Capability] = []
        # The offset of each, by name.
        self._extensions: dict[str, int] = {}
        self._models: dict[str, str] = {}
        # The offset and the number, by the target and the attribute.
        self._decorations: dict[tuple[int, str], tuple[int, int]] = {}
        self._variables: dict[int, spirv.GlobalVariable] = {}
        self._entry_points: list[_EntryPoint] = []
        self.handlers = {
            opcodes.CAPABILITY: Handler(self._capability, 1, 1),
            opcodes.EXTENSION: Handler(self._extension, 1),
            opcodes.EXT_INST_IMPORT: Handler(self._import, 2),
            opcodes.MEMORY_MODEL: Handler(self._memory_model, 2, 2),
            opcodes.DECORATE: Handler(self._decorate, 2),
            opcodes.VARIABLE: Handler(self._variable, 3, 4),
            opcodes.GRAPH_ENTRY_POINT_ARM: Handler(self._entry_point, 2),
        }

    def _capability(self, words: Words) -> None:
        self._capabilities.append(spirv.CapabilityAttr.from_number(words[0]))

    def _extension(self, words: Words) -> None:
        self._extensions[whole_string(words)] = self._graphs.offset

    def _import(self, words: Words) -> None:
        self._ids.define(words[0], InstructionSet(whole_string(words[1:])))

    def _memory_model(self, words: Words) -> None:
        if self._models:
            raise ir.Error("the module has one already")
        self._models = {
            "addressing_model": spirv.AddressingModelAttr.from_number(words[0]),
            "memory_model": spirv.MemoryModelAttr.from_number(words[1]),
        }

    def _decorate(self, words: Words) -> None:
        target, decoration, *numbers = words
        if decoration not in _DECORATED:
            raise ir.Error(f"{decoration_name(decoration)} is not supported")
        key = target, _DECORATED[decoration]
        if len(numbers) != 1 or key in self._decorations:
            raise ir.Error(f"%{target} must have one {decoration_name(decoration)}")
        self._decorations[key] = self._graphs.offset, numbers[0]

    def _variable(self, words: Words) -> None:
        if len(words) > 3:
            raise ir.Error("opgen does not support a variable with an initializer")
        type = self._ids.get(words[0], spirv.Pointer, "a pointer type")
        storage = spirv.StorageClassAttr.from_number(words[2])
        if storage != type.storage_class:
            raise ir.Error(f"is in {storage}, but its type is in {type.storage_class}")
        self._spend(len(type.text))
        op = create(spirv.GlobalVariable, sym_name="", type=type)
        op._origin, op._offset = self._graphs.location, self._graphs.offset
        self._ids.define(words[1], op)
        self._variables[words[1]] = op

    def _entry_point(self, words: Words) -> None:
        name, interface = split_string(words[1:])
        entry = _EntryPoint(self._graphs.offset, words[0], name, interface)
        self._entry_points.append(entry)

    def assemble(self, minor_version: int, names: Mapping[int, str]) -> spirv.Module:
        end, graphs = self._graphs.offset, self._graphs.graphs
        if not self._models:
            raise Fault(end, "the module ends without an OpMemoryModel")
        if not self._entry_points:
            raise Fault(end, "the module ends without an OpGraphEntryPointARM")
        for (id, name), (offset, number) in self._decorations.items():
            if id not in self._variables:
                raise Fault(offset, f"OpDecorate: %{id} is not a variable")
            setattr(self._variables[id], name, number)
        taken = self._name_entry_graphs()
        for id, variable in self._variables.items():
            variable.sym_name = unique(names.get(id) or f"variable_{id}", taken)
        for id, graph in graphs.items():
            if not graph.entry_point:
                graph.sym_name = unique(names.get(id) or f"graph_{id}", taken)
        block = ir.Block()
        entries = map(self._entry_op, self._entry_points)
        for op in (*self._variables.values(), *entries, *graphs.values()):
            block.append(op)
        self._graphs.keep_unused()
        version = spirv.VersionAttr.from_number(minor_version)
        triple = spirv.Vce(version, self._capabilities, self._stated_extensions())
        return create(spirv.Module, (), (), block, vce_triple=triple, **self._models)

    def _name_entry_graphs(self) -> set[str]:
        """The host finds a graph by its entry point's name, so that name is the symbol."""
        taken: set[str] = set()
        for offset, id, name, _ in self._entry_points:
            graph = self._graphs.graphs.get(id)
            if graph is None:
                problem = f"%{id} is not a graph"
            elif graph.entry_point:
                problem = "opgen does not support two entry points for one graph"
            elif name in taken:
                problem = f"the name {shorten(name)!r} is used twice"
            else:
                graph.sym_name, graph.entry_point = name, True
                taken.add(name)
                continue
            raise Fault(offset, f"OpGraphEntryPointARM: {problem}")
        return taken

    def _entry_op(self, entry: _EntryPoint) -> ir.Operation:
        for id in entry.interface:
            if id not in self._variables:
                raise Fault(
                    entry.offset, f"OpGraphEntryPointARM: %{id} is not a variable"
                )
        interface = [self._variables[id].sym_name for id in entry.interface]
        self._spend(sum(map(len, interface)))
        op = create(spirv.GraphEntryPoint, fn=entry.name, interface=interface)
        op._offset = entry.offset
        return op

    def _stated_extensions(self) -> list[spirv.Extension]:
        """One that the attribute cannot name is lost, unless an op brings it back."""
        known = spirv.ExtensionAttr
        for name, offset in self._extensions.items():
            if name not in known.cases and not any(
                name in cls.availability.extensions for cls in self._graphs.classes()
            ):
                raise Fault(offset, f"OpExtension: {shorten(name)!r} is not supported")
        return [
            known.from_number(known.cases[name])
            for name in self._extensions
            if name in known.cases
        ]

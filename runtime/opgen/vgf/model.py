"""Opening a VGF file, and saving it again."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from opgen import ir, spv
from opgen._layers import distinct
from opgen._saving import replace_file
from opgen.spv.debug_info import DEBUG_SET, NON_SEMANTIC
from opgen.spv.dialect import spirv
from opgen.spv.writing.writer import encoded

from .decoding import decode
from .encoding import encode
from .graph import Graph
from .tables import Slot, Tables
from .updating import drop_replaced_constants, update_interface, update_weights


def load(source: str | os.PathLike[str] | bytes, filename: str | None = None) -> Model:
    """Open a VGF file, by its path or as bytes, and verify each graph in it."""
    if isinstance(source, bytes | bytearray | memoryview):
        return Model(bytes(source), filename or "<bytes>")
    with open(source, "rb") as file:
        return Model(file.read(), filename or os.fspath(source))


class _Opened(NamedTuple):
    module: spirv.Module
    has_debug_info: bool
    # What the module was encoded as before any edit.
    untouched: bytes


class Dataflow(NamedTuple):
    """How the graphs hand tensors on. Each tensor goes by the index of its resource."""

    inputs: list[tuple[str, int]]
    # Each with what it reads, and what it writes.
    graphs: list[tuple[Graph, list[int], list[int]]]
    outputs: list[tuple[str, int]]


def _named(
    slots: Sequence[Slot], names: Sequence[str], noun: str
) -> list[tuple[str, int]]:
    padded = [*names, *[""] * len(slots)][: len(slots)]
    return list(
        zip(distinct(padded, noun), (slot.resource for slot in slots), strict=True)
    )


def _has_debug_info(module: spirv.Module, code: bytes) -> bool:
    """`OpLine` needs no extension, and from SPIR-V 1.6 on neither does the debug set."""
    if module.vce_triple is not None and NON_SEMANTIC in module.vce_triple.extensions:
        return True
    if DEBUG_SET.encode() in code:
        return True
    located: list[ir.Operation | ir.BlockArgument] = list(module.walk())
    for op in module.body.entry:
        if isinstance(op, spirv.Graph):
            located += op.body.arguments
    return any(each.location.file for each in located)


class Model:
    """A VGF file. `graphs` has each segment that is a graph, in the order they run."""

    def __init__(self, data: bytes, filename: str) -> None:
        self._filename = filename
        self._opened: dict[int, _Opened] = {}
        self._graphs: dict[int, Graph] = {}
        with self._blaming_file():
            self._tables = tables = decode(data)
            for index, segment in enumerate(tables.segments):
                kind, _, _, _, code = tables.modules[segment.module]
                if kind == "Graph" and code and isinstance(code, bytes):
                    module = self._open(segment.module, code)
                    self._graphs[index] = Graph(tables, segment, module)

    @property
    def graphs(self) -> tuple[Graph, ...]:
        return tuple(self._graphs.values())

    def _open(self, index: int, code: bytes) -> spirv.Module:
        """Segments that run one module share its ops."""
        if index not in self._opened:
            try:
                module = spv.deserialize(code, self._filename)
            except ir.Error as error:
                raise ir.Error(
                    f"module {index}: {error.message}", error.location
                ) from None
            debug = _has_debug_info(module, code)
            untouched = encoded(module, debug, names=True).to_bytes()
            self._opened[index] = _Opened(module, debug, untouched)
        return self._opened[index].module

    def _dataflow(self) -> Dataflow:
        tables, graphs = self._tables, []
        inputs = _named(tables.inputs, tables.input_names, "input")
        known = {resource for _, resource in inputs}
        for index, segment in enumerate(tables.segments):
            if index not in self._graphs:
                raise ir.Error(
                    f"segment {segment.name!r} is no graph, and cannot be run"
                )
            graph, bound = self._graphs[index], segment.bound_resources()
            places = [place for place, _ in graph._interface()]
            reads = [bound[place[1:]] for place in places if place[0]]
            writes = [bound[place[1:]] for place in places if not place[0]]
            if not known.issuperset(reads):
                raise ir.Error(
                    f"segment {segment.name!r} reads what nothing has written"
                )
            known.update(writes)
            graphs.append((graph, reads, writes))
        outputs = _named(tables.outputs, tables.output_names, "output")
        read = {resource for _, reads, _ in graphs for resource in reads}
        if any(r not in known for _, r in outputs) or any(
            r not in read for _, r in inputs
        ):
            raise ir.Error("an input or an output of the file belongs to no graph")
        return Dataflow(inputs, graphs, outputs)

    def to_bytes(self) -> bytes:
        """Return the file with every edit in it. A module without edits keeps its bytes."""
        tables = self._tables.copy()
        with self._blaming_file():
            self._update_modules(tables)
            for index, graph in self._graphs.items():
                update_interface(tables, index, graph)
                update_weights(tables, index, graph)
            drop_replaced_constants(tables, self._tables)
            return encode(tables)

    def _update_modules(self, tables: Tables) -> None:
        """Segments that shared a module, and no longer do, get an entry each."""
        places: dict[tuple[int, spirv.Module], int] = {}
        filled: set[int] = set()
        for index, graph in self._graphs.items():
            old = tables.segments[index].module
            key = old, graph.module
            if key not in places:
                code = self._code(old, graph.module)
                entry = self._tables.modules[old]._replace(code=code)
                if old in filled:
                    places[key] = len(tables.modules)
                    tables.modules.append(entry)
                else:
                    places[key], tables.modules[old] = old, entry
                    filled.add(old)
            tables.segments[index] = tables.segments[index]._replace(
                name=graph.name, module=places[key]
            )

    def _code(self, index: int, module: spirv.Module) -> bytes | str:
        """Only what opgen writes anew has to meet its rules for writing."""
        opened = self._opened[index]
        writer = encoded(module, opened.has_debug_info, names=True)
        code = writer.to_bytes()
        if code == opened.untouched:
            return self._tables.modules[index].code
        writer.check()
        return code

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all of the file, or leave what was at `path` as it was."""
        replace_file(path, self.to_bytes())

    @contextmanager
    def _blaming_file(self) -> Iterator[None]:
        try:
            yield
        except ir.Error as error:
            if not error.location.file:
                error.location = ir.FileLocation(self._filename, 0, 0)
            raise

"""Opening a VGF file, and saving it again."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from opgen import ir, spv
from opgen._layers import distinct
from opgen.spv.dialect import spirv

from .decoding import decode
from .graph import Graph
from .tables import Slot, Tables


def load(source: str | os.PathLike[str] | bytes, filename: str | None = None) -> Model:
    """Open a VGF file, by its path or as bytes, and verify each graph in it."""
    if isinstance(source, bytes | bytearray | memoryview):
        return Model(bytes(source), filename or "<bytes>")
    with open(source, "rb") as file:
        return Model(file.read(), filename or os.fspath(source))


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


class Model:
    """A VGF file. `graphs` has each segment that is a graph, in the order they run."""

    def __init__(self, data: bytes, filename: str) -> None:
        self._filename = filename
        # Segments that run one module share its ops.
        modules: dict[int, spirv.Module] = {}
        self._graphs: dict[int, Graph] = {}
        with self._blaming_file():
            self._original = self._tables = tables = decode(data)
            for index, segment in enumerate(tables.segments):
                kind, _, _, _, code = tables.modules[segment.module]
                if kind == "Graph" and code and isinstance(code, bytes):
                    if segment.module not in modules:
                        modules[segment.module] = self._open(segment.module, code)
                    self._graphs[index] = Graph(
                        tables, segment, modules[segment.module]
                    )

    @property
    def graphs(self) -> tuple[Graph, ...]:
        return tuple(self._graphs.values())

    def _open(self, index: int, code: bytes) -> spirv.Module:
        try:
            return spv.deserialize(code, self._filename)
        except ir.Error as error:
            raise ir.Error(f"module {index}: {error.message}", error.location) from None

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
        from .saving import to_bytes

        with self._blaming_file():
            return to_bytes(self._original, self._tables, self._graphs)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all of the file, or leave what was at `path` as it was."""
        from opgen._saving import replace_file

        replace_file(path, self.to_bytes())

    @contextmanager
    def _blaming_file(self) -> Iterator[None]:
        try:
            yield
        except ir.Error as error:
            if not error.location.file:
                error.location = ir.FileLocation(self._filename, 0, 0)
            raise

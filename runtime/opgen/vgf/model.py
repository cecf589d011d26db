"""Opening a VGF file, and saving it again."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from opgen import ir, spv
from opgen._layers import main_function
from opgen.ir.support.strings import shorten
from opgen.spv.dialect import spirv

from .decoding import decode
from .graph import Graph
from .layers import Layer, layers_in
from .tables import Slot

if TYPE_CHECKING:
    from .editing.draft import Draft


def load(source: str | os.PathLike[str] | bytes, filename: str | None = None) -> Model:
    """Open a VGF file, by its path or as bytes, and verify each graph in it."""
    if isinstance(source, bytes | bytearray | memoryview):
        return Model(bytes(source), filename or "<bytes>")
    with open(source, "rb") as file:
        return Model(file.read(), filename or os.fspath(source))


def list_layers(
    model: Model | ir.Operation, *, function: str | None = None
) -> list[Layer]:
    """List the layers of a VGF model, or of a function or a graph in any dialect.

    `function` chooses among several in a module, as it does for running them.
    """
    if isinstance(model, Model):
        require_whole(model.graphs, function)
        return model.layers()
    if not isinstance(model, ir.Operation):
        raise ir.Error(f"expected a VGF model or an op, not {type(model).__name__}")
    return layers_in([main_function(model, function, "list")])


def require_whole(graphs: Iterable[Graph], function: str | None) -> None:
    """A script may name the same function for an export and for its VGF."""
    names = [graph.op.sym_name for graph in graphs]
    if function is not None and names != [function]:
        raise ir.Error(
            f"a VGF is taken as a whole, so @{shorten(function)} cannot be chosen; "
            f"it has {', '.join(f'@{name}' for name in names) or 'no graph'}"
        )


class Dataflow(NamedTuple):
    """How the graphs hand tensors on. Each tensor goes by the index of its resource."""

    inputs: list[tuple[str, int]]
    # Each with what it reads, and what it writes.
    graphs: list[tuple[Graph, list[int], list[int]]]
    outputs: list[tuple[str, int]]


class Model:
    """A VGF file. `graphs` has each segment that is a graph, in the order they run.

    Each method that edits it leaves a model that can be saved, or raises `ir.Error` and
    changes nothing. A layer goes by its name, its op or its value.
    """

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

    @property
    def inputs(self) -> dict[str, tuple[int | None, ...]]:
        """The name and the shape of each input, in order."""
        return self._shapes(self._tables.named_inputs())

    @property
    def outputs(self) -> dict[str, tuple[int | None, ...]]:
        """The name and the shape of each output, in order."""
        return self._shapes(self._tables.named_outputs())

    def _shapes(self, slots: dict[str, Slot]) -> dict[str, tuple[int | None, ...]]:
        """A graph's types come first, since they may have been changed by hand."""
        shapes = {
            at: tuple(None if size < 0 else size for size in resource.shape)
            for at, resource in enumerate(self._tables.resources)
        }
        for index, graph in self._graphs.items():
            types = graph._types(self._tables.segments[index])
            shapes.update((at, t._sizes) for at, t in types.items() if t.is_static)
        return {name: shapes[slot.resource] for name, slot in slots.items()}

    def layers(self) -> list[Layer]:
        """List the layers of all graphs, in the order they run."""
        return layers_in(graph.op for graph in self.graphs)

    def set_batch(self, size: int) -> None:
        """Give the first axis of every input this size. Samples must stay apart."""
        from .editing.resizing import set_batch

        with self._editing() as draft:
            set_batch(draft, size)

    def set_input_shapes(self, shapes: Mapping[str, Iterable[int]]) -> None:
        """Give the named inputs new shapes, and each layer the type that follows."""
        from .editing.resizing import set_input_shapes

        with self._editing() as draft:
            set_input_shapes(draft, shapes)

    def cut(self, *layers: str | Layer | ir.Operation | ir.Value) -> None:
        """Make these layers the only outputs, and drop all that they do not need."""
        from .editing.outputs import cut

        with self._editing() as draft:
            cut(draft, layers)

    def add_output(
        self, layer: str | Layer | ir.Operation | ir.Value, name: str | None = None
    ) -> None:
        """Make a layer the last output, under its own name unless one is given."""
        from .editing.outputs import add_output

        with self._editing() as draft:
            add_output(draft, layer, name)

    @contextmanager
    def _editing(self) -> Iterator[Draft]:
        from .editing.draft import drafted

        with self._blaming_file():
            with drafted(self._original, self._tables, self._graphs) as draft:
                yield draft
        self._tables, self._graphs = draft.tables, draft.graphs

    def _open(self, index: int, code: bytes) -> spirv.Module:
        try:
            return spv.deserialize(code, self._filename)
        except ir.Error as error:
            raise ir.Error(f"module {index}: {error.message}", error.location) from None

    def _dataflow(self) -> Dataflow:
        tables, graphs = self._tables, []
        inputs = [(n, slot.resource) for n, slot in tables.named_inputs().items()]
        known = {resource for _, resource in inputs}
        for index, segment in enumerate(tables.segments):
            if index not in self._graphs:
                raise ir.Error(
                    f"segment {segment.name!r} is no graph, and cannot be run"
                )
            graph = self._graphs[index]
            reads, writes = graph._resources(segment)
            if not known.issuperset(reads):
                raise ir.Error(
                    f"segment {segment.name!r} reads what nothing has written"
                )
            known.update(writes)
            graphs.append((graph, reads, writes))
        outputs = [(n, slot.resource) for n, slot in tables.named_outputs().items()]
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

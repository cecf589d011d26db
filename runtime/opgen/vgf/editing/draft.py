"""A model in the middle of an edit, which is kept only if it can be saved."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

from opgen import ir
from opgen._layers import layer_names, name_in
from opgen.ir.rewriting.undoing import undone_on_failure

from ..graph import Graph
from ..saving import to_bytes
from ..tables import Tables
from ..updating import update_interface


class Draft:
    """The tables are a copy. The graphs are the model's own, by their segment's index."""

    def __init__(self, tables: Tables, graphs: Mapping[int, Graph]) -> None:
        self.tables, self.graphs = tables.copy(), dict(graphs)

    def layers(self) -> dict[str, ir.Operation]:
        return layer_names(graph.op for graph in self.graphs.values())


@contextmanager
def drafted(
    original: Tables, tables: Tables, graphs: Mapping[int, Graph]
) -> Iterator[Draft]:
    """If the block raises, or leaves what cannot be saved, every graph is as it was."""
    draft = Draft(tables, graphs)
    for graph in graphs.values():
        graph.weights._write_back()
        graph.module.verify()
    before = [(graph, graph.module, graph._variables) for graph in graphs.values()]
    try:
        with ExitStack() as undoing:
            seen = set()
            for index, graph in graphs.items():
                # Segments that run one module may need different changes to it.
                if graph.module in seen:
                    graph.module = graph.module.clone()
                seen.add(graph.module)
                undoing.enter_context(undone_on_failure(graph.module))
                # Types that were changed by hand reach the tables first.
                update_interface(draft.tables, index, graph)
            layers = draft.layers()
            yield draft
            for graph in draft.graphs.values():
                graph._variables = graph._interface()
            to_bytes(original, draft.tables, draft.graphs)
    except BaseException:
        for graph, module, variables in before:
            graph.module, graph._variables = module, variables
        raise
    _keep_names(layers, draft.layers())


def _keep_names(
    before: dict[str, ir.Operation], after: dict[str, ir.Operation]
) -> None:
    """Names such as `conv2d_3` are counts, which shift when layers come or go."""
    ops = set(after.values())
    kept = {name: op for name, op in before.items() if op in ops}
    if any(after.get(name) is not op for name, op in kept.items()):
        for name, op in kept.items():
            if name_in(op.location) != name:
                op.location = ir.NameLocation(name, op.location)

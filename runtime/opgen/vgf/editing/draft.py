"""A model in the middle of an edit, which is kept only if it can be saved."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

from opgen.ir.rewriting.undoing import undone_on_failure

from ..graph import Graph
from ..saving import to_bytes
from ..tables import Tables
from ..updating import update_interface


class Draft:
    """The tables are a copy. The graphs are the model's own, by their segment's index."""

    def __init__(self, tables: Tables, graphs: Mapping[int, Graph]) -> None:
        self.tables, self.graphs = tables.copy(), dict(graphs)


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
            yield draft
            for graph in draft.graphs.values():
                graph._variables = graph._interface()
            to_bytes(original, draft.tables, draft.graphs)
    except BaseException:
        for graph, module, variables in before:
            graph.module, graph._variables = module, variables
        raise

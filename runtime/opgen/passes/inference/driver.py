"""The steps of the pass."""

from __future__ import annotations

from ...ir.core.operation import Operation
from ...ir.core.values import Value, as_op
from ...ir.rewriting.undoing import undone_on_failure
from ...ir.support import collector
from .casting import cast_where_needed
from .edges import Edges
from .history import History
from .holding import pinned_results, with_sources
from .propagation import Propagation


def infer_types(op: Operation, *, loosen: bool = False) -> None:
    """Infer the types inside `op` again, from those that its inputs now have.

    A result keeps sizes that its operands do not imply, unless `loosen` is set. If an op
    refuses its new operands, raise Error and change nothing.
    """
    held: set[Value] = set()
    with collector.paused:
        edges = Edges(as_op(op))
        while True:
            try:
                with undone_on_failure(op):
                    return _attempt(op, edges, held, loosen)
            except _TooExact:
                edges.reset_signatures()


class _TooExact(Exception):
    """More values are held now, so the attempt must be undone and made again."""


def _attempt(op: Operation, edges: Edges, held: set[Value], loosen: bool) -> None:
    history = History()
    Propagation(op, edges, history, held, loosen).run()
    uncast = cast_where_needed(op, edges, history)
    wanted = pinned_results(op, edges, history) | with_sources(uncast, edges, history)
    if not wanted <= held:
        held |= wanted
        raise _TooExact
    op.verify()

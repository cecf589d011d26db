"""The steps of the pass."""

from __future__ import annotations

from ...ir.core.operation import Operation
from ...ir.core.values import as_op
from ...ir.rewriting.undoing import undone_on_failure
from ...ir.support import collector
from .casting import cast_where_needed
from .edges import Edges
from .history import History
from .propagation import Propagation


def infer_types(op: Operation, *, loosen: bool = False) -> None:
    """Infer the types inside `op` again, from those that its inputs now have.

    A result keeps sizes that its operands do not imply, unless `loosen` is set. If an op
    refuses its new operands, raise Error and change nothing.
    """
    with collector.paused, undone_on_failure(as_op(op)):
        edges, history = Edges(op), History()
        Propagation(op, edges, history, loosen).run()
        cast_where_needed(op, edges, history)
        op.verify()

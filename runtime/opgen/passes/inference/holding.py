"""Finds the values that must stay as inexact as they were, since no cast can help."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir.core.interfaces.calls import CallInterface
from ...ir.core.operation import Operation
from ...ir.core.values import Value
from ...ir.verify.verifier import check_alone
from ..call_graph import known_callee
from ..symbol_uses import used_by
from .edges import Edges
from .history import History
from .single_ops import accepts


def pinned_results(top: Operation, edges: Edges, history: History) -> set[Value]:
    """Return the refined results of the functions that an op names and now refuses."""
    refined = {
        function: results
        for function, signature in edges.signatures.items()
        if (results := list(filter(history.is_refined, signature.results)))
    }
    pinned: set[Value] = set()
    for op in top.walk() if refined else ():
        named = [symbol for symbol in used_by(op) if symbol in refined]
        if named and not isinstance(op, CallInterface) and not accepts(check_alone, op):
            pinned.update(result for symbol in named for result in refined[symbol])
    return pinned


def with_sources(values: Iterable[Value], edges: Edges, history: History) -> set[Value]:
    """Return these refined values, and all that must be taken back with them."""
    pending = list(values)
    senders = edges.senders() if pending else {}
    found: set[Value] = set()
    asked: set[Operation] = set()
    while pending:
        value = pending.pop()
        if value in found or not history.is_refined(value):
            continue
        found.add(value)
        if value in senders:
            pending += senders[value] + edges.tied_to(value)
            continue
        owner = value.defining_op or (value.block.parent if value.block else None)
        if owner is None or owner in asked:
            continue
        with history.taken_back([value]):
            if accepts(check_alone, owner):
                continue
        asked.add(owner)
        pending += [*owner.operands, *owner.results]
        callee = known_callee(owner) if isinstance(owner, CallInterface) else None
        if callee is not None and callee in edges.signatures:
            pending += edges.signatures[callee].results
    return found

"""Casts refined values back for the ops that do not take them."""

from __future__ import annotations

from ...ir.builtin.types import Type
from ...ir.core.insertion import InsertionPoint
from ...ir.core.operation import Operation
from ...ir.core.values import Value
from ...ir.rewriting.casts import build_cast, refines
from ...ir.verify.verifier import check_alone
from .edges import Edge, Edges
from .history import History
from .single_ops import accepts


def cast_where_needed(top: Operation, edges: Edges, history: History) -> list[Value]:
    """Return the values that need a cast which no dialect at hand has."""
    ops = list(top.walk())[1:]
    uncast: list[Value] = []
    # An op with regions can be judged only once its terminators are in order.
    for op in ops:
        for edge in edges.leaving.get(op, ()):
            uncast += _cast_along(op, edge, history)
    for op in ops:
        retreats = history.retreats(op)
        if not retreats or accepts(check_alone, op):
            continue
        for values in retreats:
            with history.taken_back(values):
                is_enough = accepts(check_alone, op)
            if is_enough:
                for value in values:
                    cast = _cast(value, history.original(value), op, history)
                    if cast is None:
                        uncast.append(value)
                    else:
                        op._use_at(op._indices_of(value), cast)
                break
    return uncast


def _cast_along(op: Operation, edge: Edge, history: History) -> list[Value]:
    """Return the values that cannot be cast."""
    uncast = []
    pairs = zip(edge.passed(), edge.receivers, strict=True)
    for place, (value, receiver) in enumerate(pairs):
        if value.type is receiver.type or not refines(value.type, receiver.type):
            continue
        if not history.has_changed(value) and not history.has_changed(receiver):
            continue
        indices = op._indices_of(value)
        cast = _cast(value, receiver.type, op, history) if indices else None
        if cast is None:
            uncast.append(value)
            continue
        # The op may use the value for something else too.
        for index in indices:
            op._use_at([index], cast)
            if edge.passed()[place] is cast:
                break
            op._use_at([index], value)
    return uncast


def _cast(value: Value, type: Type, user: Operation, history: History) -> Value | None:
    """Return the value with that type, or None if no dialect at hand has a cast."""
    source = value.defining_op
    if source is not None and "cast" in source.traits and len(value._users) == 1:
        # Otherwise each run of the pass would add a cast.
        if history.original(value) is type:
            value.set_type(type)
            return value
    with InsertionPoint.before(user, user.location):
        for near in (user, source, user.parent):
            if near is not None and (cast := build_cast(value, type, near)):
                return cast
    return None

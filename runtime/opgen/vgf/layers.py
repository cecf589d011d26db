"""Lists a model's layers, with what the ops' specs say that they cost."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from opgen import ir
from opgen._layers import layer_names

Shape = tuple[int | None, ...] | None


class Layer(NamedTuple):
    name: str
    op: ir.Operation
    # One for each tensor that it gives.
    shapes: tuple[Shape, ...]
    parameters: int
    # Multiply-accumulates, or None if they depend on a dynamic size.
    macs: int | None


def layers_in(functions: Iterable[ir.Operation]) -> list[Layer]:
    functions = list(functions)
    held = {v: n for each in functions for v, n in constant_values(each).items()}
    return [
        Layer(
            name,
            op,
            tuple(shape for each in op.results for shape in shapes_of(each.type)),
            sum(held.get(value, 0) for value in _parameter_operands(op)),
            _macs(op),
        )
        for name, op in layer_names(functions).items()
    ]


def shapes_of(type: ir.Type) -> list[Shape]:
    """A struct has one for each member, and a number has no sizes."""
    if isinstance(type, ir.ShapedType):
        return [type.shape]
    members = getattr(type, "members", ())
    return [shape for each in members for shape in shapes_of(each)] or [()]


def constant_values(function: ir.Operation) -> dict[ir.Value, int]:
    """Return each value that depends on no input, and how many numbers stand behind it.

    An exporter may reshape or tile a weight, which adds none.
    """
    held: dict[ir.Value, int] = {}
    for op in function.regions[0].entry:
        if op.regions or not all(value in held for value in op.operands):
            continue
        sources = [held[value] for value in op.operands]
        is_variadic = op._fixed_counts is None
        for result in op.results:
            count = getattr(result.type, "element_count", None) or 0
            most = sum(sources) if is_variadic else max(sources, default=count)
            held[result] = min(count, most)
    return held


def _cost(op: ir.Operation) -> Any:
    """The interface goes by its methods, since `tosa` may be a user's own build."""
    return op if hasattr(op, "macs") and hasattr(op, "parameter_operands") else None


def _parameter_operands(op: ir.Operation) -> Iterable[ir.Value]:
    cost = _cost(op)
    return () if cost is None else cost.parameter_operands()


def _macs(op: ir.Operation) -> int | None:
    cost = _cost(op)
    try:
        return 0 if cost is None else int(cost.macs())
    except ir.NoAnswer:
        return None

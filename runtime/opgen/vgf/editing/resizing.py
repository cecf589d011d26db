"""Gives a model's inputs new sizes, and carries them through each segment."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any

from opgen import ir
from opgen.ir.support.errors import suggestion
from opgen.ir.support.strings import shorten
from opgen.ir.verify.verifier import check_alone
from opgen.passes.inference.history import History
from opgen.passes.inference.single_ops import OpInference
from opgen.spv.dialect import spirv

from ..formats import retyped
from ..graph import Graph
from ..layers import constant_values
from ..updating import stands_alone
from .adapting import Adapter, Sizes
from .batches import Batch
from .draft import Draft

_LARGEST = 2**31 - 1


def set_batch(draft: Draft, size: int) -> None:
    size, inputs = _size(size), draft.tables.named_inputs()
    types = _input_types(draft)
    shapes: dict[int, Sizes] = {}
    for name, slot in inputs.items():
        type = types.get(slot.resource)
        if type is None or not type.is_static:
            raise ir.Error(
                f"input '{name}' has no static shape in a graph; use set_input_shapes"
            )
        shapes[slot.resource] = type._sizes
    firsts = {shape[0] for shape in shapes.values()}
    if len(firsts) != 1:
        raise ir.Error(
            f"the inputs have no batch in common, since their first sizes are "
            f"{sorted(firsts)}; use set_input_shapes"
        )
    resized = {at: (size, *shape[1:]) for at, shape in shapes.items()}
    _resize(draft, resized, Batch(firsts.pop(), size))


def set_input_shapes(draft: Draft, shapes: Mapping[str, Iterable[int]]) -> None:
    if not isinstance(shapes, Mapping):
        raise ir.Error(f"expected a shape for each name, not {shorten(repr(shapes))}")
    inputs, resized = draft.tables.named_inputs(), {}
    for name, shape in shapes.items():
        if name not in inputs:
            hint = suggestion(str(name), inputs) or f"; it has {', '.join(inputs)}"
            raise ir.Error(f"the model has no input {shorten(repr(name))}{hint}")
        if not isinstance(shape, Iterable):
            raise ir.Error(f"a shape is a list of sizes, not {shorten(repr(shape))}")
        at = inputs[name].resource
        sizes = resized[at] = tuple(map(_size, shape))
        rank = len(draft.tables.resources[at].shape) or 1
        if len(sizes) != rank:
            raise ir.Error(f"input '{name}' has rank {rank}, not {len(sizes)}")
    _resize(draft, resized, None)


def _size(given: Any) -> int:
    is_integer = hasattr(given, "__index__") and not getattr(given, "ndim", 0)
    if isinstance(given, bool) or not is_integer or not 1 <= given <= _LARGEST:
        raise ir.Error(
            f"a size is an integer from 1 to {_LARGEST}, not {shorten(repr(given))}"
        )
    return operator.index(given)


def _input_types(draft: Draft) -> dict[int, ir.ShapedType]:
    return {
        at: type
        for index, graph in draft.graphs.items()
        for at, type in graph._types(draft.tables.segments[index]).items()
    }


def _resize(draft: Draft, shapes: dict[int, Sizes], batch: Batch | None) -> None:
    """`shapes` has the new sizes of resources, and gains those that graphs write."""
    tables, before = draft.tables, list(draft.tables.resources)
    names = {op: name for name, op in draft.layers().items()}
    for index, graph in draft.graphs.items():
        reads, writes = graph._resources(tables.segments[index])
        _follow(graph, [shapes.get(at) for at in reads], names, batch)
        signature = graph.op.function_type
        types = *signature.inputs, *signature.results
        variables = graph._variable_ops()
        for at, type, variable in zip(reads + writes, types, variables, strict=True):
            old = variable.type.pointee
            assert isinstance(old, ir.ShapedType) and isinstance(type, ir.ShapedType)
            if type is not old:
                variable.type = spirv.Pointer(type, "UniformConstant")
                tables.resources[at] = retyped(tables.resources[at], old, type)
                if type.is_static:
                    shapes[at] = type._sizes
    changed = {at for at, shape in shapes.items() if shape != before[at].shape}
    for index, segment in enumerate(tables.segments):
        for binding, at in segment.slots():
            if at in changed and not (
                index in draft.graphs and stands_alone(before[at])
            ):
                raise ir.Error(
                    f"segment {segment.name!r}: binding {binding} cannot have the shape "
                    f"{list(shapes[at])}, since a shader, strides or aliases rely on it"
                )


def _follow(
    graph: Graph,
    shapes: list[Sizes | None],
    names: Mapping[ir.Operation, str],
    batch: Batch | None,
) -> None:
    """Unlike `infer_types`, stop at each layer, whose constants may have to change."""
    history, block = History(), graph.op.body.entry
    inference = OpInference(history, loosen=True)
    adapter = Adapter(graph.weights, history, constant_values(graph.op), batch)

    def retype(value: ir.Value, type: ir.Type) -> None:
        history.note(value, value.type)
        value.set_type(type)

    for argument, shape in zip(block.arguments, shapes, strict=True):
        assert isinstance(argument.type, ir.ShapedType)
        if shape is not None:
            retype(argument, spirv.Tensor(shape, argument.type.element))
    *ops, end = block.operations
    for op in ops:
        if not any(map(history.has_changed, op.operands)):
            continue
        try:
            adapter.adapt(op)
            for value, type in inference.of(op).items():
                retype(value, type)
            check_alone(op)
            if batch is not None:
                batch.check_apart(op, history)
        except ir.Error as error:
            cause = error.message.removeprefix(f"{op.name}: ")
            layer = f"layer '{names[op]}': " if op in names else ""
            raise op.error(layer + cause) from None
    graph.op.set_outputs(*end.operands)

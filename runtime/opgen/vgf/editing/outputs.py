"""Adds outputs, and drops all that the chosen outputs do not need."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from opgen import ir
from opgen._layers import distinct, find_layer
from opgen.ir.core.interfaces.effects import is_removable
from opgen.ir.support.strings import shorten
from opgen.spv.dialect import create, spirv
from opgen.spv.names import unique

from ..formats import retyped, unsigned
from ..graph import Graph
from ..layers import Layer
from ..tables import Segment, Slot, Tables
from .draft import Draft


class _Output(NamedTuple):
    name: str
    segment: int
    value: ir.Value
    # None unless the value leaves its graph already.
    resource: int | None


def add_output(draft: Draft, layer: object, name: str | None) -> None:
    output, present = _find(draft, layer), draft.tables.named_outputs()
    name = output.name if name is None else name
    if not isinstance(name, str) or not name:
        raise ir.Error(f"an output's name is a string, not {shorten(repr(name))}")
    for other, slot in present.items():
        if slot.resource == output.resource:
            raise ir.Error(f"that layer is the output '{other}' already")
    if name in present:
        raise ir.Error(f"there is an output '{name}' already; give another name")
    if output.resource is None:
        graph = draft.graphs[output.segment].op
        graph.set_outputs(*_returned(graph), output.value)
    _set_outputs(draft, present | {name: _slot(draft, output, draft.tables)})


def cut(draft: Draft, layers: Sequence[object]) -> None:
    if not layers:
        raise ir.Error("name at least one layer to cut at")
    outputs = [_find(draft, layer) for layer in layers]
    if len({each.value for each in outputs}) != len(outputs):
        raise ir.Error("a layer to cut at is named twice")
    before = draft.tables.copy()
    kept, live = _keep_needed(draft, outputs)
    inputs = {n: s for n, s in before.named_inputs().items() if s.resource in live}
    draft.tables = draft.tables._replace(
        inputs=tuple(inputs.values()), input_names=tuple(inputs)
    )
    slots = [_slot(draft, each, before) for each in outputs]
    old_names = {s.resource: name for name, s in before.named_outputs().items()}
    names = [
        old_names.get(slot.resource, each.name)
        for each, slot in zip(outputs, slots, strict=True)
    ]
    _set_outputs(draft, dict(zip(distinct(names, "output"), slots, strict=True)))
    segments = draft.tables.segments
    segments[:] = [segments[index] for index in kept]
    draft.graphs = {
        new: draft.graphs[old] for new, old in enumerate(kept) if old in draft.graphs
    }


def _returned(graph: spirv.Graph) -> tuple[ir.Value, ...]:
    end = graph.body.entry.terminator
    assert end is not None
    return end.operands


def _find(draft: Draft, layer: object) -> _Output:
    """A layer goes by its name, its op or its value, or by the name of its output."""
    layers = draft.layers()
    places: dict[ir.Value, int] = {}
    for index, graph in draft.graphs.items():
        _, writes = graph._resources(draft.tables.segments[index])
        places.update(zip(_returned(graph.op), writes, strict=True))
    # A layer that others were folded into answers to their names too.
    asked = layer if isinstance(layer, str) else None
    if isinstance(layer, str):
        slot = None if layer in layers else draft.tables.named_outputs().get(layer)
        given = (v for v, at in places.items() if slot and at == slot.resource)
        layer = next(given, None) or find_layer(layer, layers)
    elif isinstance(layer, Layer):
        layer = layer.op
    op = layer.defining_op if isinstance(layer, ir.Value) else layer
    name = next((name for name, each in layers.items() if each is op), None)
    if name is None:
        raise ir.Error(f"{shorten(repr(layer))} is no layer of this model")
    (value,) = layers[name].results
    if not isinstance(value.type, spirv.Tensor):
        raise layers[name].error(
            f"layer '{name}' gives no tensor; choose a layer that extracts one from it"
        )
    parent = layers[name].parent
    index = next(i for i, graph in draft.graphs.items() if graph.op is parent)
    return _Output(asked or name, index, value, places.get(value))


def _keep_needed(draft: Draft, outputs: list[_Output]) -> tuple[list[int], set[int]]:
    """Trim each graph, and return the segments and the resources that are still needed."""
    tables, kept = draft.tables, []
    live = {each.resource for each in outputs if each.resource is not None}
    for index, segment in reversed(list(enumerate(tables.segments))):
        # What is written to one alias is read through another.
        groups = {tables.resources[at].alias_group for at in live} - {None}
        live.update(
            i for i, r in enumerate(tables.resources) if r.alias_group in groups
        )
        graph = draft.graphs.get(index)
        writes = [slot.resource for slot in segment.outputs]
        if graph is not None:
            _, writes = graph._resources(segment)
        new = [o.value for o in outputs if o.segment == index and o.resource is None]
        if not new and live.isdisjoint(writes):
            tables.segments[index] = segment._replace(sets=(), inputs=(), outputs=())
            continue
        if graph is not None:
            segment = tables.segments[index] = _trimmed(graph, segment, live, new)
        live.update(slot.resource for slot in segment.slots())
        kept.append(index)
    return kept[::-1], live


def _trimmed(
    graph: Graph, segment: Segment, live: set[int], new: list[ir.Value]
) -> Segment:
    """The graph returns the `new` values last. They have no variables yet."""
    op, entry, block = graph.op, graph._entry(), graph.op.body.entry
    reads, writes = graph._resources(segment)
    variables = graph._variable_ops()
    pairs = zip(_returned(op), writes, strict=True)
    returned = [*(value for value, at in pairs if at in live), *new]
    op.res_attrs = None
    op.set_outputs(*returned)
    for each in reversed(block.operations[:-1]):
        if is_removable(each) and not any(r.has_uses for r in each.results):
            each.erase()
    is_kept = [each.has_uses for each in block.arguments] + [r in live for r in writes]
    for argument in reversed(block.arguments):
        if not argument.has_uses:
            block.erase_argument(argument.index)
    op.set_outputs(*returned)
    kept = [each for each, keeps in zip(variables, is_kept, strict=True) if keeps]
    entry.interface = [each.sym_name for each in kept]
    _erase_unnamed(graph.module, variables)
    needed = {at for at, keeps in zip(reads + writes, is_kept, strict=True) if keeps}
    return segment.without({*reads, *writes} - needed)


def _erase_unnamed(module: spirv.Module, variables: list[spirv.GlobalVariable]) -> None:
    entries = [op for op in module.body.entry if isinstance(op, spirv.GraphEntryPoint)]
    named = {name for entry in entries for name in entry.interface}
    for variable in dict.fromkeys(variables):
        if variable.sym_name not in named:
            variable.erase()


def _slot(draft: Draft, output: _Output, before: Tables) -> Slot:
    """Return where the host binds the value, with a variable and a resource if need be."""
    tables, graph = draft.tables, draft.graphs[output.segment]
    segment = tables.segments[output.segment]
    if output.resource is not None:
        slots = *before.outputs, *segment.slots()
        return next(slot for slot in slots if slot.resource == output.resource)
    # The new output is described and bound like the last that the graph had.
    (_, number, binding), _ = graph._variables[-1]
    like = before.resources[
        before.segments[output.segment].bound_resources()[number, binding]
    ]
    assert number is not None and isinstance(output.value.type, ir.ShapedType)
    plain = like._replace(strides=(), alias_group=None, sampler=None)
    resource = retyped(plain, None, output.value.type)
    if getattr(output.value.defining_op, "output_unsigned", False):
        resource = unsigned(resource)
    # A host binds a tensor once for all segments.
    taken = {s.binding for each in tables.segments for s in each.slots()}
    taken.update(slot.binding for slot in tables.inputs)
    slot = Slot(next(n for n in count() if n not in taken), len(tables.resources))
    tables.resources.append(resource)
    tables.segments[output.segment] = segment.with_output(number, slot)
    _add_variable(graph, output.value.type, number, slot.binding)
    return slot


def _add_variable(graph: Graph, type: ir.Type, number: int, binding: int) -> None:
    entry, block = graph._entry(), graph.module.body.entry
    taken = {getattr(op, "sym_name", "") for op in block}
    index = len(entry.interface) - len(graph.op.body.arguments)
    variable = create(
        spirv.GlobalVariable,
        sym_name=unique(f"{entry.fn}_res_{index}", taken),
        type=spirv.Pointer(type, "UniformConstant"),
        descriptor_set=number,
        binding=binding,
    )
    block.insert(variable, before=entry)
    entry.interface = [*entry.interface, variable.sym_name]


def _set_outputs(draft: Draft, outputs: dict[str, Slot]) -> None:
    """An output that is given up may still pass from one segment to the next."""
    tables = draft.tables
    now = {slot.resource for slot in outputs.values()}
    for at in now | {slot.resource for slot in tables.outputs}:
        if tables.resources[at].category != "Input":
            category = "Output" if at in now else "Intermediate"
            tables.resources[at] = tables.resources[at]._replace(category=category)
    draft.tables = tables._replace(
        input_names=tuple(tables.named_inputs()),
        outputs=tuple(outputs.values()),
        output_names=tuple(outputs),
    )

"""Builds the module around graphs: variables, bindings and entry points."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count

from opgen import ir
from opgen.ir.support.strings import shorten

from .dialect import create, spirv
from .names import unique
from .writing.writer import ModuleWriter

_ABI = "spirv.interface_var_abi"


def make_module(*graphs: ir.Operation) -> spirv.Module:
    """Move graphs into a new `spirv.module` that is ready to be serialized.

    Each graph becomes an entry point. Its inputs and then its outputs are bound in set
    0 from binding 0 on, except those that have a `spirv.interface_var_abi`. The module
    `requires` what its ops and types need. After an error, the graphs are where they were.
    """
    checked = [_as_graph(graph) for graph in graphs]
    if not checked:
        raise ir.Error("a module needs at least one graph")
    block, taken = ir.Block(), {graph.sym_name for graph in checked}
    if len(taken) != len(checked):
        raise ir.Error("the graphs of one module need different names")
    module = create(
        spirv.Module, (), (), block, addressing_model="Logical", memory_model="Vulkan"
    )
    for graph in checked:
        names = [block.append(each).sym_name for each in _variables(graph, taken)]
        block.append(create(spirv.GraphEntryPoint, fn=graph.sym_name, interface=names))
    places = []
    try:
        for graph in checked:
            places.append((graph, graph.block, graph._next))
            block.append(graph)
        module.verify()
        module.vce_triple = ModuleWriter(module).needs.triple()
    except ir.Error:
        for graph, home, following in reversed(places):
            graph.detach()
            if home is not None:
                home.insert(graph, before=following)
        raise
    for graph in checked:
        graph.entry_point = True
    return module


def _as_graph(graph: object) -> spirv.Graph:
    if not isinstance(graph, spirv.Graph):
        raise ir.Error(f"expected a {spirv.Graph.name}, not {shorten(repr(graph))}")
    if isinstance(graph.parent, spirv.Module):
        raise graph.error(
            "is in a module already; pass its clone(), or detach() it first"
        )
    return graph


def _variables(graph: spirv.Graph, taken: set[str]) -> Iterator[spirv.GlobalVariable]:
    signature = graph.function_type
    slots = [
        (f"{graph.sym_name}_{role}_{index}", type, _stated(listed, index))
        for role, types, listed in (
            ("arg", signature.inputs, graph.arg_attrs or ()),
            ("res", signature.results, graph.res_attrs or ()),
        )
        for index, type in enumerate(types)
    ]
    stated = [place for _, _, place in slots if place is not None]
    if len(set(stated)) != len(stated):
        raise graph.error("two of its inputs and outputs have the same binding")
    free = ((0, number) for number in count() if (0, number) not in stated)
    for name, type, place in slots:
        descriptor_set, binding = place or next(free)
        yield create(
            spirv.GlobalVariable,
            sym_name=unique(name, taken),
            type=spirv.Pointer(type, "UniformConstant"),
            descriptor_set=descriptor_set,
            binding=binding,
        )


def _stated(
    listed: tuple[Mapping[str, ir.Attribute], ...], index: int
) -> tuple[int, int] | None:
    abi = listed[index].get(_ABI) if index < len(listed) else None
    if isinstance(abi, spirv.InterfaceVarAbi):
        return abi.descriptor_set, abi.binding
    return None

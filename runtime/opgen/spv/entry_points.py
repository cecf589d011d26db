"""The rules for entry points that a module has to meet only as a binary."""

from __future__ import annotations

from opgen import ir
from opgen.ir.support.strings import shorten

from .dialect import spirv


def check_entry_points(module: spirv.Module) -> None:
    """`module` has been verified, so each name leads to an op of the right kind."""
    entries = [op for op in module.body.entry if isinstance(op, spirv.GraphEntryPoint)]
    if not entries:
        raise module.error(
            f"a binary needs a {spirv.GraphEntryPoint.name}; "
            "`spv.make_module(graph)` builds a module that has one"
        )
    symbols = ir.SymbolTable(module)
    seen: set[str] = set()
    for entry in entries:
        if entry.fn in seen:
            raise entry.error(f"@{shorten(entry.fn)} is an entry point twice")
        seen.add(entry.fn)
        _check_interface(entry, symbols)


def _check_interface(entry: spirv.GraphEntryPoint, symbols: ir.SymbolTable) -> None:
    graph = symbols[entry.fn]
    assert isinstance(graph, spirv.Graph)
    types = (*graph.function_type.inputs, *graph.function_type.results)
    if len(types) != len(entry.interface):
        raise entry.error(
            f"@{shorten(entry.fn)} has {len(types)} inputs and outputs, "
            f"but the interface lists {len(entry.interface)}"
        )
    for name, type in zip(entry.interface, types, strict=True):
        variable, wanted = symbols[name], spirv.Pointer(type, "UniformConstant")
        assert isinstance(variable, spirv.GlobalVariable)
        if variable.type is not wanted:
            raise entry.error(
                f"@{shorten(name)} has the type {shorten(variable.type)}, "
                f"but the graph needs {shorten(wanted)}"
            )

"""From a model's tables and its graphs, as they are now, to the bytes of a file."""

from __future__ import annotations

from collections.abc import Mapping

from opgen import ir, spv
from opgen.spv.debug_info import NON_SEMANTIC
from opgen.spv.dialect import spirv
from opgen.spv.writing.writer import encoded

from .encoding import encode
from .graph import Graph
from .tables import Tables
from .updating import drop_replaced_constants, update_interface, update_weights


def to_bytes(original: Tables, now: Tables, graphs: Mapping[int, Graph]) -> bytes:
    """`graphs` go by the index of their segment in `now`."""
    tables = now.copy()
    _update_modules(tables, original, graphs)
    for index, graph in graphs.items():
        update_interface(tables, index, graph)
        update_weights(tables, index, graph)
    drop_replaced_constants(tables, original)
    return encode(tables)


def _update_modules(
    tables: Tables, original: Tables, graphs: Mapping[int, Graph]
) -> None:
    """Segments that shared a module, and no longer do, get an entry each."""
    places: dict[tuple[int, spirv.Module], int] = {}
    filled: set[int] = set()
    for index, graph in graphs.items():
        old = tables.segments[index].module
        key = old, graph.module
        if key not in places:
            entry = original.modules[old]
            assert isinstance(entry.code, bytes)
            entry = entry._replace(code=_code(entry.code, graph.module))
            if old in filled:
                places[key] = len(tables.modules)
                tables.modules.append(entry)
            else:
                places[key], tables.modules[old] = old, entry
                filled.add(old)
        tables.segments[index] = tables.segments[index]._replace(
            name=graph.name, module=places[key]
        )


def _code(original: bytes, module: spirv.Module) -> bytes:
    """Only what opgen writes anew has to meet its rules for writing."""
    # Reading it again here spares those who never save from encoding it when opening.
    untouched = spv.deserialize(original)
    debug = _has_debug_info(untouched)
    writer = encoded(module, debug)
    code = writer.to_bytes()
    if code == encoded(untouched, debug).to_bytes():
        return original
    writer.check()
    return code


def _has_debug_info(module: spirv.Module) -> bool:
    """`OpLine` needs no extension, and from SPIR-V 1.6 on neither does the debug set."""
    if module.vce_triple is not None and NON_SEMANTIC in module.vce_triple.extensions:
        return True
    located: list[ir.Operation | ir.BlockArgument] = list(module.walk())
    for op in module.body.entry:
        if isinstance(op, spirv.Graph):
            located += op.body.arguments
    return any(not isinstance(each.location, ir.UnknownLocation) for each in located)

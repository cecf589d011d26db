"""From a model's tables and its graphs, as they are now, to the bytes of a file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opgen import ir, spv
from opgen.spv.debug_info import DEBUG_SET, NON_SEMANTIC
from opgen.spv.dialect import spirv
from opgen.spv.writing.writer import encoded

from .encoding import encode
from .graph import Graph
from .tables import Slot, Tables
from .updating import update_interface, update_weights


def to_bytes(original: Tables, now: Tables, graphs: Mapping[int, Graph]) -> bytes:
    """`graphs` go by the index of their segment in `now`."""
    tables = now.copy()
    for graph in graphs.values():
        graph.weights._write_back()
    _update_modules(tables, original, graphs)
    for index, graph in graphs.items():
        update_interface(tables, index, graph)
        update_weights(tables, index, graph)
    return encode(_without_leftovers(tables, original))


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
    debug = _has_debug_info(untouched, original)
    writer = encoded(module, debug, names=True)
    code = writer.to_bytes()
    if code == encoded(untouched, debug, names=True).to_bytes():
        return original
    writer.check()
    return code


def _has_debug_info(module: spirv.Module, code: bytes) -> bool:
    """`OpLine` needs no extension, and from SPIR-V 1.6 on neither does the debug set."""
    if module.vce_triple is not None and NON_SEMANTIC in module.vce_triple.extensions:
        return True
    if DEBUG_SET.encode() in code:
        return True
    located: list[ir.Operation | ir.BlockArgument] = list(module.walk())
    for op in module.body.entry:
        if isinstance(op, spirv.Graph):
            located += op.body.arguments
    return any(each.location.file for each in located)


def _without_leftovers(tables: Tables, original: Tables) -> Tables:
    """Remove each entry that edits have left unused. What never had a use is kept."""
    constants = _renumbered(
        len(tables.constants), _bound_constants(original), _bound_constants(tables)
    )
    tables = tables._replace(constants=[tables.constants[at] for at in constants])
    added = range(len(original.resources), len(tables.resources))
    resources = _renumbered(
        len(tables.resources),
        _used_resources(original) | set(added),
        _used_resources(tables),
    )
    modules = _renumbered(
        len(tables.modules),
        {each.module for each in original.segments},
        {each.module for each in tables.segments},
    )

    def moved(slots: Sequence[Slot]) -> tuple[Slot, ...]:
        return tuple(Slot(binding, resources[at]) for binding, at in slots)

    return tables._replace(
        modules=[tables.modules[at] for at in modules],
        resources=[tables.resources[at] for at in resources],
        constants=[
            c._replace(resource=resources[c.resource]) for c in tables.constants
        ],
        segments=[
            each._replace(
                module=modules[each.module],
                sets=tuple((number, moved(slots)) for number, slots in each.sets),
                inputs=moved(each.inputs),
                outputs=moved(each.outputs),
                constants=tuple((id, constants[at]) for id, at in each.constants),
            )
            for each in tables.segments
        ],
        inputs=moved(tables.inputs),
        outputs=moved(tables.outputs),
    )


def _renumbered(count: int, once_used: set[int], used: set[int]) -> dict[int, int]:
    """Map the index of each entry that stays to its new one."""
    kept = [at for at in range(count) if at in used or at not in once_used]
    return {old: new for new, old in enumerate(kept)}


def _bound_constants(tables: Tables) -> set[int]:
    return {at for segment in tables.segments for _, at in segment.constants}


def _used_resources(tables: Tables) -> set[int]:
    slots = [slot for segment in tables.segments for slot in segment.slots()]
    slots += [*tables.inputs, *tables.outputs]
    return {slot.resource for slot in slots} | {c.resource for c in tables.constants}

"""One segment of a VGF file that is a graph."""

from __future__ import annotations

from opgen import ir
from opgen.spv.dialect import spirv

from .tables import Segment, Tables
from .weights import Stored, Weights, byte_size, constant_id, tensor_type


class Graph:
    """The segment's `name`, its `module`, the `op` that the host runs, and its `weights`."""

    def __init__(self, tables: Tables, segment: Segment, module: spirv.Module) -> None:
        self.name = segment.name
        self.module = module
        self._entry_point = tables.modules[segment.module].entry_point
        self._stored = _stored(tables, segment, module)
        self._variables = self._interface()
        self.weights = Weights(module, self._stored)

    @property
    def op(self) -> spirv.Graph:
        graph = ir.SymbolTable(self.module).get(self._entry().fn)
        if not isinstance(graph, spirv.Graph):
            raise self.module.error(f"has no graph @{self._entry_point}")
        return graph

    def _entry(self) -> spirv.GraphEntryPoint:
        for op in self.module.body.entry:
            if isinstance(op, spirv.GraphEntryPoint) and op.fn == self._entry_point:
                return op
        raise ir.Error(
            f"segment {self.name!r} runs the entry point {self._entry_point!r}, "
            "which its module does not have"
        )

    def _interface(self) -> list[tuple[tuple[bool, int | None, int | None], ir.Type]]:
        """For each variable: whether it is an input and where it is bound; its type."""
        symbols, found = ir.SymbolTable(self.module), []
        inputs = len(self.op.function_type.inputs)
        for index, name in enumerate(self._entry().interface):
            op = symbols[name]
            assert isinstance(op, spirv.GlobalVariable)
            found.append(
                ((index < inputs, op.descriptor_set, op.binding), op.type.pointee)
            )
        return found

    def __repr__(self) -> str:
        return f"<vgf graph {self.name!r}>"


def _stored(
    tables: Tables, segment: Segment, module: spirv.Module
) -> dict[int, Stored]:
    bound, found = dict(segment.constants), {}
    if len(bound) != len(segment.constants):
        raise ir.Error(f"segment {segment.name!r} binds a graph constant twice")
    for op in module.walk():
        if not isinstance(op, spirv.GraphConstant):
            continue
        id, type = constant_id(op), tensor_type(op)
        place = f"segment {segment.name!r}: graph constant {id}"
        if id not in bound:
            raise ir.Error(f"{place} has no data")
        data = tables.constants[bound[id]].data
        if len(data) != byte_size(type):
            raise ir.Error(
                f"{place} has {len(data)} bytes, but {type} takes {byte_size(type)}"
            )
        found[id] = Stored(type, data)
    return found

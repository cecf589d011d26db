"""One segment of a VGF file that is a graph."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from opgen import ir
from opgen.ir.support.strings import shorten
from opgen.spv.dialect import spirv

from .agreement import Interface, check_interface, check_resource
from .formats import is_unsigned
from .tables import Segment, Tables
from .weights import (
    Stored,
    Weights,
    byte_size,
    constant_id,
    graph_constants,
    tensor_type,
)

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Graph:
    """The segment's `name`, its `module`, the `op` that the host runs, and its `weights`."""

    def __init__(self, tables: Tables, segment: Segment, module: spirv.Module) -> None:
        self.name = segment.name
        self._module = module
        self._entry_point = tables.modules[segment.module].entry_point
        self._stored = _stored(tables, segment, module)
        self._variables = self._interface()
        check_interface(tables, segment, self._variables)
        self._weights = Weights(module, self._stored)
        # A new constant in a module reaches every segment that runs it.
        self._weights._reserved = {
            id
            for each in tables.segments
            if each.module == segment.module
            for id, _ in each.constants
        }
        self._weights._unsigned = {
            id
            for id, at in segment.constants
            if is_unsigned(tables.resources[tables.constants[at].resource])
        }

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        if not isinstance(name, str):
            raise ir.Error(f"a segment's name is a string, not {shorten(repr(name))}")
        self._name = name

    @property
    def module(self) -> spirv.Module:
        """Assigning one changes this segment alone. Weights follow by their ids."""
        return self._module

    @module.setter
    def module(self, module: ir.Operation) -> None:
        from opgen.spv.writing.writer import only_module

        self._module = self._weights._module = only_module(module)

    @property
    def weights(self) -> Weights:
        """Assigning a mapping assigns each of its entries."""
        return self._weights

    @weights.setter
    def weights(self, weights: Mapping[Any, ArrayLike]) -> None:
        if not isinstance(weights, Mapping):
            raise ir.Error(f"expected a mapping, not {shorten(repr(weights))}")
        for op, values in weights.items():
            self._weights[op] = values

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

    def _variable_ops(self) -> list[spirv.GlobalVariable]:
        """One for each input, and then for each output."""
        symbols, found = ir.SymbolTable(self.module), []
        for name in self._entry().interface:
            op = symbols[name]
            assert isinstance(op, spirv.GlobalVariable)
            found.append(op)
        return found

    def _interface(self) -> Interface:
        inputs = len(self.op.function_type.inputs)
        return [
            ((index < inputs, op.descriptor_set, op.binding), op.type.pointee)
            for index, op in enumerate(self._variable_ops())
        ]

    def _resources(self, segment: Segment) -> tuple[list[int], list[int]]:
        """Return the resource of each input, and that of each output."""
        bound, places = segment.bound_resources(), [p for p, _ in self._interface()]
        if any(place[1:] not in bound for place in places):
            raise ir.Error(f"segment {self.name!r}: a variable has no resource")
        reads = [bound[place[1:]] for place in places if place[0]]
        return reads, [bound[place[1:]] for place in places if not place[0]]

    def _types(self, segment: Segment) -> dict[int, ir.ShapedType]:
        """Return the type that the graph has for each of its resources."""
        reads, writes = self._resources(segment)
        pairs = zip(reads + writes, self._interface(), strict=True)
        return {at: type for at, (_, type) in pairs if isinstance(type, ir.ShapedType)}

    def __repr__(self) -> str:
        return f"<vgf graph {self.name!r}>"


def _stored(
    tables: Tables, segment: Segment, module: spirv.Module
) -> dict[int, Stored]:
    bound, found = dict(segment.constants), {}
    if len(bound) != len(segment.constants):
        raise ir.Error(f"segment {segment.name!r} binds a graph constant twice")
    for op in graph_constants(module):
        id, type = constant_id(op), tensor_type(op)
        place = f"segment {segment.name!r}: graph constant {id}"
        if id not in bound:
            raise ir.Error(f"{place} has no data")
        resource, data, _ = tables.constants[bound[id]]
        if len(data) != byte_size(type):
            raise ir.Error(
                f"{place} has {len(data)} bytes, but {type} takes {byte_size(type)}"
            )
        check_resource(tables.resources[resource], type, place)
        found[id] = Stored(type, data)
    return found

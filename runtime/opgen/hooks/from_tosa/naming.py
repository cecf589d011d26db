"""Keeps the names of inputs, outputs and layers while the ops change."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count

from opgen import ir
from opgen._layers import (
    input_names,
    layer_names,
    name_in,
    other_names,
    output_names,
    with_names,
)
from opgen.dialects import builtin, func, spirv
from opgen.ir.core.operation import NO_ATTRIBUTES

from .folding import erase_unused

_NAME, _BINDING = "tosa.tensor_name", "spirv.interface_var_abi"


class Names:
    """Most names depend on the ops around them, so they are read before any is touched."""

    def __init__(self, function: func.Func) -> None:
        self._function = function
        self._inputs, self._outputs = input_names(function), output_names(function)
        layers = layer_names([function])
        self._names = list(layers)
        # A user of each layer is handed whatever replaces that layer.
        results = tuple(op.results[0] for op in layers.values())
        self._watcher = builtin.UnrealizedConversionCast._new(
            results, [ir.i1], NO_ATTRIBUTES
        )
        block = function.body.entry
        block.insert(self._watcher, before=block.terminator)

    def settle(self) -> None:
        """Write the names down. An op also gets those of the layers folded into it."""
        function = self._function
        claims: dict[ir.Operation | None, list[str]] = {}
        for name, value in zip(self._names, self._watcher.operands, strict=True):
            claims.setdefault(value.defining_op, []).append(name)
        self._watcher.erase()
        erase_unused(function.body.entry)
        taken = set(self._names)
        for wish, op in layer_names([function]).items():
            first, *others = claims.get(op) or [_free(wish, taken)]
            # An exporter's name is meant for the last of the ops that share it.
            if (stem := first.rpartition("#")[0]) in others:
                others[others.index(stem)], first = first, stem
            op.location = with_names(op.location, first, others)
        function.arg_attrs = _named(function.arg_attrs, self._inputs)
        function.res_attrs = _named(function.res_attrs, self._outputs)


def _named(
    old: Sequence[Mapping[str, ir.Attribute]] | None, names: Sequence[str]
) -> list[dict[str, ir.Attribute]]:
    found: list[dict[str, ir.Attribute]] = [{_NAME: ir.StringAttr(n)} for n in names]
    for entries, earlier in zip(found, old or (), strict=False):
        if _BINDING in earlier:
            entries[_BINDING] = earlier[_BINDING]
    return found


def _free(wish: str, taken: set[str]) -> str:
    numbered = (f"{wish}#{number}" for number in count(1))
    name = wish if wish not in taken else next(n for n in numbered if n not in taken)
    taken.add(name)
    return name


def name_helpers(graph: ir.Operation) -> None:
    """A rule gives its op's location to all that it builds, but one of them is the layer."""
    block = graph.regions[0].entry
    taken = {name_in(op.location) for op in block}
    taken.update(name for op in block for name in other_names(op.location))
    seen: set[str] = set()
    for op in reversed(block.operations):
        name = name_in(op.location)
        if not op.operands or not op.results or not name:
            continue
        if isinstance(op, spirv.CompositeExtract):
            op.location = with_names(op.location, f"{name}:{op.indices[0]}")
        elif name in seen:
            op.location = with_names(op.location, _free(name, taken))
        else:
            seen.add(name)

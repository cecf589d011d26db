"""From a model in any of its forms to its outputs."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from opgen import ir, vgf
from opgen._layers import (
    find_layer,
    input_names,
    layer_names,
    main_function,
    output_names,
)
from opgen.ir.support.strings import shorten
from opgen.vgf.model import require_whole
from opgen.vgf.opening import open_model
from opgen.vgf.weights import constant_id

from .inputs import checked, checked_inputs
from .interpreter import Interpreter
from .kernels.checks import checking
from .storage import Array

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class _Stage(NamedTuple):
    """A graph, and the keys under which it finds its inputs and leaves its outputs."""

    op: ir.Operation
    inputs: list[Hashable]
    outputs: list[Hashable]


class _Program(NamedTuple):
    inputs: list[tuple[str, Hashable]]
    stages: list[_Stage]
    outputs: list[tuple[str, Hashable]]
    weights: list[Mapping[Any, Any]]


class _Tensor(NamedTuple):
    """A result, or one member of a result that is a struct, as an FFT's is in SPIR-V."""

    value: ir.Value
    member: int | None


def run(
    model: str | os.PathLike[str] | bytes | vgf.Model | vgf.Graph | ir.Operation,
    *inputs: ArrayLike,
    layers: Iterable[str] = (),
    check: bool = False,
    function: str | None = None,
    weights: Mapping[Any, ArrayLike] | None = None,
) -> dict[str, Array]:
    """Return the outputs in order, and then the `layers`, each by its name.

    With `check`, a value that is undefined or overflows raises `ir.Error` with its layer.
    `function` chooses among several. `weights` has the data of ops that hold none, by the
    op, its value or its id.
    """
    if isinstance(model, str | os.PathLike):
        with open(model, "rb") as file:
            model = open_model(file.read(), os.fspath(model))
    elif isinstance(model, bytes | bytearray | memoryview):
        model = open_model(bytes(model), "<bytes>")
    else:
        _verify(model)
    names = [layers] if isinstance(layers, str) else layers
    return run_verified(model, inputs, names, check, function, weights)


def run_verified(
    model: vgf.Model | vgf.Graph | ir.Operation,
    inputs: Sequence[ArrayLike],
    layers: Iterable[str],
    check: bool,
    function: str | None,
    weights: Mapping[Any, ArrayLike] | None = None,
) -> dict[str, Array]:
    program = _program(model, function)
    values = _first_values(program, inputs)
    watched = _watched(program, layers)
    given: dict[ir.Value, Array] = {}
    for each in (*program.weights, _by_op(program, weights)):
        for op, array in each.items():
            given[op.results[0]] = checked(array, "a weight", op.results[0].type)
    interpreter = Interpreter(given, {each.value for each in watched.values()}, check)
    with checking(check), np.errstate(all="ignore"):
        for op, reads, writes in program.stages:
            results = interpreter.region(op.regions[0], [values[key] for key in reads])
            values.update(zip(writes, results, strict=True))
    found = {name: values[key] for name, key in program.outputs}
    for name, (value, member) in watched.items():
        seen = interpreter.seen[value]
        key = f"{name}#layer" if name in found else name
        found[key] = seen if member is None else seen[member]
    # No array is shared with an input, a weight or another output.
    return {name: np.array(array, order="C") for name, array in found.items()}


def _verify(model: object) -> None:
    if isinstance(model, vgf.Model):
        for graph in model.graphs:
            graph.module.verify()
    elif isinstance(model, vgf.Graph | ir.Operation):
        (model.module if isinstance(model, vgf.Graph) else model).verify()
    else:
        raise ir.Error(
            f"expected a path, bytes, a VGF or an op, not {type(model).__name__}"
        )


def _program(model: vgf.Model | vgf.Graph | ir.Operation, name: str | None) -> _Program:
    if isinstance(model, vgf.Model):
        require_whole(model.graphs, name)
        inputs, graphs, outputs = model._dataflow()
        stages = [
            _Stage(graph.op, [*reads], [*writes]) for graph, reads, writes in graphs
        ]
        return _Program(
            [*inputs],
            stages,
            [*outputs],
            [g.weights._for_reading() for g in model.graphs],
        )
    op = model.op if isinstance(model, vgf.Graph) else main_function(model, name, "run")
    reads: list[tuple[str, Hashable]] = [(n, ("in", n)) for n in input_names(op)]
    writes: list[tuple[str, Hashable]] = [(n, ("out", n)) for n in output_names(op)]
    stage = _Stage(op, [key for _, key in reads], [key for _, key in writes])
    weights: list[Mapping[Any, Any]] = (
        [model.weights._for_reading()] if isinstance(model, vgf.Graph) else []
    )
    return _Program(reads, [stage], writes, weights)


def _first_values(program: _Program, given: Sequence[object]) -> dict[Hashable, Any]:
    types = {
        key: argument.type
        for stage in program.stages
        for key, argument in zip(
            stage.inputs, stage.op.regions[0].arguments, strict=True
        )
    }
    arrays = checked_inputs(given, [(name, types[key]) for name, key in program.inputs])
    return {key: each for (_, key), each in zip(program.inputs, arrays, strict=True)}


def _by_op(program: _Program, weights: object) -> dict[ir.Operation, Any]:
    if weights is None:
        return {}
    if not isinstance(weights, Mapping):
        raise ir.Error(f"expected a mapping of weights, not {type(weights).__name__}")
    ids: dict[object, list[ir.Operation]] = {}
    for stage in program.stages:
        for op in stage.op.walk():
            if hasattr(op, "graph_constant_id"):
                ids.setdefault(constant_id(cast(Any, op)), []).append(op)
    found: dict[ir.Operation, Any] = {}
    for key, array in weights.items():
        owner = key.defining_op if isinstance(key, ir.Value) else key
        if isinstance(owner, ir.Operation) and len(owner.results) == 1:
            found[owner] = array
        elif key in ids:
            found.update(dict.fromkeys(ids[key], array))
        else:
            shown = shorten(repr(key))
            raise ir.Error(f"there is no GraphConstant for the weight {shown}")
    return found


def _watched(program: _Program, names: Iterable[str]) -> dict[str, _Tensor]:
    found: dict[str, _Tensor] = {}
    if names := list(names):
        layers = layer_names(stage.op for stage in program.stages)
        for name in names:
            if not isinstance(name, str):
                raise ir.Error(f"expected a layer's name, not {shorten(repr(name))}")
            try:
                found |= _tensors(name, find_layer(name, layers))
            except ir.Error:
                whole = name.rpartition(":")[0]
                parts = _tensors(whole, layers[whole]) if whole in layers else {}
                if name in parts:
                    found[name] = parts[name]
                # An output is given anyway.
                elif name not in dict(program.outputs):
                    raise
    return found


def _tensors(name: str, layer: ir.Operation) -> dict[str, _Tensor]:
    tensors: list[_Tensor] = []
    for result in layer.results:
        count = len(getattr(result.type, "members", ()))
        tensors += [_Tensor(result, i) for i in range(count)] or [_Tensor(result, None)]
    if len(tensors) == 1:
        return {name: tensors[0]}
    return {f"{name}:{index}": each for index, each in enumerate(tensors)}

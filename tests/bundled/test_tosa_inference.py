"""Every type that a TOSA builder infers verifies, in opgen and in MLIR."""

import random
from collections import Counter

import pytest
from mlir_opt import assert_agree
from test_bundled_ops import TOSA

from opgen import ir
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

ELEMENTS = [ir.i1, ir.i8, ir.i16, ir.i32, ir.i64, ir.f16, ir.bf16, ir.f32, ir.f8E5M2]


def varied_types(model, rng):
    """Equal sizes and elements change together, so that many variants stay legal."""
    sizes = {n: rng.choice([n, 2 * n, rng.randint(1, 9)]) for n in range(2, 9)}
    swap = {rng.choice(model.operands).type.element: rng.choice(ELEMENTS)}
    swap = swap if rng.random() < 0.5 else {}
    for operand in model.operands:
        shape, element = operand.type.shape, operand.type.element
        if operand.defining_op is None:
            is_dynamic = rng.random() < 0.15
            shape = [None if is_dynamic else sizes.get(n, n) for n in shape]
        yield spirv.Tensor(shape, swap.get(element, element))


def varied_attribute(value, rng):
    if isinstance(value, bool):
        return value != (rng.random() < 0.2)
    if isinstance(value, int | tuple) and rng.random() < 0.5:
        if isinstance(value, int):
            return rng.randrange(2)
        return tuple(n + (rng.random() < 0.3) for n in value)
    return value


def varied_graph(model, rng):
    """Build an op like `model`, leaving its result type to be inferred."""
    types = list(varied_types(model, rng))
    graph = spirv.Graph.with_inputs("g", *types)
    operands = list(graph.body.arguments)
    attributes = {n: varied_attribute(getattr(model, n), rng) for n in model.properties}
    if isinstance(model, tosa.Cast | tosa.Rescale):
        attributes["element_type"] = rng.choice([ir.i8, ir.i8, ir.f32])
    with ir.InsertionPoint(graph.body.entry):
        for index, operand in enumerate(model.operands):
            if isinstance(operand.defining_op, spirv.Constant):
                values = varied_attribute(operand.defining_op.value.values, rng)
                operands[index] = spirv.Constant(value=values, result_type=types[index])
        is_variadic = isinstance(model, tosa.Concat)
        op = type(model)(*([operands] if is_variadic else operands), **attributes)
        if isinstance(op.results[0].type, spirv.Struct):
            op = spirv.CompositeExtract(op, indices=[1])
    graph.set_outputs(op)
    return graph


@pytest.fixture(scope="module")
def built():
    rng, graphs = random.Random(5), []
    for name, entry in TOSA.items():
        ops = ir.parse(entry["example"]).walk()
        model = next(op for op in ops if op.name == f"spirv.Tosa.{name}")
        for _ in range(40):
            try:
                graphs.append((name, varied_graph(model, rng)))
            except ir.Error:
                continue
    return graphs


def test_inferred_types_verify(built):
    counts = Counter(name for name, _ in built)
    assert [name for name in TOSA if counts[name] < 2] == []
    for _, graph in built:
        graph.verify()
        ir.parse(ir.to_text(graph))


def test_mlir_accepts_inferred_types(built, tool):
    sources = sorted({ir.to_text(graph) for _, graph in built})
    assert assert_agree(tool("iree-opt"), sources) == len(sources)

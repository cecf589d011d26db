"""Serializing and then deserializing gives the same IR."""

import random

import pytest
from binaries import graph_of, ops_of, validate

from opgen import ir, spec, spv
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.spec.source.schema import bundled_defs

ELEMENTS = [ir.i1, ir.i8, ir.i16, ir.i32, ir.f16, ir.bf16, ir.f32, ir.f8E4M3FN]


def data_flow(graph):
    """All that a graph says, but for where its constants stand and how often."""
    names = {argument: argument.index for argument in graph.body.arguments}
    steps = []
    for op in graph.body.entry:
        operands = [names[each] for each in op.operands]
        step = op.name, dict(op.properties), operands, [r.type for r in op.results]
        is_constant = op.results and not op.operands
        names |= dict.fromkeys(op.results, step if is_constant else ("op", len(steps)))
        steps += [] if is_constant else [step]
    return graph.sym_name, graph.function_type, steps


def assert_round_trip(module):
    data = spv.serialize(module)
    back = spv.deserialize(data)
    assert list(map(data_flow, ops_of(back, spirv.Graph))) == list(
        map(data_flow, ops_of(module, spirv.Graph))
    )
    assert ir.to_text(spv.deserialize(spv.serialize(back))) == ir.to_text(back)
    assert spv.serialize(ir.parse(ir.to_text(back))) == spv.serialize(back)
    return data


def random_like(rng, type, ids):
    size = (type.element.width + 7) // 8
    choice = rng.randrange(4)
    if choice == 0:
        return spirv.GraphConstant(graph_constant_id=ids.pop(), result_type=type)
    if choice == 1:
        return spirv.ConstantCompositeReplicate(
            value=rng.randrange(2), result_type=type
        )
    data = rng.randbytes(size * (type.element_count if choice == 2 else 1))
    return spirv.Constant(value=ir.DenseElementsAttr.from_bytes(data, type))


def random_op(rng, x, ids):
    rank, mode = x.type.rank, rng.choice(["Propagate", "Ignore"])
    axis, low = rng.randrange(rank), rng.randrange(-9, 9)

    def other():
        return random_like(rng, x.type, ids)

    return rng.choice(
        [
            lambda: tosa.Add(x, other()),
            lambda: tosa.BitwiseXor(other(), x),
            lambda: tosa.Maximum(x, other(), nan_mode=mode),
            lambda: tosa.Greater(x, other()),
            lambda: tosa.ArithmeticRightShift(x, x, round=rng.random() < 0.5),
            lambda: tosa.Clamp(x, min_val=low, max_val=low + 5, nan_mode=mode),
            lambda: tosa.Concat([x, other(), x][: rng.randint(1, 3)], axis=axis),
            lambda: tosa.ReduceMin(x, axis=axis, nan_mode=mode),
            lambda: tosa.Reverse(x, axis=axis),
            lambda: tosa.Transpose(x, perms=rng.sample(range(rank), rank)),
            lambda: tosa.Cast(x, element_type=rng.choice(ELEMENTS)),
            lambda: spirv.CompositeExtract(
                tosa.RFFT2D(x, local_bound=False), indices=[rng.randrange(2)]
            ),
        ]
    )()


def random_graph(rng, name, ids):
    def build(*arguments):
        values = list(arguments)
        for _ in range(40):
            try:
                result = random_op(rng, rng.choice(values), ids).results[0]
            except ir.Error:
                continue
            values += [result] * (result.type.element_count < 200)
        return rng.choices(values, k=rng.randint(1, 3))

    inputs = [
        spirv.Tensor(rng.choices([1, 2, 4], k=rng.randint(1, 4)), rng.choice(ELEMENTS))
        for _ in range(rng.randint(1, 3))
    ]
    return graph_of(build, *inputs, name=name)


@pytest.mark.parametrize("seed", range(40))
def test_random_modules(seed):
    rng = random.Random(seed)
    ids = rng.sample(range(1 << 32), 200)
    names = rng.sample(["main", "größe", "a b", "abcd"], rng.randint(1, 2))
    assert_round_trip(spv.make_module(*(random_graph(rng, n, ids) for n in names)))


def test_the_example_of_every_instruction(tool):
    (dialect,) = spec.load([bundled_defs() / "spirv"])
    ops = [op for op in dialect.ops if op.instruction_set]
    graphs = []
    for op in ops:
        (graph,) = ops_of(ir.parse(op.example.text), spirv.Graph)
        graph.sym_name = op.name
        graphs.append(graph)
    constants = [c for graph in graphs for c in ops_of(graph, spirv.GraphConstant)]
    for id, constant in enumerate(constants):
        constant.graph_constant_id = id
    module = spv.make_module(*graphs)
    assert {op.name for op in module.walk()} >= {op.name for op in ops} != set()
    validate(tool, assert_round_trip(module))

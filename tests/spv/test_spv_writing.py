"""`spv.serialize` and `spv.make_module`, and what comes back from their output."""

import random
import struct

import pytest
from binaries import graph_of, module_of, ops_of, split, validate

from opgen import ir, spv
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

BYTES = spirv.Tensor([2, 3], ir.i8)
SIZES = {
    ir.i1: 1,
    ir.f8E4M3FN: 1,
    ir.f8E5M2: 1,
    ir.f16: 2,
    ir.bf16: 2,
    ir.f32: 4,
    ir.f64: 8,
    **{
        ir.IntegerType(8 * size, sign): size
        for size in (1, 2, 4, 8)
        for sign in ("signless", "signed")
    },
}


def constant(data, type):
    return spirv.Constant(value=ir.DenseElementsAttr.from_bytes(data, type))


def refusal(call, *arguments):
    with pytest.raises(ir.Error) as caught:
        call(*arguments)
    return caught.value


def test_constants_keep_every_bit(tool):
    rng, wanted = random.Random(0), []
    for element, size in SIZES.items():
        type = spirv.Tensor([2, 1, 3], element)
        negative_zero, all_ones = bytes(size - 1) + b"\x80", b"\xff" * size
        for data in (bytes(size), negative_zero, all_ones, rng.randbytes(6 * size)):
            wanted.append(ir.DenseElementsAttr.from_bytes(data, type))
    data = spv.serialize(module_of(lambda: [spirv.Constant(value=v) for v in wanted]))
    validate(tool, data)
    (outputs,) = ops_of(spv.deserialize(data), spirv.GraphOutputs)
    assert [each.defining_op.value for each in outputs.operands] == wanted


def test_unsigned_and_signless_integers_are_one_type(tool):
    types = [spirv.Tensor([2], ir.IntegerType(8, s)) for s in ("unsigned", "signless")]
    data = spv.serialize(module_of(lambda: [constant(b"\1\xff", t) for t in types]))
    validate(tool, data)
    (only,) = ops_of(spv.deserialize(data), spirv.Constant)
    assert only.value.values == (1, -1)


@pytest.mark.parametrize(
    ("element", "capabilities", "extensions"),
    [
        (ir.f32, [], []),
        (ir.i1, [], []),
        (ir.i8, ["Int8"], []),
        (ir.i16, ["Int16"], []),
        (ir.i64, ["Int64"], []),
        (ir.f16, ["Float16"], []),
        (ir.bf16, ["BFloat16TypeKHR"], ["SPV_KHR_bfloat16"]),
        (ir.f8E5M2, ["Float8EXT"], ["SPV_EXT_float8"]),
    ],
)
def test_requirements_follow_from_types(tool, element, capabilities, extensions):
    module = module_of(lambda x: x, spirv.Tensor([4], element))
    always = {"Shader", "VulkanMemoryModel", "TensorsARM", "GraphARM"}
    assert set(module.vce_triple.capabilities) == always | set(capabilities)
    always = {"SPV_ARM_graph", "SPV_ARM_tensors", "SPV_KHR_vulkan_memory_model"}
    assert set(module.vce_triple.extensions) == always | set(extensions)
    validate(tool, spv.serialize(module))


def test_an_edit_adds_to_what_a_module_requires(tool):
    module = module_of(lambda x: x, BYTES)
    (graph,) = ops_of(module, spirv.Graph)
    with ir.InsertionPoint(graph.body):
        sevens = spirv.ConstantCompositeReplicate(value=7, result_type=BYTES)
        graph.set_outputs(tosa.BitwiseOr(graph.body.arguments[0], sevens))
    data = spv.serialize(module)
    validate(tool, data)
    assert "ReplicatedCompositesEXT" in spv.deserialize(data).vce_triple.capabilities


def test_graphs_share_a_module_and_its_constants(tool):
    def build(x):
        x = tosa.BitwiseOr(
            x, spirv.GraphConstant(graph_constant_id=4, result_type=BYTES)
        )
        return tosa.BitwiseAnd(x, spirv.Constant.tensor([[1, 2, 3]], ir.i8))

    graphs = [graph_of(build, BYTES, name=name) for name in ("a", "a_arg_0")]
    module = spv.make_module(*graphs)
    data = spv.serialize(module)
    validate(tool, data)
    assert [str(g) for g in ops_of(spv.deserialize(data), spirv.Graph)] == [
        str(graph) for graph in graphs
    ]


def test_stated_bindings_are_kept_and_avoided():
    graph = graph_of(tosa.BitwiseAnd, BYTES, BYTES)
    graph.arg_attrs = [{}, {"spirv.interface_var_abi": spirv.InterfaceVarAbi(0, 0)}]
    variables = ops_of(spv.make_module(graph), spirv.GlobalVariable)
    assert [each.binding for each in variables] == [1, 0, 2]


def test_a_refused_graph_stays_where_it_was():
    home = ir.Block()
    with ir.InsertionPoint(home):
        good = graph_of(lambda x: x, BYTES)
        unfinished = spirv.Graph.with_inputs("unfinished", BYTES)
        assert "terminator" in refusal(spv.make_module, good, unfinished).message
    assert home.operations == [good, unfinished]


def test_unused_tensors_are_kept():
    def build(x):
        spirv.GraphConstant(graph_constant_id=5, result_type=BYTES)
        spirv.Constant.tensor([4, 5], ir.i8)
        return x

    back = spv.deserialize(spv.serialize(module_of(build, BYTES)))
    assert [op.graph_constant_id for op in ops_of(back, spirv.GraphConstant)] == [5]
    assert [op.value.values for op in ops_of(back, spirv.Constant)] == [(4, 5)]


def test_the_longest_row_fits_and_the_next_points_to_graph_constants():
    def row(length):
        data = bytes(length - 1) + b"\1"
        return graph_of(lambda: constant(data, spirv.Tensor([length], ir.i8)))

    (back,) = ops_of(
        spv.deserialize(spv.serialize(spv.make_module(row(65_532)))), spirv.Constant
    )
    assert back.value.data == bytes(65_531) + b"\1"
    message = refusal(spv.make_module, row(65_533)).message
    assert message.startswith("spirv.Constant: ")
    assert "graph constant" in message


def test_a_huge_splat_stays_small():
    type = spirv.Tensor([60_000, 60_000, 60_000], ir.i8)
    data = spv.serialize(module_of(lambda: constant(b"\7", type)))
    (back,) = ops_of(spv.deserialize(data), spirv.Constant)
    assert (back.value.data, back.value.type) == (b"\7", type)


GOOD = ir.to_text(module_of(tosa.BitwiseNot, BYTES))
ENTRY = "  spirv.ARM.GraphEntryPoint @main, @main_arg_0, @main_res_0\n"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("", "exactly one spirv.module; found nothing"),
        (GOOD + GOOD, "found spirv.module, spirv.module"),
        (str(graph_of(lambda x: x, BYTES)), "spv.make_module"),
        (GOOD.replace(ENTRY, ""), "needs a spirv.ARM.GraphEntryPoint"),
        (GOOD.replace(ENTRY, ENTRY * 2), "twice"),
        (GOOD.replace(", @main_res_0", ""), "the interface lists 1"),
        (GOOD.replace("2x3xi8>, Uni", "6xi8>, Uni", 1), "but the graph needs"),
        (GOOD.replace("@main_arg_0", '@"a\\00b"'), "zero byte"),
        (GOOD.replace("bind(0, 0)", "{location = 1 : i32}"), "'location' cannot be"),
        (
            GOOD.replace(ENTRY, ENTRY + 'spirv.func @f() "None" { spirv.Return }\n'),
            "spirv.func: cannot be serialized",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_a_binary_is_refused(text, wanted):
    error = refusal(lambda: spv.serialize(ir.parse(text, "m.mlir")))
    assert wanted in error.message
    assert error.location.file == "m.mlir"


def test_an_edit_is_verified_before_it_is_written():
    module = spv.deserialize(spv.serialize(module_of(tosa.BitwiseNot, BYTES)))
    (op,) = ops_of(module, tosa.BitwiseNot)
    op.output.set_type(spirv.Tensor([9], ir.i8))
    assert refusal(spv.serialize, module).message.startswith("spirv.Tosa.BitwiseNot")


def test_locations_survive_as_debug_information(tool):
    def build(x):
        mask = spirv.Constant.tensor([[1]], ir.i8)
        mask.location = ir.FileLocation("c:/a b.py", 3, 4)
        return tosa.BitwiseAnd(x, mask, location=ir.NameLocation("layer"))

    module = module_of(build, BYTES)
    ops_of(module, spirv.GlobalVariable)[0].location = ir.FileLocation("v.py", 1, 2)
    data = spv.serialize(module, debug_info=True)
    validate(tool, data)
    wanted = [op.location for op in module.walk()]
    assert [op.location for op in spv.deserialize(data).walk()] == wanted
    assert b"layer" not in spv.serialize(module)


def test_the_header_bounds_the_ids():
    data = spv.serialize(module_of(tosa.BitwiseNot, BYTES))
    header, instructions = split(data)
    (last,) = (each[2] for each in instructions if each[0] == 12)
    assert data[:8] == struct.pack("<2I", 0x07230203, 0x00010500)
    assert header[3] == last + 1


def test_a_long_chain_needs_no_recursion():
    graph = graph_of(tosa.BitwiseNot, BYTES)
    op = graph.body.entry.first
    for _ in range(199_999):
        op = tosa.BitwiseNot._new(op.results, [BYTES], op.properties)
        graph.body.entry.insert(op, before=graph.body.entry.last)
    graph.set_outputs(op)
    back = spv.deserialize(spv.serialize(spv.make_module(graph)))
    value, length = ops_of(back, spirv.GraphOutputs)[0].operands[0], 0
    while value.defining_op:
        value, length = value.defining_op.operands[0], length + 1
    assert length == 200_000

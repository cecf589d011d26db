"""`vgf.create` and `opgen translate --to-vgf`."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest
from support.binaries import graph_of, ops_of, run_vgf, validate
from support.exports import Export, converted, layers_of, random_inputs

from opgen import evaluate, ir, spv, vgf
from opgen._layers import layer_names
from opgen.cli import main
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

ROW = spirv.Tensor([32], ir.i8)
RAMP = np.arange(32, dtype=np.int8)


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


def network(layer=None):
    """A padded convolution as an exporter writes it, and then a pool."""
    m, y = Export(), "1x4x4x8xi8"
    weights = np.random.default_rng(1).integers(-127, 127, (8, 36))
    zero_point, zero = m.const(-3, "1xi8"), m.const(0, "1xi8")
    padding = [0, 0, 1, 1, 1, 1, 0, 0]
    x = m.op("pad", [m.input("1x4x4x4xi8"), padding, zero_point], "1x6x6x4xi8")
    w = m.op("reshape", [m.const(weights, "8x36xi8"), [8, 3, 3, 4]], "8x3x3x4xi8")
    x = m.op(
        "conv2d",
        [x, w, m.const(np.arange(8), "8xi32"), zero_point, zero],
        "1x4x4x8xi32",
        "acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, "
        "dilation = array<i64: 1, 1>",
        layer,
    )
    x = m.op(
        "rescale",
        [x, m.const(1 << 30, "1xi32"), m.const(39, "1xi8"), m.const(0, "1xi32"), zero],
        y,
        "rounding_mode = #tosa.rounding_mode<DOUBLE_ROUND>, scale32 = true, "
        "per_channel = false, input_unsigned = false, output_unsigned = false",
        layer,
    )
    x = m.op("clamp", [x], y, "min_val = -128 : i8, max_val = 127 : i8", layer)
    pool = (
        "kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, "
        "pad = array<i64: 0, 0, 0, 0>"
    )
    return m.text(m.op("max_pool2d", [x], "1x2x2x8xi8", pool))


def masked(id=0):
    def build(x):
        mask = spirv.GraphConstant(graph_constant_id=id, result_type=ROW)
        return tosa.BitwiseXor(x, mask)

    return graph_of(build, ROW)


def test_a_converted_model_runs_in_arms_runner(opgen, write, tool, tmp_path):
    write("m.mlir", network("conv"))
    done = opgen("translate", "--to-vgf", "m.mlir", "-o", "m.vgf")
    assert done.returncode == 0, done.stderr
    (x,) = random_inputs(ir.parse(network()))
    (wanted,) = evaluate.run(tmp_path / "m.mlir", x).values()
    assert len(np.unique(wanted)) > 10
    got = run_vgf(tool, tmp_path / "m.vgf", x, wanted.shape)
    np.testing.assert_array_equal(got, wanted)


def test_the_argument_stays_as_it_is():
    module = ir.parse(network())
    before = ir.to_text(module, debug_info=True)
    assert layers_of(converted(module)) == ["Conv2D", "Rescale", "MaxPool2D"]
    assert ir.to_text(module, debug_info=True) == before
    graph = masked()
    before = str(graph)
    vgf.create(graph, {0: RAMP})
    assert str(graph) == before and graph.parent is None


@pytest.mark.parametrize("debug_info", [False, True])
@pytest.mark.parametrize(
    ("layer", "names", "folded"),
    [
        (None, ["conv2d_1", "rescale_1", "maxpool2d_1"], "clamp_1"),
        ("conv", ["conv#1", "conv", "maxpool2d_1"], "conv#2"),
    ],
)
def test_layers_keep_their_names(layer, names, folded, debug_info, tool):
    module = ir.parse(network(layer))
    model = vgf.create(module, debug_info=debug_info)
    validate(tool, model._tables.modules[0].code)
    # They also outlast an edit.
    ops_of(model.graphs[0].op, tosa.MaxPool2D)[0].nan_mode = "Ignore"
    model = vgf.load(model.to_bytes())
    assert (b"NonSemantic" in model.to_bytes()) == debug_info
    assert list(layer_names([model.graphs[0].op])) == names
    inputs, asked = random_inputs(module), [*names, folded]
    wanted = evaluate.run(module, *inputs, layers=asked)
    np.testing.assert_equal(evaluate.run(model, *inputs, layers=asked), wanted)


def test_both_results_of_an_fft_have_names():
    m = Export()
    parts = m.op("rfft2d", [m.input("1x2x4xf32")], ["1x2x3xf32"] * 2, layer="spectrum")
    module = m.module(m.op("add", parts, "1x2x3xf32"))
    inputs = random_inputs(module)
    wanted = evaluate.run(module, *inputs, layers=["spectrum"])
    assert list(wanted)[1:] == ["spectrum:0", "spectrum:1"]
    for model in module, vgf.create(module):
        for layers in ["spectrum"], ["spectrum:0", "spectrum:1"]:
            np.testing.assert_equal(evaluate.run(model, *inputs, layers=layers), wanted)
        with pytest.raises(ir.Error, match="there is no layer 'spectrum:2'"):
            evaluate.run(model, *inputs, layers=["spectrum:2"])


def test_a_counted_name_stays_with_its_layer_when_earlier_ones_are_dropped():
    m, type = Export(), "4xi32"
    x = m.op("add", [m.input(type), m.const(0, type)], type)
    for step in 1, 2:
        x = m.op("add", [x, m.const(step, type)], type)
    model = vgf.create(m.module(x))
    assert [layer.name for layer in model.layers()] == ["add_2", "add_3"]
    assert evaluate.run(model, [0] * 4, layers=["add_2"])["add_2"].tolist() == [1] * 4


def test_a_dynamic_batch_is_made_static_as_the_docs_say(tmp_path, monkeypatch):
    m = Export()
    x = m.op("abs", [m.input("?x2x4xf32")], "?x2x4xf32")
    module = m.module(m.op("reshape", [x, [-1, 8]], "?x8xf32"))
    with pytest.raises(ir.Error, match="give the function's inputs static sizes"):
        vgf.create(module)
    page = (Path(__file__).parents[2] / "docs/vgf.md").read_text()
    monkeypatch.chdir(tmp_path)
    Path("export.mlir").write_text(str(module))
    exec(re.search("A dynamic batch\n.*?```python(.*?)```", page, re.DOTALL)[1], {})
    model = vgf.load("export.vgf")
    model.set_batch(3)
    assert list(model.outputs.values()) == [(3, 8)]


def test_a_function_that_a_vgf_lacks_is_refused():
    graph = graph_of(tosa.BitwiseNot, ROW)
    model = vgf.create(graph)
    assert evaluate.run(model, RAMP, function=graph.sym_name)
    with pytest.raises(ir.Error, match="@other cannot be chosen"):
        evaluate.run(model, RAMP, function="other")
    with pytest.raises(ir.Error, match="@other cannot be chosen"):
        vgf.list_layers(model, function="other")


def test_running_takes_weights_as_creating_does():
    def build(x):
        given = spirv.GraphConstant(graph_constant_id=7, result_type=ROW)
        return tosa.BitwiseOr(x, given)

    graph = graph_of(build, ROW)
    (op,) = ops_of(graph, spirv.GraphConstant)
    for key in 7, op, op.results[0]:
        (y,) = evaluate.run(graph, RAMP, weights={key: RAMP + 32}).values()
        np.testing.assert_array_equal(y, RAMP + 32)
    with pytest.raises(ir.Error, match="no GraphConstant for the weight 8"):
        evaluate.run(graph, RAMP, weights={8: RAMP})
    with pytest.raises(ir.Error, match="expected a mapping of weights, not list"):
        evaluate.run(graph, RAMP, weights=[RAMP])


def test_inputs_and_outputs_keep_their_names_and_signs():
    text = """
    func.func @main(%x: tensor<2xui8>, %y: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xui8>)
        attributes {tf.entry_function = {inputs = "image,gain", outputs = "a,b"}} {
      return %y, %x : tensor<2xi8>, tensor<2xui8>
    }"""
    tables = vgf.create(ir.parse(text))._tables
    assert (tables.input_names, tables.output_names) == (("image", "gain"), ("a", "b"))
    assert [each.format for each in tables.resources] == [13, 14, 14, 13]


def test_large_constants_move_beside_the_module_once():
    def build(x):
        for values in RAMP, RAMP.copy(), RAMP[:1]:
            x = tosa.BitwiseXor(x, spirv.Constant.tensor(values, ir.i8))
        given = spirv.GraphConstant(graph_constant_id=0, result_type=ROW)
        return tosa.BitwiseOr(x, given)

    model = vgf.create(graph_of(build, ROW), {0: 64})
    assert len(model._tables.constants) == 2
    assert len(ops_of(model.graphs[0].op, spirv.Constant)) == 1
    (y,) = evaluate.run(model, RAMP).values()
    np.testing.assert_array_equal(y, RAMP | 64)


def test_a_huge_splat_is_not_written_out(tool):
    m, type = Export(), "2x1000000xi8"
    model = converted(
        m.module(m.op("bitwise_or", [m.input(type), m.const(5, type)], type))
    )
    assert len(model.to_bytes()) < 4000
    validate(tool, model._tables.modules[0].code)


def test_weights_go_by_op_or_by_id():
    graph = masked(7)
    (op,) = ops_of(graph, spirv.GraphConstant)
    model = vgf.create(graph, {op: RAMP})
    assert model.to_bytes() == vgf.create(graph, {7: RAMP.tolist()}).to_bytes()
    (only,) = model.graphs
    assert vgf.create(only.module, only.weights).to_bytes() == model.to_bytes()
    (y,) = evaluate.run(model, RAMP).values()
    assert not y.any()


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (None, "id 0 has no data"),
        ({0: RAMP, 1: RAMP}, "no GraphConstant for the weight 1"),
        ({0: RAMP[:3]}, "GraphConstant: .*shape"),
        ([RAMP], "expected a mapping"),
    ],
)
def test_wrong_weights_are_refused(weights, message):
    with pytest.raises(ir.Error, match=message):
        vgf.create(masked(), weights)


def test_a_module_keeps_its_bindings():
    module = spv.make_module(masked())
    given, taken = ops_of(module, spirv.GlobalVariable)
    given.binding, taken.descriptor_set = 5, 2
    model = vgf.create(module, {0: RAMP})
    places = ops_of(model.graphs[0].module, spirv.GlobalVariable)
    assert [(op.descriptor_set, op.binding) for op in places] == [(0, 5), (2, 1)]


def test_the_command_takes_graphs_modules_and_binaries(tmp_path):
    def graph():
        return graph_of(tosa.BitwiseNot, ROW)

    sources = {
        "graph.mlir": str(graph()).encode(),
        "module.mlir": str(spv.make_module(graph())).encode(),
        "m.spv": spv.serialize(spv.make_module(graph())),
    }
    for name, data in sources.items():
        (tmp_path / name).write_bytes(data)
        output = tmp_path / f"{name}.vgf"
        assert main(["translate", "--to-vgf", str(tmp_path / name), f"-o{output}"]) == 0
        (y,) = evaluate.run(output, RAMP).values()
        np.testing.assert_array_equal(y, ~RAMP)


def test_one_of_several_functions_is_chosen(write, tmp_path, capsys):
    other = "func.func @other(%x: f64) { return }\n"
    path = write("m.mlir", other + network().replace("@main", "@net"))
    command = ["translate", "--to-vgf", str(path), "-o", str(tmp_path / "m.vgf")]
    assert main(command) == 1
    assert "choose one of other, net" in capsys.readouterr().err
    assert not (tmp_path / "m.vgf").exists()
    assert main([*command, "--function", "net"]) == 0
    assert vgf.load(tmp_path / "m.vgf").graphs[0].name == "net"


def test_a_missing_library_names_the_extra(write, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "vgfpy", None)
    path = write("m.mlir", network())
    assert main(["translate", "--to-vgf", str(path), "-o", str(tmp_path / "o")]) == 1
    assert "the extra `vgf`" in capsys.readouterr().err

"""What opgen writes computes the right values on Arm's runner."""

import numpy as np
import pytest
from binaries import module_of, ops_of, run_scenario, run_vgf, validate

from opgen import ir, spv, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

MULTIPLIER, SHIFT = 1_518_500_250, 40


def layer(x, weight, bias, zero_point):
    constant = spirv.Constant.tensor
    sums = tosa.Conv2D(
        x,
        weight,
        constant(bias, ir.i32),
        constant(zero_point, ir.i8),
        constant(0, ir.i8),
        pad=(1, 1, 1, 1),
        stride=(1, 1),
        dilation=(1, 1),
        acc_type="INT32",
        local_bound=False,
    )
    return tosa.Rescale(
        sums,
        constant(MULTIPLIER, ir.i32),
        constant(SHIFT, ir.i8),
        constant(0, ir.i32),
        constant(-5, ir.i8),
        scale32=True,
        rounding_mode="SingleRound",
        per_channel=False,
        input_unsigned=False,
        output_unsigned=False,
        element_type=ir.i8,
    )


def numpy_layer(x, weight, bias, zero_point):
    padded = np.pad(x.astype(np.int64) - zero_point, [(0, 0), (1, 1), (1, 1), (0, 0)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (1, 2))
    sums = np.einsum("nhwcij,oijc->nhwo", windows, weight.astype(np.int64)) + bias
    return np.clip((sums * MULTIPLIER + (1 << SHIFT - 1) >> SHIFT) - 5, -128, 127)


def test_a_network_built_in_python_matches_numpy(tool, tmp_path):
    rng = np.random.default_rng(0)
    x, inline, external = (
        rng.integers(-128, 128, shape, np.int8)
        for shape in [(1, 8, 8, 3), (4, 3, 3, 3), (6, 3, 3, 4)]
    )
    biases = [rng.integers(-2000, 2000, size, np.int32) for size in (4, 6)]

    def network(x):
        x = layer(x, spirv.Constant.tensor(inline, ir.i8), biases[0], 3)
        x = tosa.Clamp(x, min_val=-5, max_val=127, nan_mode="Propagate")
        x = tosa.MaxPool2D(
            x, kernel=(2, 2), stride=(2, 2), pad=(0, 0, 0, 0), nan_mode="Propagate"
        )
        type = spirv.Tensor(external.shape, ir.i8)
        weight = spirv.GraphConstant(graph_constant_id=0, result_type=type)
        return layer(x, weight, biases[1], -5)

    hidden = np.maximum(numpy_layer(x, inline, biases[0], 3), -5)
    pooled = hidden.reshape(1, 4, 2, 4, 2, 4).max(axis=(2, 4))
    wanted = numpy_layer(pooled, external, biases[1], -5)
    assert len(np.unique(wanted)) > 30

    data = spv.serialize(module_of(network, spirv.Tensor(x.shape, ir.i8)))
    validate(tool, data)
    (tmp_path / "m.spv").write_bytes(data)
    np.save(tmp_path / "w.npy", external)
    weights = {"dims": external.shape, "format": "VK_FORMAT_R8_SINT", "src": "w.npy"}
    resources = [
        {"shader": {"uid": "g", "type": "SPIR-V", "src": "m.spv", "entry": "main"}},
        {"graph_constant": {"uid": "w", **weights}},
    ]
    command = {"dispatch_data_graph": {"graph_ref": "g", "graph_constants": ["w"]}}
    got = run_scenario(tool, tmp_path, resources, command, x, wanted.shape)
    np.testing.assert_array_equal(got, wanted)


@pytest.fixture
def open_model(shared, needs_module):
    needs_module("vgfpy")

    def load(name):
        path = shared / "cases/models" / name
        x, y = (np.load(f"{path}.{end}.npy").view(np.int8) for end in ("in", "out"))
        return vgf.load(f"{path}.vgf"), x, y

    return load


def test_a_saved_model_gives_the_same_output(open_model, tool, tmp_path):
    model, x, y = open_model("kws_dscnn_int8")
    model.save(tmp_path / "m.vgf")
    np.testing.assert_array_equal(run_vgf(tool, tmp_path / "m.vgf", x, y.shape), y)


def test_an_edited_op_gives_the_predicted_output(open_model, tool, tmp_path):
    model, x, y = open_model("kws_dscnn_int8")
    last = ops_of(model.graphs[0].op, tosa.Rescale)[-1]
    assert last.output_zp.defining_op.value.values == (-128,)
    with ir.InsertionPoint.before(last):
        last.output_zp = spirv.Constant.tensor(-100, ir.i8)
    model.save(tmp_path / "m.vgf")
    wanted = np.minimum(y.astype(int) + 28, 127)
    np.testing.assert_array_equal(run_vgf(tool, tmp_path / "m.vgf", x, y.shape), wanted)


def test_replaced_weights_give_the_predicted_output(open_model, tool, tmp_path):
    """Reversing the order of a hidden layer's units, on both sides, changes nothing."""
    model, x, y = open_model("hello_world_int8")
    (graph,) = model.graphs
    _, hidden, final = ops_of(graph.op, tosa.Conv2D)
    old = hidden.weight.defining_op
    for op, name, axis in [
        (hidden, "weight", 0),
        (hidden, "bias", 0),
        (final, "weight", 3),
    ]:
        source = getattr(op, name).defining_op
        array = graph.weights[old] if source is old else source.value.to_numpy()
        with ir.InsertionPoint.before(op):
            new = spirv.GraphConstant(
                graph_constant_id=graph.weights.unused_id(),
                result_type=source.results[0].type,
            )
        graph.weights[new] = np.flip(array, axis)
        setattr(op, name, new)
        source.erase()
    model.save(tmp_path / "m.vgf")
    np.testing.assert_array_equal(run_vgf(tool, tmp_path / "m.vgf", x, y.shape), y)

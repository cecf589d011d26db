"""A new batch or input size follows through a model, or names the layer in its way."""

import numpy as np
import pytest
from binaries import run_vgf
from networks_to_edit import (
    classifier_model,
    constant,
    model_of,
    output,
    random,
    refusal,
    reshape,
    tensor,
)

from opgen import ir, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.vgf.decoding import decode
from opgen.vgf.encoding import encode


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


def product(a, b):
    zero = constant([0], np.int8)
    return tosa.MatMul(a, b, zero, zero)


def dense_on_rows(x):
    rows = product(reshape(x, 1, 4, 6), constant(random(1, 6, 5), np.int8))
    return reshape(reshape(rows, 4, 1, 5), 1, 20)


def with_a_token(x):
    return tosa.Concat([constant(random(1, 1, 6), np.int8), x], axis=1)


def batch_in_the_middle(x):
    swapped = reshape(tosa.Transpose(x, perms=[1, 0, 2]), 4, 1, 2, 3)
    return tosa.Transpose(swapped, perms=[1, 0, 2, 3])


@pytest.mark.parametrize("build", [None, dense_on_rows, with_a_token])
def test_a_batch_gives_the_rows_of_single_runs(build):
    model = model_of(build, tensor(1, 4, 6)) if build else classifier_model()
    ((_, (_, *shape)),) = model.inputs.items()
    x, before = random(3, *shape), model.layers()
    rows = np.concatenate([output(model, row[None]) for row in x])
    for size in 3, 2, 1:
        model.set_batch(size)
        np.testing.assert_array_equal(output(model, x[:size]), rows[:size])
        held = [sum(each.parameters for each in a) for a in (model.layers(), before)]
        assert held[0] == held[1]
    assert model.layers() == before


def test_the_batch_may_move_to_another_axis():
    model, x = model_of(batch_in_the_middle, tensor(1, 4, 6)), random(2, 4, 6)
    model.set_batch(2)
    np.testing.assert_array_equal(output(model, x), x.reshape(2, 4, 2, 3))


def attention(x):
    rows = reshape(x, 4, 1, 6)
    swapped = tosa.Transpose(rows, perms=[1, 0, 2])
    return product(swapped, tosa.Transpose(rows, perms=[1, 2, 0]))


@pytest.mark.parametrize(
    ("build", "wanted"),
    [
        (lambda x: tosa.Reverse(x, axis=0), "layer 'reverse_1': it works along axis 0"),
        (lambda x: tosa.Concat([x, x], axis=0), "layer 'concat_1': it works along"),
        (lambda x: tosa.Tile(x, constant([2, 1, 1])), "layer 'tile_1': it works along"),
        (attention, "layer 'matmul_1': its result would not have a part for each"),
        (
            lambda x: reshape(tosa.Transpose(x, perms=[1, 0, 2]), 24),
            "layer 'reshape_1': it reshapes [4, 1, 6] to [24]",
        ),
    ],
)
def test_samples_must_stay_apart(build, wanted):
    model = model_of(build, tensor(1, 4, 6))
    assert wanted in refusal(model, model.set_batch, 2)


def test_a_larger_image_gives_the_smaller_ones_result_in_its_corner():
    model, x = classifier_model(), random(1, 10, 8, 2)
    small = output(model, x[:, :6, :6]).reshape(2, 2, 4)
    model.set_input_shapes({"input_0": x.shape})
    np.testing.assert_array_equal(output(model, x).reshape(4, 3, 4)[:2, :2], small)
    resources = decode(model.to_bytes()).resources
    assert [r.shape for r in resources if r.category != "Constant"] == [
        x.shape,
        (1, 48),
    ]


@pytest.mark.parametrize(
    ("build", "wanted"),
    [
        (lambda x: reshape(x, 4, 2, 3), "layer 'reshape_1': it reshapes [4, 6] to"),
        (
            lambda x: tosa.Slice(x, constant([0, 0]), constant([4, 5])),
            "layer 'slice_1': it takes 5 of the 6 elements along axis 1",
        ),
        (
            lambda x: tosa.BitwiseOr(x, constant(random(4, 6), np.int8)),
            "layer 'bitwiseor_1': ",
        ),
    ],
)
def test_a_constant_that_cannot_follow_names_its_layer(build, wanted):
    model = model_of(build, tensor(4, 6))
    assert wanted in refusal(model, model.set_input_shapes, {"input_0": [4, 12]})


def test_a_shared_shape_changes_only_where_it_must():
    model = model_of(
        lambda a, b: [reshape(a, 1, 6), reshape(b, 1, 6)], *[tensor(1, 2, 3)] * 2
    )
    model.set_input_shapes({"input_1": (1, 4, 3)})
    assert list(model.outputs.values()) == [(1, 6), (1, 12)]


def test_dynamic_sizes_can_be_fixed():
    model = model_of(tosa.BitwiseNot, spirv.Tensor([None, None], ir.i8))
    assert "no static shape" in refusal(model, model.set_batch, 2)
    model.set_input_shapes({"input_0": (2, 3)})
    np.testing.assert_array_equal(output(model, random(2, 3)), ~random(2, 3))


@pytest.mark.parametrize("size", [0, -1, 1.5, True, "2", None, 2**31])
def test_a_batch_is_a_positive_integer(size):
    model = classifier_model()
    assert "a size is an integer" in refusal(model, model.set_batch, size)


@pytest.mark.parametrize(
    ("shapes", "wanted"),
    [
        ({"input0": (1, 6, 6, 2)}, "did you mean 'input_0'"),
        ({"input_0": (6, 6, 2)}, "has rank 4, not 3"),
        ({"input_0": 4}, "a list of sizes"),
        ((1, 6, 6, 2), "a shape for each name"),
        ({"input_0": (1, 6, 6, 3)}, "layer 'conv2d_1': "),
    ],
)
def test_wrong_shapes_are_explained(shapes, wanted):
    model = classifier_model()
    assert wanted in refusal(model, model.set_input_shapes, shapes)


def test_inputs_must_agree_on_the_batch():
    model = model_of(tosa.BitwiseOr, tensor(1, 3), tensor(2, 3))
    assert "no batch in common" in refusal(model, model.set_batch, 4)


def test_a_tensor_with_strides_keeps_its_shape():
    tables = decode(model_of(tosa.BitwiseNot, tensor(1, 3)).to_bytes())
    tables.resources[-1] = tables.resources[-1]._replace(strides=(4, 1))
    model = vgf.load(encode(tables))
    assert "strides or aliases rely on it" in refusal(model, model.set_batch, 2)


def test_a_new_batch_runs_in_arms_runner(tool, tmp_path):
    model, x = classifier_model(), random(3, 6, 6, 2)
    model.set_batch(3)
    model.save(tmp_path / "m.vgf")
    found = run_vgf(tool, tmp_path / "m.vgf", x, (3, 16))
    np.testing.assert_array_equal(found, output(model, x))
    assert len(np.unique(found)) > 8

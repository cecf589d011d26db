"""Small networks as VGF models, for the tests of edits."""

import numpy as np
import pytest
from binaries import graph_of

from opgen import evaluate, ir, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa


def tensor(*shape, element=ir.i8):
    return spirv.Tensor(shape, element)


def constant(values, dtype=np.int32):
    array = np.asarray(values, dtype)
    element = {"i": ir.IntegerType(8 * array.itemsize), "f": ir.f32}[array.dtype.kind]
    type = tensor(*array.shape, element=element)
    return spirv.Constant(value=ir.DenseElementsAttr(array, type))


def random(*shape):
    return np.random.default_rng(shape).integers(-50, 50, shape, np.int8)


def reshape(x, *shape):
    return tosa.Reshape(x, constant(shape))


def narrowed(x, zero_point=0, unsigned=False):
    return tosa.Rescale(
        x,
        constant([1 << 30]),
        constant([37], np.int8),
        constant([0], np.int16 if unsigned else np.int32),
        constant([zero_point], np.int8),
        scale32=True,
        rounding_mode="SingleRound",
        per_channel=False,
        input_unsigned=False,
        output_unsigned=unsigned,
        element_type=ir.i8,
    )


def convolution(x, weight, stride=1):
    zero = constant([0], np.int8)
    return tosa.Conv2D(
        x,
        constant(weight, np.int8),
        constant([0] * len(weight)),
        zero,
        zero,
        pad=(0, 0, 0, 0),
        stride=(stride, stride),
        dilation=(1, 1),
        acc_type="INT32",
        local_bound=False,
    )


def classifier(x):
    """Its layers are conv2d_1, rescale_1, slice_1, conv2d_2, rescale_2 and reshape_1."""
    x = narrowed(convolution(x, random(4, 3, 3, 2)))
    x = tosa.Slice(x, constant([0, 0, 0, 0]), constant([1, 3, 3, 4]))
    return reshape(narrowed(convolution(x, random(4, 1, 1, 4), stride=2)), 1, 16)


def model_of(build, *inputs):
    return vgf.create(graph_of(build, *inputs))


def classifier_model():
    return model_of(classifier, tensor(1, 6, 6, 2))


def outputs(model, *inputs):
    """What the model computes as it stands, which must be what it does once saved."""
    found = evaluate.run(model, *inputs)
    np.testing.assert_equal(evaluate.run(model.to_bytes(), *inputs), found)
    assert [(name, each.shape) for name, each in found.items()] == list(
        model.outputs.items()
    )
    return found


def output(model, *inputs):
    (only,) = outputs(model, *inputs).values()
    return only


def refusal(model, edit, *arguments):
    """Return the message of an edit that must fail and change nothing."""

    def state():
        return model.to_bytes(), [str(graph.module) for graph in model.graphs]

    before = state()
    with pytest.raises(ir.Error) as caught:
        edit(*arguments)
    assert state() == before
    return caught.value.message

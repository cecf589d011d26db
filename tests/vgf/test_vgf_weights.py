"""Any constant's data, by its value."""

import numpy as np
import pytest
from binaries import ops_of
from networks_to_edit import (
    classifier_model,
    constant,
    model_of,
    narrowed,
    output,
    outputs,
    random,
    refusal,
    tensor,
)

from opgen import ir, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.vgf.decoding import decode
from opgen.vgf.encoding import encode

KINDS = {
    "inline": (4, lambda: constant(random(4), np.int8)),
    "zeros": (4, lambda: constant([0] * 4, np.int8)),
    "replicated": (
        4,
        lambda: spirv.ConstantCompositeReplicate(
            value=ir.IntegerAttr(7, ir.i8), result_type=tensor(4)
        ),
    ),
    "beside": (40, lambda: constant(random(40), np.int8)),
}


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


def twice(size, make):
    """Return a model whose two outputs show one constant, its weights and its layers."""

    def build(x):
        shared = make()
        return [tosa.BitwiseOr(x, shared), tosa.BitwiseXor(x, shared)]

    model = model_of(build, tensor(size))
    return model, model.graphs[0].weights, *[layer.op for layer in model.layers()]


def shown(model):
    (shape,) = model.inputs.values()
    return [a.tolist() for a in outputs(model, np.zeros(shape, np.int8)).values()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_value_stands_for_all_its_uses(kind):
    model, weights, first, _ = twice(*KINDS[kind])
    value, new = first.input2, np.arange(KINDS[kind][0]) - 2
    assert [weights[value].tolist()] * 2 == shown(model)
    weights[value] = new
    assert shown(model) == [new.tolist()] * 2 == [weights[value].tolist()] * 2
    weights[value] = 5
    assert shown(model) == [[5] * len(new)] * 2


@pytest.mark.parametrize("kind", KINDS)
def test_an_array_stays_live(kind):
    model, weights, first, _ = twice(*KINDS[kind])
    array = weights[first.input2]
    wanted = (array + 1).tolist()
    weights[first.input2] += 1
    for number in 100, 101:
        array[0] = wanted[0] = number
        assert shown(model) == [wanted] * 2


@pytest.mark.parametrize("kind", KINDS)
def test_an_operand_can_change_alone(kind):
    model, weights, first, second = twice(*KINDS[kind])
    old = weights[first.input2].tolist()
    weights[second, "input2"] = 9
    assert shown(model) == [old, [9] * len(old)]
    model, weights, first, second = twice(*KINDS[kind])
    weights[first, "input2"][0] = 99
    assert shown(model) == [[99, *old[1:]], old]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "make",
    [
        lambda size: 200,
        lambda size: [200] * size,
        lambda size: np.full(size, 200, np.uint8),
        lambda size: np.full(size, -129),
        lambda size: np.full(size, 0.5),
        lambda size: np.zeros(size + 1, np.int8),
        lambda size: "many",
        lambda size: None,
    ],
)
def test_what_does_not_fit_is_refused(kind, make):
    model, weights, first, _ = twice(*KINDS[kind])
    for key in first.input2, (first, "input2"):
        assert refusal(model, weights.__setitem__, key, make(KINDS[kind][0]))


def test_a_float_is_rounded_but_must_stay_finite():
    type = tensor(2, element=ir.f16)
    model = model_of(
        lambda x: tosa.Add(x, spirv.Constant(value=ir.DenseElementsAttr(1.0, type))),
        type,
    )
    weights, value = model.graphs[0].weights, model.layers()[0].op.input2
    message = refusal(model, weights.__setitem__, value, np.array([1, 1e6]))
    assert "1000000.0 does not fit in f16" in message
    weights[value] = [0.1, -np.inf]
    np.testing.assert_array_equal(weights[value], np.float16([0.1, -np.inf]))


def test_an_unsigned_zero_point_may_be_200():
    model = model_of(lambda x: narrowed(x, 1, unsigned=True), tensor(1, element=ir.i16))
    weights, rescale = model.graphs[0].weights, model.layers()[0].op
    weights[rescale.output_zp] = 200
    assert output(model, np.int16([0])).view(np.uint8).tolist() == [200]
    assert "256" in refusal(model, weights.__setitem__, rescale.output_zp, 256)


def test_a_constant_that_the_file_marks_unsigned_may_hold_200():
    tables = decode(twice(*KINDS["beside"])[0].to_bytes())
    at = tables.constants[0].resource
    tables.resources[at] = tables.resources[at]._replace(format=13)
    model = vgf.load(encode(tables))
    model.graphs[0].weights[model.layers()[0].op.input2] = np.full(40, 200, np.uint8)
    assert decode(model.to_bytes()).constants[0].data == bytes([200] * 40)


def test_a_number_that_breaks_a_layers_rule_is_refused():
    model = classifier_model()
    weights, rescale = model.graphs[0].weights, model.layers()[1].op
    assert "input_zp" in refusal(model, weights.__setitem__, rescale.input_zp, 3)
    weights[rescale.input_zp][0] = 3
    for _ in range(2):
        with pytest.raises(ir.Error, match="input_zp"):
            model.to_bytes()


def test_a_splat_too_long_for_a_module_moves_beside_it():
    size = 1 << 16

    def splat():
        one = ir.IntegerAttr(1, ir.i8)
        return spirv.ConstantCompositeReplicate(value=one, result_type=tensor(size))

    model, weights, first, _ = twice(4, KINDS["inline"][1])
    model.cut(first)
    with ir.InsertionPoint.before(first):
        value = splat().results[0]
        picked = tosa.Slice(value, constant([size - 4]), constant([4]))
    first.input2 = picked
    weights[value] = random(size)
    assert shown(model) == [random(size)[-4:].tolist()]
    assert ops_of(model.graphs[0].op, spirv.GraphConstant) == [value.defining_op]


def test_only_constants_are_keys():
    model, weights, first, _ = twice(*KINDS["inline"])
    assert first.input2 in weights and (first, "input2") in weights
    for key in first.input1, first.output, (first, "input1"), (first, "erase"), 3:
        assert key not in weights and weights.get(key) is None
        assert "a constant tensor" in refusal(model, weights.__setitem__, key, 0)
    assert list(weights) == []

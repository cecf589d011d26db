"""Cutting a model, and adding outputs to it."""

import numpy as np
import pytest
from binaries import run_vgf, validate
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

from opgen import evaluate, ir, vgf
from opgen.dialects.spirv import tosa
from opgen.vgf.decoding import decode
from opgen.vgf.encoding import encode
from opgen.vgf.tables import Module, Slot

X = random(1, 6, 6, 2)


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


def names(model):
    return [layer.name for layer in model.layers()]


def value_of(name):
    return evaluate.run(classifier_model(), X, layers=[name])[name]


def test_a_listed_layer_stands_for_itself():
    model = classifier_model()
    first, second, *_ = model.layers()
    model.cut(second)
    model.add_output(first)
    assert list(model.outputs) == [second.name, first.name]


def test_a_cut_drops_later_layers_and_their_weights():
    model = model_of(
        lambda x: tosa.BitwiseXor(
            tosa.BitwiseOr(x, constant(random(20), np.int8)),
            constant(~random(20), np.int8),
        ),
        tensor(20),
    )
    model.cut("bitwiseor_1")
    tables = decode(model.to_bytes())
    assert [each.data for each in tables.constants] == [random(20).tobytes()]
    assert sorted(r.category for r in tables.resources) == [
        "Constant",
        "Input",
        "Output",
    ]
    assert (names(model), tables.output_names) == (["bitwiseor_1"], ("bitwiseor_1",))


@pytest.mark.parametrize(
    "handle", [lambda a: a.name, lambda a: a.op, lambda a: a.op.output]
)
def test_a_layer_goes_by_its_name_its_op_or_its_value(handle):
    model = classifier_model()
    model.cut(handle(model.layers()[3]))
    np.testing.assert_equal(outputs(model, X), {"conv2d_2": value_of("conv2d_2")})


def test_a_cut_keeps_the_order_given_and_the_name_of_an_old_output(tool):
    model = classifier_model()
    ((old, last),) = outputs(model, X).items()
    model.cut("slice_1", old, "conv2d_1")
    found = outputs(model, X)
    assert list(found) == ["slice_1", old, "conv2d_1"]
    np.testing.assert_equal(
        list(found.values()), [value_of("slice_1"), last, value_of("conv2d_1")]
    )
    tables = decode(model.to_bytes())
    assert [slot.binding for slot in tables.outputs] == [2, 1, 3]
    validate(tool, tables.modules[0].code)


def test_a_cut_drops_unused_inputs_and_renames_no_layer():
    model = model_of(
        lambda a, b: tosa.BitwiseOr(tosa.BitwiseNot(a), tosa.BitwiseNot(b)),
        *[tensor(3)] * 2,
    )
    model.cut("bitwisenot_2")
    for each in model, vgf.load(model.to_bytes()):
        assert (each.inputs, names(each)) == ({"input_1": (3,)}, ["bitwisenot_2"])
    np.testing.assert_array_equal(output(model, random(3)), ~random(3))


def test_an_added_output_comes_last_and_follows_later_edits():
    model = classifier_model()
    before = outputs(model, X)
    model.add_output("rescale_1", "stem")
    np.testing.assert_equal(outputs(model, X), before | {"stem": value_of("rescale_1")})
    model.set_batch(2)
    model.cut("stem")
    assert model.outputs == vgf.load(model.to_bytes()).outputs == {"stem": (2, 4, 4, 4)}


def test_an_unsigned_output_has_an_unsigned_format():
    model = model_of(
        lambda x: tosa.BitwiseNot(narrowed(tosa.Cast(x, element_type=ir.i16), 0, True)),
        tensor(3),
    )
    model.add_output("rescale_1")
    assert [each.format for each in decode(model.to_bytes()).resources] == [14, 14, 13]


@pytest.mark.parametrize(
    ("method", "arguments", "wanted"),
    [
        ("cut", [], "at least one layer"),
        ("cut", ["conv2d_7"], "there is no layer 'conv2d_7'; did you mean"),
        ("cut", ["slice_1", "slice_1"], "named twice"),
        ("cut", [3], "3 is no layer of this model"),
        ("add_output", ["reshape_1"], "is the output 'output_0' already"),
        ("add_output", ["slice_1", "output_0"], "there is an output 'output_0'"),
        ("add_output", ["slice_1", 4], "name is a string"),
    ],
)
def test_a_wrong_layer_is_explained(method, arguments, wanted):
    model = classifier_model()
    assert wanted in refusal(model, getattr(model, method), *arguments)


def test_a_struct_is_no_output():
    model = model_of(
        lambda x: tosa.RFFT2D(x, local_bound=False) and x,
        tensor(1, 2, 2, element=ir.f32),
    )
    assert "gives no tensor" in refusal(model, model.cut, "rfft2d_1")


def test_an_edit_that_cannot_be_saved_is_undone():
    model = classifier_model()
    graph, text = model.graphs[0], str(model.graphs[0].module)
    constant_op = next(iter(graph.weights))
    id, constant_op.graph_constant_id = constant_op.graph_constant_id, 99
    with pytest.raises(ir.Error, match="id 99 has no data"):
        model.cut("slice_1")
    constant_op.graph_constant_id = id
    assert str(graph.module) == text
    assert model.to_bytes() == classifier_model().to_bytes()


@pytest.fixture
def chain():
    """Two segments that run one module, the second on what the first gives."""
    build = model_of(lambda x: tosa.Reverse(tosa.BitwiseNot(x), axis=1), tensor(1, 3))
    tables = decode(build.to_bytes())
    (first,), (given,), (taken,) = tables.segments, tables.inputs, tables.outputs
    tables.resources.append(tables.resources[1]._replace(category="Intermediate"))

    def segment(name, reads, writes):
        slots = Slot(given.binding, reads), Slot(taken.binding, writes)
        return first._replace(
            name=name, sets=((0, slots),), inputs=slots[:1], outputs=slots[1:]
        )

    tables.segments[:] = [segment("first", 0, 2), segment("second", 2, 1)]
    return tables


def test_edits_reach_through_segments(chain):
    model, x = vgf.load(encode(chain)), random(2, 3)
    model.set_batch(2)
    model.add_output("reverse_1")
    model.add_output("bitwisenot_2")
    found = list(outputs(model, x).values())
    np.testing.assert_equal(found, [x, ~x[:, ::-1], x[:, ::-1]])
    model.cut("bitwisenot_2")
    np.testing.assert_array_equal(output(model, x), x[:, ::-1])
    categories = [each.category for each in decode(model.to_bytes()).resources]
    assert categories == ["Input", "Intermediate", "Output"]


def test_a_shader_cannot_be_resized_but_can_be_cut_off(chain):
    chain.modules.append(Module("Compute", "glsl", "main", "Glsl", "void main() {}"))
    chain.segments[1] = chain.segments[1]._replace(kind="Compute", module=1)
    model = vgf.load(encode(chain))
    assert "segment 'second': binding 0" in refusal(model, model.set_batch, 2)
    model.cut("bitwisenot_1")
    model.set_batch(2)
    np.testing.assert_array_equal(output(model, random(2, 3)), ~random(2, 3))
    tables = decode(model.to_bytes())
    assert (len(tables.modules), len(tables.segments), len(tables.resources)) == (
        1,
        1,
        2,
    )


def test_a_cut_model_runs_in_arms_runner(tool, tmp_path):
    model = classifier_model()
    model.cut("slice_1")
    model.save(tmp_path / "m.vgf")
    found = run_vgf(tool, tmp_path / "m.vgf", X, (1, 3, 3, 4))
    np.testing.assert_array_equal(found, output(model, X))
    assert len(np.unique(found)) > 8

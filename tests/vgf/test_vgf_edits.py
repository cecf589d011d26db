"""No edit to a VGF model is lost, and a file must agree with its graphs."""

import os

import numpy as np
import pytest
from binaries import join, module_of, ops_of, split, tables_of

from opgen import ir, spv, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.spv import opcodes
from opgen.spv.words import string_words
from opgen.spv.writing.writer import encoded
from opgen.vgf.decoding import decode
from opgen.vgf.encoding import encode
from opgen.vgf.tables import Constant, Slot

TYPE = spirv.Tensor([1], ir.i8)


def network(combine):
    def build(x):
        return combine(x, spirv.GraphConstant(graph_constant_id=0, result_type=TYPE))

    return module_of(build, TYPE)


@pytest.fixture
def tables(needs_module):
    needs_module("vgfpy")
    return tables_of(network(tosa.BitwiseOr), [np.int8([5])], (1,), (1,))


def opened(tables):
    model = vgf.load(encode(tables))
    return model, model.graphs[0]


def saved(model):
    """For each graph: its name, its last op and its weights."""
    return [
        (
            graph.name,
            type(graph.op.body.entry.terminator.operands[0].defining_op),
            [array.tolist() for array in graph.weights.values()],
        )
        for graph in vgf.load(model.to_bytes()).graphs
    ]


def test_assignments_are_saved(tables):
    model, graph = opened(tables)
    graph.name = "renamed"
    graph.module = ir.parse(str(network(tosa.BitwiseAnd)))
    assert saved(model) == [("renamed", tosa.BitwiseAnd, [[5]])]
    graph.weights = {op: [7] for op in ops_of(graph.module, spirv.GraphConstant)}
    assert saved(model) == [("renamed", tosa.BitwiseAnd, [[7]])]


@pytest.mark.parametrize("index", [0, 1])
def test_an_assigned_module_reaches_one_segment(tables, index):
    tables.segments.append(tables.segments[0])
    model, _ = opened(tables)
    model.graphs[index].module = network(tosa.BitwiseAnd)
    ops = [op for _, op, _ in saved(model)]
    assert (ops[index], ops[1 - index]) == (tosa.BitwiseAnd, tosa.BitwiseOr)


@pytest.mark.parametrize("name", ["name", "module", "weights"])
def test_a_wrong_assignment_is_refused(tables, name):
    model, graph = opened(tables)
    with pytest.raises(ir.Error, match="not 3"):
        setattr(graph, name, 3)
    assert decode(model.to_bytes()) == tables


def test_an_array_stays_live_after_an_augmented_assignment(tables):
    model, graph = opened(tables)
    ((op, array),) = graph.weights.items()
    graph.weights[op] += 1
    array *= 2
    assert saved(model) == [("only", tosa.BitwiseOr, [[12]])]


@pytest.mark.parametrize(("bound", "free"), [(1, 2), (0xFFFFFFFF, 1)])
@pytest.mark.parametrize("segment", [0, 1])
def test_an_unused_id_is_not_bound(tables, bound, free, segment):
    tables.constants.append(Constant(0, b"\x09"))
    tables.segments.append(tables.segments[0])
    tables.segments[segment] = tables.segments[0]._replace(
        constants=((0, 0), (bound, 1))
    )
    assert opened(tables)[1].weights.unused_id() == free


def test_a_newer_patch_is_refused_but_not_that_of_an_older_version(tables):
    data = bytearray(encode(tables))
    data[10] += 1
    with pytest.raises(ir.Error, match="is newer"):
        vgf.load(data)
    data[9] -= 1
    assert vgf.load(data).graphs[0].name == "only"


@pytest.mark.parametrize("index", [0, 1, 2])
@pytest.mark.parametrize(
    ("change", "wanted"),
    [
        ({"shape": (2,)}, r"has the shape \[2\]"),
        ({"shape": (1, 1)}, r"has the shape \[1, 1\]"),
        ({"format": 100}, "has the VkFormat 100"),
    ],
)
def test_a_resource_must_be_like_its_tensor(tables, index, change, wanted):
    tables.resources[index] = tables.resources[index]._replace(**change)
    with pytest.raises(ir.Error, match=wanted):
        opened(tables)


@pytest.mark.parametrize("change", [{"shape": ()}, {"shape": (-1,)}, {"format": 13}])
def test_a_resource_may_be_a_scalar_open_or_unsigned(tables, change):
    tables.resources[1] = tables.resources[1]._replace(**change)
    assert decode(opened(tables)[0].to_bytes()) == tables


@pytest.mark.parametrize(
    ("change", "wanted"),
    [
        ({"sets": ((0, (Slot(0, 1), Slot(4, 2))),)}, r"bind\(0, 1\) has no resource"),
        ({"sets": ((1, (Slot(0, 1), Slot(1, 2))),)}, r"bind\(0, 0\) has no resource"),
        ({"inputs": (Slot(1, 2),)}, "has resource 2 as an input"),
    ],
)
def test_the_bindings_must_be_the_graphs(tables, change, wanted):
    tables.segments[0] = tables.segments[0]._replace(**change)
    with pytest.raises(ir.Error, match=wanted):
        opened(tables)


def test_a_module_that_cannot_be_written_opens_and_is_kept(tables):
    module = network(lambda x, zero: tosa.Negate(x, zero, x))
    code = encoded(module, False).to_bytes()
    tables.modules[0] = tables.modules[0]._replace(code=code)
    model, graph = opened(tables)
    assert decode(model.to_bytes()) == tables
    ops_of(graph.module, tosa.Negate)[0].set_operand(1, graph.op.body.arguments[0])
    with pytest.raises(ir.Error, match="input1_zp must be a constant"):
        model.to_bytes()


def test_locations_outlive_an_edit_without_the_extension(tables):
    module = network(tosa.BitwiseOr)
    ops_of(module, tosa.BitwiseOr)[0].location = ir.NameLocation("layer")
    module.vce_triple = spirv.Vce("v1.6", [], [])
    header, instructions = split(spv.serialize(module, debug_info=True))
    instructions.remove([opcodes.EXTENSION, *string_words("SPV_KHR_non_semantic_info")])
    tables.modules[0] = tables.modules[0]._replace(code=join(header, instructions))
    model, graph = opened(tables)
    assert "SPV_KHR_non_semantic_info" not in graph.module.vce_triple.extensions
    ops_of(graph.module, spirv.GlobalVariable)[0].location = ir.FileLocation("v", 1, 1)
    (back,) = vgf.load(model.to_bytes()).graphs
    assert ops_of(back.op, tosa.BitwiseOr)[0].location == ir.NameLocation("layer")
    assert ops_of(back.module, spirv.GlobalVariable)[0].location.file == "v"


def test_saving_to_a_directories_name_makes_no_file(tables, tmp_path):
    with pytest.raises(OSError):
        opened(tables)[0].save(f"{tmp_path}/new/")
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_file_is_not_replaced(tables, tmp_path, monkeypatch):
    path = tmp_path / "m.vgf"
    path.write_text("earlier")
    # File modes do not bind root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda *arguments: False)
    with pytest.raises(PermissionError):
        opened(tables)[0].save(path)
    assert path.read_text() == "earlier"

"""Opening, editing and saving VGF files."""

import json
import subprocess
import sys

import numpy as np
import pytest
from binaries import TENSOR_DESCRIPTOR, module_of, ops_of, tables_of

from opgen import ir, spv, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.vgf.decoding import decode
from opgen.vgf.encoding import encode
from opgen.vgf.tables import Module, Resource, Segment, Slot

WEIGHTS = np.array([[1, 0, 0, -2], [0, 3, 4, 0]], np.int8)
TYPE = spirv.Tensor(WEIGHTS.shape, ir.i8)


def network(x):
    return tosa.BitwiseXor(
        x, spirv.GraphConstant(graph_constant_id=0, result_type=TYPE)
    )


@pytest.fixture
def simple(needs_module):
    needs_module("vgfpy")
    return tables_of(module_of(network, TYPE), [WEIGHTS], (2, 4), (2, 4))


@pytest.fixture
def rich(simple):
    """Two segments that share a graph and its weights, and one of everything else."""
    simple.modules.extend(
        [
            Module("Compute", "glsl", "main", "Glsl", "void main() {}"),
            Module("Compute", "hlsl", "main", "Hlsl", ""),
            Module("Compute", "words", "main", "SPIRV", b"not read"),
            Module("Graph", "supplied later", "main", "SPIRV", b""),
        ]
    )
    simple.resources.append(
        Resource("Intermediate", 1, 37, (2, 4), (16, 4), 3, (1, 0, 2, 3, 4))
    )
    slots = Slot(0, 2), Slot(5, 3)
    shader = "Compute", "shader", 1, ((2, slots),), slots[:1], slots[1:], (), (4, 2, 1)
    simple.segments.append(Segment(*shader, ((32, 0, 16),)))
    simple.segments.append(simple.segments[0]._replace(name="again"))
    return simple._replace(vulkan_version=341)


def opened(tables):
    model = vgf.load(encode(tables), "m.vgf")
    graph = model.graphs[0]
    return model, graph, next(iter(graph.weights))


def refusal(call, *arguments):
    with pytest.raises(ir.Error) as caught:
        call(*arguments)
    assert caught.value.location.file == "m.vgf"
    return caught.value.message


def dump(tool, path):
    return json.loads(subprocess.check_output([tool("vgf_dump"), "-i", path]))


def test_everything_is_kept(rich):
    model, graph, op = opened(rich)
    assert [each.name for each in model.graphs] == ["only", "again"]
    np.testing.assert_array_equal(graph.weights[op], WEIGHTS)
    assert decode(model.to_bytes()) == rich


def test_arms_dump_of_a_real_model_is_unchanged(shared, tool, needs_module, tmp_path):
    needs_module("vgfpy")
    path = shared / "cases/models/kws_dscnn_int8.vgf"
    vgf.load(path).save(tmp_path / "m.vgf")
    assert dump(tool, tmp_path / "m.vgf") == dump(tool, path)
    assert decode((tmp_path / "m.vgf").read_bytes()) == decode(path.read_bytes())


def test_an_edit_to_shared_weights_reaches_one_segment(rich):
    model, graph, op = opened(rich)
    graph.weights[op][0, 0] = 9
    first, second = vgf.load(model.to_bytes()).graphs
    assert [w[0, 0] for g in (first, second) for w in g.weights.values()] == [9, 1]


def test_saving_twice_gives_the_same_file(simple):
    model, graph, op = opened(simple)
    graph.weights[op] = -WEIGHTS
    assert model.to_bytes() == model.to_bytes()
    assert [c.data for c in decode(model.to_bytes()).constants] == [
        (-WEIGHTS).tobytes()
    ]


def test_the_data_of_an_erased_constant_goes(simple):
    model, graph, op = opened(simple)
    op.replace_all_uses_with(graph.op.body.arguments[0])
    op.erase()
    tables = decode(model.to_bytes())
    assert (tables.constants, tables.segments[0].constants) == ([], ())


FORMATS = {
    ir.i1: "R8_BOOL_ARM",
    ir.i16: "R16_SINT",
    ir.i32: "R32_SINT",
    ir.i64: "R64_SINT",
    ir.f16: "R16_SFLOAT",
    ir.f32: "R32_SFLOAT",
    ir.f64: "R64_SFLOAT",
    ir.bf16: "R16_SFLOAT_FPENCODING_BFLOAT16_ARM",
    ir.f8E4M3FN: "R8_SFLOAT_FPENCODING_FLOAT8E4M3_ARM",
    ir.f8E5M2: "R8_SFLOAT_FPENCODING_FLOAT8E5M2_ARM",
}


def test_new_weights_of_each_type(simple, tool, tmp_path):
    model, graph, _ = opened(simple)
    for element in FORMATS:
        with ir.InsertionPoint(graph.op.body):
            id, type = graph.weights.unused_id(), spirv.Tensor([3], element)
            graph.weights[
                spirv.GraphConstant(graph_constant_id=id, result_type=type)
            ] = [1, 0, 1]
    model.save(tmp_path / "m.vgf")
    added = dump(tool, tmp_path / "m.vgf")["resources"][3:]
    assert [r["vk_format"] for r in added] == [
        f"VK_FORMAT_{f}" for f in FORMATS.values()
    ]
    _, *arrays = vgf.load(tmp_path / "m.vgf").graphs[0].weights.values()
    assert [each.tolist() for each in arrays] == [[1, 0, 1]] * len(FORMATS)


def widen_output(graph):
    (result,) = graph.op.body.entry.terminator.operands
    with ir.InsertionPoint(graph.op.body):
        wide = tosa.Cast(tosa.Concat([result, result], axis=0), element_type=ir.f32)
    graph.op.set_outputs(wide)
    variable = ops_of(graph.module, spirv.GlobalVariable)[1]
    variable.type = spirv.Pointer(wide.output.type, "UniformConstant")


def test_a_new_output_type_reaches_the_resource_table(simple):
    model, graph, _ = opened(simple)
    widen_output(graph)
    wanted = Resource("Output", TENSOR_DESCRIPTOR, 100, (4, 4))
    assert decode(model.to_bytes()).resources[2] == wanted


def test_debug_information_outlives_an_edit(simple):
    module = module_of(network, TYPE)
    ops_of(module, tosa.BitwiseXor)[0].location = place = ir.FileLocation("n.py", 7, 1)
    code = spv.serialize(module, debug_info=True)
    simple.modules[0] = simple.modules[0]._replace(code=code)
    model, graph, _ = opened(simple)
    widen_output(graph)
    (back,) = vgf.load(model.to_bytes()).graphs
    assert ops_of(back.op, tosa.BitwiseXor)[0].location == place


def rebind(graph):
    ops_of(graph.module, spirv.GlobalVariable)[0].binding = 7


def rename(graph):
    op = graph.op
    op.sym_name = ops_of(graph.module, spirv.GraphEntryPoint)[0].fn = "other"


def renumber(graph):
    next(iter(graph.weights)).graph_constant_id = 3


def reshape(graph):
    next(iter(graph.weights)).output.set_type(spirv.Tensor([1, 4], ir.i8))


@pytest.mark.parametrize(
    ("edit", "wanted"),
    [
        (widen_output, "other segments, strides or aliases rely on it"),
        (rebind, "their bindings have changed"),
        (rename, "runs the entry point 'main'"),
        (renumber, "id 3 has no data"),
        (reshape, "but its data is !spirv.arm.tensor<2x4xi8>"),
    ],
)
def test_what_cannot_be_kept_is_refused(rich, tmp_path, edit, wanted):
    model, graph, _ = opened(rich)
    edit(graph)
    (tmp_path / "out.vgf").write_text("earlier")
    assert wanted in refusal(model.save, tmp_path / "out.vgf")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_sparse_weights_must_stay_sparse(simple):
    simple.constants[0] = simple.constants[0]._replace(sparse_axis=1)
    model, graph, op = opened(simple)
    graph.weights[op] = 2 * WEIGHTS
    assert decode(model.to_bytes()).constants[0].sparse_axis == 1
    graph.weights[op][0, 1] = 1
    assert "marked 2:4 sparse" in refusal(model.to_bytes)


@pytest.mark.parametrize("values", [WEIGHTS.T, WEIGHTS + 0.5, WEIGHTS * np.int16(100)])
def test_weights_must_fit(simple, values):
    _, graph, op = opened(simple)
    with pytest.raises(ir.Error, match="does not fit"):
        graph.weights[op] = values
    np.testing.assert_array_equal(graph.weights[op], WEIGHTS)


def test_broken_files_are_explained(simple):
    good, segment = encode(simple), simple.segments[0]
    short = simple.constants[0]._replace(data=b"1")
    cut = simple.modules[0]._replace(code=simple.modules[0].code[:-8])
    for data, wanted in [
        (b"", "not a VGF file"),
        (good[:100], "cut short"),
        (good[:-16], "cut short"),
        (good[:9] + b"\x63" + good[10:], "VGF 0.99.0 is newer"),
        (good + b"\0signature", f"byte {len(good) + 1}: there is data outside"),
        (good[:128] + b"\xff" * 4 + good[132:], "byte 128: the ModuleTable section"),
        (encode(simple._replace(constants=[short])), "has 1 bytes, but"),
        (encode(simple._replace(segments=[segment._replace(constants=())])), "no data"),
        (encode(simple._replace(modules=[cut])), "module 0: word "),
    ]:
        assert wanted in refusal(vgf.load, data, "m.vgf")


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "vgfpy", None)
    assert "pip install ai-ml-sdk-vgf-library" in refusal(vgf.load, b"VGF1", "m.vgf")

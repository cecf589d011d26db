"""`opgen translate`, and the pages about binaries and VGF files."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from binaries import graph_of, module_of, ops_of, validate, vgf_of
from networks_to_edit import classifier_model

from opgen import ir, spv, vgf
from opgen.cli import main
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "binaries.md").read_text() + (DOCS / "vgf.md").read_text()
WEIGHTS = np.array([[1, -3, 4], [-128, 0, 50]], np.int8)
TYPE = spirv.Tensor(WEIGHTS.shape, ir.i8)


def network(x):
    x = tosa.BitwiseOr(x, spirv.GraphConstant(graph_constant_id=0, result_type=TYPE))
    return tosa.BitwiseAnd(x, spirv.Constant.tensor([[7]], ir.i8))


MODULE = module_of(network, TYPE)


@pytest.fixture
def translate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("m.mlir").write_text(ir.to_text(MODULE))
    Path("m.spv").write_bytes(spv.serialize(MODULE))

    def run(*arguments):
        return main(["translate", *arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def model(translate, needs_module):
    needs_module("vgfpy")
    Path("model.vgf").write_bytes(vgf_of(MODULE, [WEIGHTS], (2, 3), (2, 3)))


def drawn(tool, dot):
    """Return the lines of text and the number of arrows that Graphviz shows."""
    svg = subprocess.check_output([tool("dot"), "-Tsvg"], input=dot.encode())
    root = ElementTree.fromstring(svg)
    arrows = root.findall(".//{*}g[@class='edge']")
    return [each.text for each in root.findall(".//{*}text")], len(arrows)


def test_pipes_carry_both_forms(opgen):
    text = ir.to_text(MODULE).encode()
    binary = opgen("translate", "--serialize-spirv", input=text, encoding=None).stdout
    assert binary == spv.serialize(MODULE)
    back = opgen("translate", "--deserialize-spirv", "-", input=binary, encoding=None)
    assert back.stdout == text


def test_locations_go_both_ways(translate):
    translate("--serialize-spirv", "--emit-debug-info", "m.mlir", "-o", "d.spv")
    _, text, _ = translate("--deserialize-spirv", "--mlir-print-debuginfo", "d.spv")
    assert 'loc("m.mlir":7:10)' in text


def test_a_vgf_is_known_by_its_contents(translate, model):
    shutil.copy("model.vgf", "model.bin")
    assert translate("--deserialize-spirv", "model.bin") == (0, ir.to_text(MODULE), "")


@pytest.mark.parametrize(
    ("arguments", "status", "wanted"),
    [
        ("--deserialize-spirv m.mlir", 1, "m.mlir: error: word 0: not SPIR-V"),
        ("--serialize-spirv m.spv", 1, "m.spv: error: this is a binary already"),
        ("--to-dot missing.spv", 1, "missing.spv: error: No such file"),
        ("m.spv", 2, "one of the arguments"),
        ("--to-dot --emit-debug-info m.spv", 2, "goes with --serialize-spirv"),
    ],
)
def test_a_refusal_leaves_the_output_alone(translate, arguments, status, wanted):
    Path("out").write_text("earlier")
    got, _, said = translate(*arguments.split(), "-o", "out")
    assert (got, Path("out").read_text()) == (status, "earlier")
    assert wanted in said


def test_all_three_formats_draw_alike(translate, model, tool):
    drawings = [translate("--to-dot", f)[1] for f in ("m.mlir", "m.spv", "model.vgf")]
    for drawing in drawings:
        lines, arrows = drawn(tool, drawing)
        assert {"spirv.Tosa.BitwiseOr", "→ 2x3xi8", "input2 = dense<7> : 1x1xi8"} < {
            *lines
        }
        assert arrows == 4


@pytest.mark.parametrize(
    "name", ['"]; evil [label="', "a\\N\\l\\", "<b>&amp;</b>", "{a|b}", "größe"]
)
def test_a_name_stays_text_in_a_drawing(translate, tool, name):
    Path("n.mlir").write_text(str(graph_of(network, TYPE, name=name)), "utf-8")
    lines, arrows = drawn(tool, translate("--to-dot", "n.mlir")[1])
    assert f"spirv.ARM.Graph @{name}" in lines
    assert arrows == 4


def test_other_dialects_draw_too(translate, tool):
    Path("f.mlir").write_text("""
        func.func @"line\\0Abreak\\FF"(%a: i32) -> i32 {
          cf.br ^next(%a : i32)
        ^next(%b: i32):
          %sum = arith.addi %b, %a : i32
          return %sum : i32
        }""")
    lines, arrows = drawn(tool, translate("--to-dot", "f.mlir")[1])
    assert {"arith.addi", "→ i32", r"func.func @line\nbreak\udcff, block 1"} < {*lines}
    assert arrows == 5


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_pages_run_as_written(translate, model, tool):
    Path("export.mlir").write_text("""
        func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
          %y = tosa.tanh %x : (tensor<?xf32>) -> tensor<?xf32>
          return %y : tensor<?xf32>
        }""")
    classifier_model().save("classifier.vgf")
    exec("\n".join(blocks("python")), {})
    features = vgf.load("features.vgf").outputs
    assert features == {"rescale_2": (8, 2, 2, 4), "stem": (8, 4, 4, 4)}
    (clamp,) = ops_of(spv.deserialize(Path("net6.spv").read_bytes()), tosa.Clamp)
    assert clamp.max_val == 6
    validate(tool, Path("net6.spv").read_bytes())
    pruned, mask = vgf.load("edited.vgf").graphs[0].weights.values()
    assert (pruned.tolist(), mask.min()) == ([[0, 0, 4], [-128, 0, 50]], 1)

    for program, *arguments in map(shlex.split, "".join(blocks("sh")).splitlines()):
        if program == "opgen":
            assert main(arguments) == 0
        else:
            subprocess.run([tool(program), *arguments], check=True)
    assert Path("again.spv").read_bytes() == Path("net.spv").read_bytes()
    assert "spirv.Tosa.BitwiseOr" in Path("model.svg").read_text("utf-8")


def test_the_pages_op_has_a_codec(make_dialect):
    acme = make_dialect(*blocks("yaml"), directory="acme")
    floats = spirv.Tensor([4], ir.f32)
    module = module_of(lambda x: acme.ops.LeakyRelu(x, slope=0.25), floats)
    (back,) = ops_of(spv.deserialize(spv.serialize(module)), acme.ops.LeakyRelu)
    assert back.slope == 0.25

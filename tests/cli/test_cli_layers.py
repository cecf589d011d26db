"""`opgen layers`, the costs behind it, and the names in a drawing."""

import subprocess
import sys

import pytest
from networks_to_edit import classifier_model

from opgen import ir, vgf
from opgen.cli.dot import to_dot
from opgen.dialects import tosa

EXPORT = """
func.func @main(%x: tensor<Nx5x5x2xf32>) -> tensor<Nx3x3x4xf32> {
  %flat = "tosa.const"() <{values = dense<1.0> : tensor<72xf32>}> : () -> tensor<72xf32>
  %s = tosa.const_shape values(dense<[4, 3, 3, 2]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %w = tosa.reshape %flat, %s : (tensor<72xf32>, !tosa.shape<4>) -> tensor<4x3x3x2xf32>
  %b = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %y = tosa.conv2d %x, %w, %b, %z, %z pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32)
    : (tensor<Nx5x5x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<Nx3x3x4xf32> loc("net/stem")
  return %y : tensor<Nx3x3x4xf32>
}
"""


def test_an_export(opgen):
    assert opgen("layers", "-", input=EXPORT.replace("N", "2")).stdout == (
        "op       shape    parameters   MACs  name\n"
        "reshape  4x3x3x2           0      0  reshape_1\n"
        "conv2d   2x3x3x4          76  1,296  net/stem\n"
        "total                     76  1,296\n"
    )


def test_dynamic_sizes_have_no_count(opgen):
    lines = opgen("layers", "-", input=EXPORT.replace("N", "?")).stdout.splitlines()
    assert lines[-2].split() == ["conv2d", "?x3x3x4", "76", "?", "net/stem"]
    assert lines[-1].split() == ["total", "76", "?"]


def test_a_missing_function_is_explained(opgen):
    done = opgen("layers", "-", "--function", "man", input=EXPORT.replace("N", "1"))
    assert done.returncode == 1
    assert "<stdin>: error: there is no function or graph @man to list" in done.stderr


@pytest.mark.parametrize(
    ("op", "types", "macs"),
    [
        ("matmul", "2x3x4 2x4x5 1 1 2x3x5", 2 * 3 * 4 * 5),
        ("matmul_t", "2x3x4 2x5x4 1 1 2x3x5", 2 * 3 * 4 * 5),
        ("depthwise_conv2d", "1x4x4x3 2x2x3x2 6 1 1 1x3x3x6", 3 * 3 * 6 * 2 * 2),
        ("transpose_conv2d", "1x2x2x3 5x3x3x3 5 1 1 1x4x4x5", 2 * 2 * 3 * 5 * 3 * 3),
        ("add", "4 4 4", 0),
    ],
)
def test_what_an_op_costs(op, types, macs):
    *operands, result = (f"tensor<{each}xf32>" for each in types.split())
    window = "stride = array<i64: 1, 1>, acc_type = f32, "
    attributes = {
        "depthwise_conv2d": window
        + "pad = array<i64: 0, 0, 0, 0>, dilation = array<i64: 1, 1>",
        "transpose_conv2d": window + "out_pad = array<i64: 0, 0, 0, 0>",
    }.get(op, "")
    values = [f"%v{index}" for index in range(len(operands))]
    arguments = ", ".join(map(": ".join, zip(values, operands, strict=True)))
    module = ir.parse(
        f'func.func @f({arguments}) {{ %0 = "tosa.{op}"({", ".join(values)}) '
        f'{{{attributes}}} : ({", ".join(operands)}) -> {result} return }}'
    )
    (layer,) = vgf.list_layers(module)
    assert isinstance(layer.op, tosa.Cost)
    assert (layer.macs, layer.parameters) == (macs, 0)


def test_a_vgf_file(opgen, needs_module, tmp_path):
    needs_module("vgfpy")
    classifier_model().save(tmp_path / "m.vgf")
    rows = [line.split() for line in opgen("layers", "m.vgf").stdout.splitlines()]
    assert rows[1] == ["Conv2D", "1x4x4x4", "76", "1,152", "conv2d_1"]
    assert rows[-1] == ["total", "96", "1,216"]


def test_a_drawing_has_the_names_of_layers():
    drawing = to_dot(ir.parse(EXPORT.replace("N", "1")))
    assert '"net/stem\\ntosa.conv2d\\n' in drawing
    assert '"reshape_1\\ntosa.reshape\\n' in drawing


def test_opening_a_vgf_file_imports_no_writer(needs_module, tmp_path):
    needs_module("vgfpy")
    classifier_model().save(tmp_path / "m.vgf")
    code = "import sys, opgen.vgf; opgen.vgf.load('m.vgf'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert b"opgen.spv.reading" in loaded and b"opgen.spv.writing" not in loaded

"""The quant dialect, against MLIR."""

import pytest
from mlir_opt import assert_agree
from mutants import disagreements, mutants
from test_bundled_ops import ENTRIES, op_classes

from opgen import ir
from opgen.dialects import quant, tosa

TYPES = """
    uniform<i8:f32, 0.1>
    uniform<u8<0:255>:f16, 0.1:0>
    uniform<ui8<1:7>:f64, 1.0e300:999>
    uniform<si16:bf16, 0x41646ABBA0000000:-3>
    uniform<i8<-127:127>:f32:1, {0.5:3, 2.0e-3, 0.123456789123}>
    uniform<i4:f32:{0:1, 1:2}, {{0.1:2, 2.0}, {3.0, 4.0:-1}}>
    uniform<u4:f16:{}, {0.3:15}>
    uniform<f8E4M3FN<-448:448>:f32, 1.0>
    uniform<f4E2M1FN<-3:4>:f32, 1.0>
    uniform<!quant.quantile<ui1:f16, {-1.0, 1.0}>:f32, 1.0>
    quantile<i2:f16, {-1.0, 1.0}, <0:1>>
    any<i8<-8:7>:f32>
    any<u4>
    calibrated<f32<-0.998:1.2321>>
""".strip().splitlines()
BAD_TYPES = """
    uniform<i33:f32, 1.0>
    uniform<f16:f32, 1.0>
    uniform<i8:i32, 1.0>
    uniform<i8<3:3>:f32, 1.0>
    uniform<u8<-1:3>:f32, 1.0>
    uniform<i8:f32, 1>
    uniform<i8:f32, 0.0>
    uniform<i8:f16, 1.0e9>
    uniform<i8:f16, 1.0e-9>
    uniform<i8:f32, {1.0}>
    uniform<i8:f32:0, 1.0>
    uniform<i8:f32:-1, {1.0}>
    uniform<i8:f32:0, {}>
    uniform<i8:f32:{0:0}, {1.0}>
    uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>
    quantile<ui4:f16, {-1.0, 1.0}>
    calibrated<f32<1.0:1.0>>
""".strip().splitlines()


def declarations(types):
    return [f"func.func private @f(!quant.{each.strip()})" for each in types]


def test_no_op_of_mlir_is_missing():
    assert set(op_classes("quant")) == {"quant.qcast", "quant.dcast", "quant.scast"}


def test_types_get_mlirs_verdict_and_text(tool):
    assert assert_agree(tool("iree-opt"), declarations(TYPES)) == len(TYPES)
    assert assert_agree(tool("iree-opt"), declarations(BAD_TYPES)) == 0


def test_scales_must_fit_the_tensor(tool):
    shapes = ["", "2x", "3x", "?x", "*x", "4x", "2x2x"]
    scales = ["0, {1.0, 2.0}", "1, {1.0, 2.0}", "{0:2}, {1.0, 2.0}"]
    sources = [f"""func.func @f(%x: tensor<{shape}f32>) {{
          %0 = quant.qcast %x : tensor<{shape}f32> to tensor<{shape}!quant.uniform<i8:f32:{each}>>
          return }}""" for shape in shapes for each in scales]
    assert 0 < assert_agree(tool("iree-opt"), sources) < len(sources)


def test_mutants_get_mlirs_verdict(tool):
    examples = [e["example"] for key, e in ENTRIES.items() if key.startswith("quant.")]
    assert disagreements(tool("iree-opt"), mutants(examples, 10, seed=0)) == []


def test_types_are_built_as_they_are_read():
    built = quant.Uniform.per_axis(ir.i8, ir.f32, 0, [0.5, 0.25])
    assert built is ir.parse_type("!quant.uniform<i8<-128:127>:f32:0, {0.5:0, 0.25}>")
    with pytest.raises(ir.Error, match="len"):
        quant.Uniform.per_axis(ir.i8, ir.f32, 0, [0.5, 0.25], [1])


def test_casts_from_a_quantized_type_infer_their_result():
    x = tosa.Const.tensor([1, 2], quant.Uniform.per_tensor(ir.i8, ir.f16, 0.5, 3))
    assert quant.DequantizeCast(x).result.type is ir.TensorType([2], ir.f16)
    stored = quant.StorageCast(x)
    assert stored.result.type is ir.TensorType([2], ir.i8)
    with pytest.raises(ir.Error, match="give"):
        quant.StorageCast(stored)

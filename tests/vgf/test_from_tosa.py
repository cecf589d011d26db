"""Each op, type and kind of model in the conversion, against the evaluator."""

import numpy as np
import pytest
from support.binaries import validate
from support.chains import (
    BIAS,
    CALLS,
    IGNORE,
    OTHER_ZP,
    RAMP,
    WEIGHTS,
    ZP,
    B,
    F,
    I,
    L,
    arrays,
    axis,
    bounds,
    chain,
    perms,
    rescale,
    window,
)
from support.exports import Export, converted, layers_of, random_inputs

from opgen import evaluate, ir, spv, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv.from_tosa import TOSA_TO_SPIRV_CONVERSION


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


POOL = arrays(kernel=[2, 3], stride=[1, 2], pad=[1, 0, 0, 1])
# A string is an input, a tuple a constant and a list a shape; then results and attributes.
OPS = {
    **{
        name: ([F], F)
        for name in "erf sigmoid tanh abs ceil cos exp floor log reciprocal rsqrt sin".split()
    },
    **{name: ([I], I) for name in ("bitwise_not", "clz")},
    **{
        name: ([I, "1x1x4x1xi32"], I)
        for name in "add sub intdiv bitwise_and bitwise_or bitwise_xor "
        "logical_left_shift logical_right_shift".split()
    },
    **{f"logical_{name}": ([L, L], L) for name in ("and", "or", "xor")},
    **{name: ([I, I], L) for name in ("equal", "greater", "greater_equal")},
    **{name: ([F, F], F, IGNORE) for name in ("maximum", "minimum")},
    **{f"reduce_{n}": ([L], "1x1x4x4xi1", axis(1)) for n in ("all", "any")},
    **{f"reduce_{n}": ([F], "1x2x1x4xf32", axis(2)) for n in ("sum", "product")},
    **{
        f"reduce_{name}": ([F], "1x2x4x1xf32", f"{axis(3)}, {IGNORE}")
        for name in ("max", "min")
    },
    "logical_not": ([L], L),
    "pow": ([F, F], F),
    "arithmetic_right_shift": ([I, I], I, "round = true"),
    "mul": ([I, I, (2, "1xi8")], I),
    "negate": ([B, ZP, OTHER_ZP], B),
    "select": ([L, F, F], F),
    "table": ([B, (np.arange(127, -129, -1), "256xi8")], B),
    "clamp": ([F], F, bounds(2.5, 6.0, "f32")),
    "cast": ([F], B),
    "argmax": (["5xf32"], "i32", axis(0)),
    "avg_pool2d": ([B, ZP, OTHER_ZP], "1x2x2x4xi8", f"acc_type = i32, {POOL}"),
    "max_pool2d": ([B], "1x2x2x4xi8", POOL),
    "conv2d": (
        [B, WEIGHTS, BIAS, ZP, OTHER_ZP],
        "1x3x2x4xi32",
        window(pad=[1, 0, 0, 1], stride=[1, 2], dilation=[1, 2]),
    ),
    "conv3d": (
        ["1x2x2x2x2xf16", "1x1x1x2x2xf16", "1xf16", (0.0, "1xf16"), (0.0, "1xf16")],
        "1x2x2x1x1xf16",
        window(3, "f16") + ", local_bound = true",
    ),
    "depthwise_conv2d": (
        [B, "2x2x4x1xi8", BIAS, ZP, OTHER_ZP],
        "1x1x3x4xi32",
        window(),
    ),
    "transpose_conv2d": (
        [B, WEIGHTS, BIAS, ZP, OTHER_ZP],
        "1x4x4x4xi32",
        "acc_type = i32, " + arrays(out_pad=[1, 0, 0, -1], stride=[2, 1]),
    ),
    "matmul": (["1x2x3xi8", "1x3x4xi8", ZP, OTHER_ZP], "1x2x4xi32"),
    "fft2d": (["1x2x4xf32"] * 2, ["1x2x4xf32"] * 2, "inverse = true"),
    "rfft2d": (["1x2x4xf32"], ["1x2x3xf32"] * 2),
    "concat": ([F, F], "1x4x4x4xf32", axis(1)),
    "pad": (["2x2xi8", [1, 0, 0, 2], ZP], "3x4xi8"),
    "reshape": ([F, [-1, 16]], "2x16xf32"),
    "reverse": ([F], F, axis(2)),
    "slice": (["4x5xf32", [1, 2], [2, 3]], "2x3xf32"),
    "tile": (["2x2xf32", [2, 3]], "4x6xf32"),
    "transpose": ([F], "1x4x4x2xf32", perms(0, 3, 2, 1)),
    "gather": (["1x9x2xf32", "1x3xi32"], "1x3x2xf32"),
    "scatter": (["1x4x2xf32", ([[3, 0]], "1x2xi32"), "1x2x2xf32"], "1x4x2xf32"),
    "resize": (
        [B, [2, 1, 2, 1], [0, 0], [1, 1]],
        "1x4x8x4xi32",
        "mode = #tosa.resize_mode<BILINEAR>",
    ),
    "rescale": ([B, (1 << 30, "1xi32"), (28, "1xi8"), ZP, OTHER_ZP], B, rescale()),
}


def test_every_op_has_a_rule_and_a_case():
    ops = [name for name in ir.find_dialect("spirv").ops if "Tosa." in name]
    assert len(ops) == len(OPS) == 66
    assert {f"tosa.{n}" for n in OPS} <= {
        r.root for r in TOSA_TO_SPIRV_CONVERSION.rules
    }


@pytest.mark.parametrize("name", OPS)
def test_an_op_becomes_its_twin(name, tool):
    module = chain((name, *OPS[name]))
    model = converted(module, *random_inputs(module, 1, 9))
    assert [each.lower() for each in layers_of(model)] == [name.replace("_", "")]
    validate(tool, spv.serialize(model.graphs[0].module))


def test_attributes_that_do_not_show_in_the_numbers_are_kept():
    def text(name):
        return str(vgf.create(chain((name, *OPS[name]))).graphs[0].op)

    assert "acc_type = <FP16>, local_bound = true" in text("conv3d")
    assert "rounding_mode = <DoubleRound>" in text("rescale")
    assert "nan_mode = <Ignore>" in text("reduce_min")
    assert "nan_mode = <Propagate>" in text("clamp")


SCALE = (1 << 30, "1xi32"), (30, "1xi8")
TYPES = {
    "rank 0": [
        ("add", ["f32", (1.5, "f32")], "f32"),
        ("reshape", [0, [1, 1]], "1x1xf32"),
    ],
    "dynamic": [("add", ["?x4xf32", "1x4xf32"], "?x4xf32"), ("tanh", [0], "?x4xf32")],
    "dynamic batch": [
        ("conv2d", ["?x2x4x4xi8", WEIGHTS, BIAS, ZP, ZP], "?x2x3x4xi32", window())
    ],
    "unranked": [("abs", [F], "*xf32"), ("tanh", [0], "*xf32")],
    "i4": [
        (
            "conv2d",
            [B, (WEIGHTS[0] % 16 - 8, "4x1x2x4xi4"), BIAS, ZP, (0, "1xi4")],
            "1x2x3x4xi32",
            window(),
        )
    ],
    "i48": [
        (
            "conv2d",
            [
                "1x2x4x4xi16",
                WEIGHTS,
                ([-(1 << 40), 1, -1, 5], "4xi48"),
                (0, "1xi16"),
                ZP,
            ],
            "1x2x3x4xi48",
            window(acc="i48"),
        )
    ],
    "unsigned": [
        (
            "rescale",
            ["9xui8", *SCALE, (-128, "1xi8"), ZP],
            "9xi8",
            rescale(reads="true"),
        ),
        ("rescale", [0, *SCALE, ZP, (-128, "1xi8")], "9xui8", rescale(writes="true")),
        ("reverse", [1], "9xui8", axis(0)),
    ],
    "unsigned to float": [("cast", ["9xui8"], "9xf32")],
    "unsigned to i32": [("cast", ["9xui16"], "9xi32")],
    "unsigned to signless": [("cast", ["9xui8"], "9xi8")],
}


@pytest.mark.parametrize("name", TYPES)
def test_types_that_spirv_lacks(name, tool):
    model = converted(chain(*TYPES[name]))
    validate(tool, spv.serialize(model.graphs[0].module))


def test_a_cast_may_read_signless_bits_without_a_sign():
    model = vgf.create(chain(("cast", ["2xi8"], "2xf32", "input_unsigned = true")))
    (y,) = evaluate.run(model, [-1, 5]).values()
    assert y.tolist() == [255, 5]


def test_quantized_tensors_become_their_storage():
    def network(element):
        weights = RAMP.reshape(4, 4, 2), "4x4x2xi8", f"4x4x2x{element}"
        y = f"1x2x3x4x{element}"
        return chain(
            ("transpose", [weights], f"4x2x4x{element}", perms(0, 2, 1)),
            ("reshape", [0, [4, 1, 2, 4]], f"4x1x2x4x{element}"),
            (
                "conv2d",
                [f"1x2x4x4x{element}", 1, BIAS, ZP, ZP],
                "1x2x3x4xi32",
                window(),
            ),
            ("rescale", [2, SCALE[0], (36, "1xi8"), (0, "1xi32"), ZP], y, rescale()),
            ("clamp", [3], y, bounds(-128, 127)),
        )

    plain = converted(network("i8"))
    model = vgf.create(network("!quant.uniform<i8:f32, 0.5:3>"))
    assert layers_of(model) == ["Conv2D", "Rescale"]
    assert model.to_bytes() == plain.to_bytes()


def test_a_reshaped_constant_shares_its_bytes():
    module = chain(
        ("reshape", [(RAMP, I), [32]], "32xi32"), ("add", [0, "32xi32"], "32xi32")
    )
    old = next(op for op in module.walk() if op.name == "tosa.const").values.data
    spirv.tosa_to_spirv(module)
    (new,) = (op for op in module.walk() if isinstance(op, spirv.Constant))
    assert new.value.data is old


RESOURCE = """
func.func @main(%x: tensor<2xi16>) -> tensor<2xi16> {
  %w = "tosa.const"() <{values = dense_resource<w> : tensor<2xi16>}> : () -> tensor<2xi16>
  %y = tosa.bitwise_xor %x, %w : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %y : tensor<2xi16>
}
"""
BLOB = '{-# dialect_resources: {builtin: {w: "0x020000000100FFFF"}} #-}'


def test_weights_may_be_resources():
    (y,) = evaluate.run(vgf.create(ir.parse(RESOURCE + BLOB)), [0, 0]).values()
    assert y.tolist() == [1, -1]
    with pytest.raises(ir.Error, match=r"3:\d+: .*no data for dense_resource<w>"):
        vgf.create(ir.parse(RESOURCE))
    with pytest.raises(ir.Error, match="takes 4 bytes, not 3"):
        vgf.create(ir.parse(RESOURCE + BLOB.replace("FFFF", "FF")))


def test_outputs_may_be_inputs_constants_and_repeats(tool):
    m = Export()
    x, _ = m.input(I), m.input(F)
    y = m.op("abs", [x], I)
    model = converted(m.module(y, x, m.const(RAMP, I), m.const(1, "i8"), y))
    validate(tool, spv.serialize(model.graphs[0].module))


def test_calls_are_inlined_and_stay_layers():
    model = converted(ir.parse(CALLS))
    got = evaluate.run(model, [1, 2], layers=["add_1", "call_1", "call_2"])
    assert [each[0] for each in got.values()] == [8, 2, 4, 8]


def test_the_pass_makes_a_graph_of_each_public_function(opgen):
    done = opgen("opt", "--tosa-to-spirv", input=CALLS.replace("private ", ""))
    assert done.stdout.count("spirv.ARM.Graph @") == 2, done.stderr
    assert "func" not in done.stdout

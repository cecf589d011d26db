"""Each op and each fold of the conversion, against the evaluator on the export."""

import numpy as np
import pytest
from support.binaries import validate
from support.exports import Export, converted, layers_of, random_inputs

from opgen import evaluate, ir, passes, spv, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv.from_tosa import TOSA_TO_SPIRV_CONVERSION

F, I, B, L = (f"1x2x4x4x{each}" for each in ("f32", "i32", "i8", "i1"))  # noqa: E741
IGNORE = "nan_mode = #tosa.nan_mode<IGNORE>"
RAMP = np.arange(32).reshape(1, 2, 4, 4)


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


def arrays(**lists):
    return ", ".join(f"{k} = array<i64: {str(v)[1:-1]}>" for k, v in lists.items())


def axis(n):
    return f"axis = {n} : i32"


def perms(*order):
    return f"perms = array<i32: {str(list(order))[1:-1]}>"


def bounds(low, high, type="i8"):
    return f"min_val = {low} : {type}, max_val = {high} : {type}"


def rescale(mode="DOUBLE_ROUND", wide="true", reads="false", writes="false"):
    return (
        f"rounding_mode = #tosa.rounding_mode<{mode}>, scale32 = {wide}, "
        f"per_channel = false, input_unsigned = {reads}, output_unsigned = {writes}"
    )


def window(rank=2, acc="i32", **given):
    ones = [1] * rank
    lists = {"pad": [0, 0] * rank, "stride": ones, "dilation": ones} | given
    return f"acc_type = {acc}, {arrays(**lists)}"


ZP, OTHER_ZP, ZERO = (3, "1xi8"), (-7, "1xi8"), (0.0, "1xf32")
WEIGHTS = (RAMP.reshape(4, 1, 2, 4) - 9, "4x1x2x4xi8")
BIAS = ([1, -2, 3, 4], "4xi32")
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


def chain(*steps):
    """In a step, a number is the result of that step, and "x" the first input."""
    m, made, inputs = Export(), [], []

    def operand(each):
        if isinstance(each, str) and each != "x":
            inputs.append(m.input(each))
            return inputs[-1]
        if isinstance(each, tuple):
            return m.const(*each)
        return inputs[0] if each == "x" else made[each] if type(each) is int else each

    for name, operands, *rest in steps:
        made.append(m.op(name, list(map(operand, operands)), *rest))
    return m.module(*(made[-1] if isinstance(made[-1], list) else made[-1:]))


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


PADDING, PADDED = [0, 0, 1, 0, 0, 1, 0, 0], "1x3x5x4xi8"
NO_SHIFT = (0, "1xi8")
# The ops that are left, and the steps.
FOLDS = {
    "identity": ("", ("identity", [F], F)),
    "same cast": ("", ("cast", [F], F)),
    "one part": ("", ("concat", [F], F, axis(1))),
    "no padding": ("", ("pad", [F, [0] * 8, ZERO], F)),
    "one tile": ("", ("tile", [F, [1] * 4], F)),
    "whole slice": ("", ("slice", [F, [0] * 4, [1, 2, 4, 4]], F)),
    "short reverse": ("", ("reverse", [F], F, axis(0))),
    "short sum": ("", ("reduce_sum", [F], F, axis(0))),
    "short argmax": ("", ("argmax", [F], "2x4x4xi32", axis(0))),
    "same reshape": ("", ("reshape", [F, [1, -1, 4, 4]], F)),
    "rank 0 reshape": ("", ("reshape", ["1xf32", []], "f32")),
    "same order": ("", ("transpose", [F], F, perms(0, 1, 2, 3))),
    "square transpose": ("Transpose", ("transpose", [F], F, perms(0, 1, 3, 2))),
    "same size": (
        "",
        (
            "resize",
            [F, [2] * 4, [0, 0], [0, 0]],
            F,
            "mode = #tosa.resize_mode<BILINEAR>",
        ),
    ),
    "one pixel": (
        "",
        ("max_pool2d", [F], F, arrays(kernel=[1, 1], stride=[1, 1], pad=[0] * 4)),
    ),
    "open clamp": ("", ("clamp", [B], B, bounds(-128, 127))),
    "nearly open clamp": ("Clamp", ("clamp", [B], B, bounds(-127, 127))),
    "endless clamp": ("", ("clamp", [F], F, bounds("0xFF800000", "0x7F800000", "f32"))),
    "clamp of NaNs": (
        "Clamp",
        ("clamp", [F], F, bounds("0xFF800000", "0x7F800000", "f32") + f", {IGNORE}"),
    ),
    "plus zero": ("", ("add", [(0.0, "1x1x1x1xf32"), F], F)),
    "zero that broadcasts": ("Add", ("add", ["1x1x1x1xi32", (0, I)], I)),
    "minus zero": ("", ("sub", [I, (0, I)], I)),
    "zero minus": ("Sub", ("sub", [(0, I), I], I)),
    "by one": ("", ("intdiv", [I, (1, I)], I)),
    "times one": ("", ("mul", [F, (1.0, F), NO_SHIFT], F)),
    "times shifted one": ("", ("mul", [(4, I), I, (2, "1xi8")], I)),
    "times a quarter": ("Mul", ("mul", [I, (1, I), (2, "1xi8")], I)),
    "times zero": ("", ("mul", [I, (0, I), NO_SHIFT], I)),
    "float times zero": ("Mul", ("mul", [F, (0.0, F), NO_SHIFT], F)),
    "gate times zero": ("", ("sigmoid", [F], F), ("mul", [0, (0.0, F), NO_SHIFT], F)),
    "zero times gate": ("", ("sigmoid", [F], F), ("mul", [(0.0, F), 0, NO_SHIFT], F)),
    "gate times two": (
        "Sigmoid Mul",
        ("sigmoid", [F], F),
        ("mul", [0, (2.0, F), NO_SHIFT], F),
    ),
    "equal to itself": ("", ("equal", [I, "x"], L)),
    "first choice": ("", ("select", [("true", L), F, F], F)),
    "second choice": ("", ("select", [("false", L), F, F], F)),
    "same choices": ("", ("abs", [F], F), ("select", [L, "x", "x"], F)),
    "select of not": ("Select", ("logical_not", [L], L), ("select", [0, F, F], F)),
    "abs of abs": ("Abs", ("abs", [F], F), ("abs", [0], F)),
    "negate of negate": (
        "",
        ("negate", [F, ZERO, ZERO], F),
        ("negate", [0, ZERO, ZERO], F),
    ),
    "saturating negates": (
        "Negate Negate",
        ("negate", [B, ZP, ZP], B),
        ("negate", [0, ZP, ZP], B),
    ),
    "widening casts": ("Cast", ("cast", [B], I), ("cast", [0], F)),
    "narrowing casts": ("Cast Cast", ("cast", [I], B), ("cast", [0], I)),
    "cast and back": ("", ("cast", ["4xf16"], "4xf32"), ("cast", [0], "4xf16")),
    "casts by way of f32": (
        "Cast Cast",
        ("cast", ["4xf16"], "4xf32"),
        ("cast", [0], "4xbf16"),
    ),
    "two clamps": (
        "Clamp",
        ("clamp", [B], B, bounds(-5, 50)),
        ("clamp", [0], B, bounds(0, 100)),
    ),
    "two reshapes": (
        "Reshape",
        ("reshape", [F, [8, 4]], "8x4xf32"),
        ("reshape", [0, [32]], "32xf32"),
    ),
    "two transposes": (
        "Transpose",
        ("transpose", [F], "1x4x4x2xf32", perms(0, 2, 3, 1)),
        ("transpose", [0], "4x1x4x2xf32", perms(2, 0, 1, 3)),
    ),
    "transpose of ones": (
        "Reshape",
        ("transpose", [F], "2x1x4x4xf32", perms(1, 0, 2, 3)),
        ("reshape", [0, [32]], "32xf32"),
    ),
    "two concats": (
        "Concat",
        ("concat", ["2xi8", "3xi8"], "5xi8", axis(0)),
        ("concat", ["1xi8", 0], "6xi8", axis(0)),
    ),
    "slice of a part": (
        "Slice",
        ("concat", ["2xi8", "3xi8"], "5xi8", axis(0)),
        ("slice", [0, [3], [2]], "2xi8"),
    ),
    "slice of two parts": (
        "Concat Slice",
        ("concat", ["2xi8", "3xi8"], "5xi8", axis(0)),
        ("slice", [0, [1], [2]], "2xi8"),
    ),
    "slice of pad": (
        "Pad",
        ("pad", ["4xi8", [2, 2], ZP], "8xi8"),
        ("slice", [0, [1], [7]], "7xi8"),
    ),
    "slice within pad": (
        "Slice",
        ("pad", ["4xi8", [2, 2], ZP], "8xi8"),
        ("slice", [0, [3], [3]], "3xi8"),
    ),
    "tile that broadcasts": (
        "Sub",
        ("tile", ["1x1x4x4xf32", [1, 2, 1, 1]], F),
        ("sub", [0, F], F),
    ),
    "one of two tiles": (
        "Tile Add",
        ("tile", ["1x1x4x4xf32", [1, 2, 1, 1]], F),
        ("add", [0, 0], F),
    ),
    "one pixel average": (
        "",
        (
            "avg_pool2d",
            [B, ZP, ZP],
            B,
            "acc_type = i32, " + arrays(kernel=[1, 1], stride=[1, 1], pad=[0] * 4),
        ),
    ),
    "casts of truth": ("Cast", ("cast", [L], B), ("cast", [0], I)),
    "conv of pad": (
        "Conv2D",
        ("pad", [B, PADDING, ZP], PADDED),
        ("conv2d", [0, WEIGHTS, BIAS, ZP, OTHER_ZP], "1x3x4x4xi32", window()),
    ),
    "conv of other pad": (
        "Pad Conv2D",
        ("pad", [B, PADDING, OTHER_ZP], PADDED),
        ("conv2d", [0, WEIGHTS, BIAS, ZP, OTHER_ZP], "1x3x4x4xi32", window()),
    ),
    "depthwise of pad": (
        "DepthwiseConv2D",
        ("pad", [B, PADDING, ZP], PADDED),
        ("depthwise_conv2d", [0, "2x2x4x1xi8", BIAS, ZP, ZP], "1x2x4x4xi32", window()),
    ),
    "pool of pad": (
        "MaxPool2D",
        ("pad", [B, PADDING, (-128, "1xi8")], PADDED),
        ("max_pool2d", [0], B, arrays(kernel=[2, 2], stride=[1, 1], pad=[0] * 4)),
    ),
    "transposed weights": (
        "Add",
        ("transpose", [(RAMP, I)], I, perms(0, 1, 3, 2)),
        ("add", [0, I], I),
    ),
    "cast of a splat": ("Add", ("cast", [(3, B)], F), ("add", [0, F], F)),
    "weights stay narrow": ("Cast Add", ("cast", [(RAMP, B)], F), ("add", [0, F], F)),
    "computed zero point": (
        "Negate",
        ("cast", [(3, "1xi32")], "1xi8"),
        ("negate", [B, 0, 0], B),
    ),
    "shape ops": (
        "Reshape",
        ("mul_shape", [[2], [4]], "!tosa.shape<1>"),
        ("concat_shape", [0, [4]], "!tosa.shape<2>"),
        ("reshape", [F, 1], "?x?xf32"),
    ),
}


@pytest.mark.parametrize("name", FOLDS)
def test_folding_keeps_the_values(name):
    left, *steps = FOLDS[name]
    assert layers_of(converted(chain(*steps))) == left.split()


def test_a_static_size_is_folded_into_a_shape():
    module = chain(
        ("dim", [F], "!tosa.shape<1>", axis(2)),
        ("concat_shape", [0, [-1]], "!tosa.shape<2>"),
        ("reshape", ["x", 1], "?x?xf32"),
    )
    (x,) = random_inputs(module)
    (y,) = evaluate.run(vgf.create(module), x).values()
    np.testing.assert_array_equal(y, x.reshape(4, 8))


def test_a_slice_reaches_to_the_end():
    model = vgf.create(chain(("slice", ["5xi8", [2], [-1]], "3xi8")))
    (y,) = evaluate.run(model, [1, 2, 3, 4, 5]).values()
    assert y.tolist() == [3, 4, 5]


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


CALLS = """
func.func private @twice(%x: tensor<2xi32>) -> tensor<2xi32> {
  %y = tosa.add %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.add %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %b = call @twice(%a) : (tensor<2xi32>) -> tensor<2xi32>
  %c = call @twice(%b) : (tensor<2xi32>) -> tensor<2xi32>
  return %c : tensor<2xi32>
}
"""


def test_calls_are_inlined_and_stay_layers():
    model = converted(ir.parse(CALLS))
    got = evaluate.run(model, [1, 2], layers=["add_1", "call_1", "call_2"])
    assert [each[0] for each in got.values()] == [8, 2, 4, 8]


def test_the_pass_makes_a_graph_of_each_public_function(opgen):
    done = opgen("opt", "--tosa-to-spirv", input=CALLS.replace("private ", ""))
    assert done.stdout.count("spirv.ARM.Graph @") == 2, done.stderr
    assert "func" not in done.stdout


CUSTOM = 'operator_name = "a", domain_name = "b", implementation_attrs = ""'
REFUSED = {
    "tosa.custom: a graph has no custom ops": ("custom", [F], F, CUSTOM),
    "tosa.argmin: TOSA 1.0.1 has no such op": ("argmin", [F], "1x2x4xi32", axis(3)),
    "tosa.cast: .* TOSA 1.0.1 has no elements of i64": ("cast", ["2xi32"], "2xi64"),
    "input 0 is tensor<2xf64>, but TOSA 1.0.1 has no": ("abs", ["2xf64"], "2xf64"),
    "input 0 .* need a rank": ("abs", ["*xf32"], "*xf32"),
    "tosa.add: a graph cannot hold it: spirv.Tosa.Add: .*i8": ("add", [B, B], B),
    "tosa.greater: .* would read ui8 as signed": ("greater", ["2xui8"] * 2, "2xi1"),
    "tosa.cast: .* only to signed": ("cast", ["2xf32"], "2xui8"),
    "tosa.cast: .* i4 only for the weights": ("cast", ["2xi32"], "2xi4"),
    "tosa.reshape: .* needs static sizes": ("reshape", ["?x2xi8", [-1]], "?xi8"),
    "input1_zp must be a constant in a binary": ("negate", [B, "1xi8", ZP], B),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_lowered_says_where_and_why(message):
    with pytest.raises(ir.Error, match=rf"^m.mlir:\d+:\d+: error: .*{message}"):
        vgf.create(chain(REFUSED[message]))


def test_control_flow_and_recursion_are_refused():
    branch = """
    func.func @main(%c: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
      %y = "tosa.cond_if"(%c) ({tosa.yield %x : tensor<f32>}, {tosa.yield %x : tensor<f32>})
        : (tensor<i1>) -> tensor<f32>
      return %y : tensor<f32>
    }"""
    with pytest.raises(ir.Error, match="3:.*tosa.cond_if: a graph has no control flow"):
        vgf.create(ir.parse(branch))
    with pytest.raises(ir.Error, match="func.call: .*recursive"):
        vgf.create(ir.parse(CALLS.replace("call @twice(%b)", "call @main(%b)")))


def test_a_failed_pass_leaves_the_module_as_it_was():
    module = chain(("identity", [B], B), ("bitwise_not", [0], B), ("add", [1, 1], B))
    before = ir.to_text(module, debug_info=True)
    with pytest.raises(ir.Error, match="cannot hold it"):
        passes.run(module, "tosa-to-spirv")
    assert ir.to_text(module, debug_info=True) == before

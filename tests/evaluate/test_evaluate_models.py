"""`opgen.evaluate.run`: models in each form, their inputs, layers and checks."""

import tracemalloc

import numpy as np
import pytest
from binaries import module_of, ops_of, vgf_of
from graphs import assert_same, one_op, output, run_op

from opgen import evaluate, ir, spv, vgf
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

LAYERS = """
!t = tensor<2xi32>
func.func @main(%x: !t {tosa.tensor_name = "x"}) -> (!t {tosa.tensor_name = "y"}) {
  %0 = tosa.add %x, %x : (!t, !t) -> !t loc("twice")
  %1 = tosa.abs %0 : (!t) -> !t
  %2 = tosa.clz %x : (!t) -> !t loc("unused")
  %3 = tosa.sub %1, %x : (!t, !t) -> !t loc("y")
  return %3 : !t
}
"""
RESCALE = (
    "scale32 = true, per_channel = false, input_unsigned = false, "
    "output_unsigned = false, rounding_mode = #tosa.rounding_mode<{}_ROUND>"
)
CONVOLUTION = (
    "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, "
    "dilation = array<i64: 1, 1>, acc_type = {}"
)
MOST = (1 << 31) - 1
i8, i16, i32, f32 = np.int8, np.int16, np.int32, np.float32


def listed(outputs):
    return [(name, array.tolist()) for name, array in outputs.items()]


def test_a_model_is_a_path_bytes_or_an_op(write):
    path = write("model.mlir", LAYERS)
    for model in path, str(path), path.read_bytes(), ir.parse(LAYERS):
        assert listed(evaluate.run(model, [3, -4])) == [("y", [3, 12])]
    with pytest.raises(ir.Error, match="expected a path, bytes, a VGF or an op"):
        evaluate.run(7)


def test_layers_follow_the_outputs():
    found = evaluate.run(LAYERS.encode(), [3, -4], layers=["unused", "abs_1", "y"])
    assert listed(found) == [
        ("y", [3, 12]),
        ("unused", [30, 0]),
        ("abs_1", [6, 8]),
        ("y#layer", [3, 12]),
    ]
    assert list(evaluate.run(LAYERS.encode(), [3, 4], layers="twice")) == ["y", "twice"]


def test_an_unknown_layer_gets_a_hint():
    with pytest.raises(ir.Error, match="no layer 'twise'; did you mean 'twice'"):
        evaluate.run(LAYERS.encode(), [3, 4], layers=["twise"])


@pytest.mark.parametrize(
    "inputs, message",
    [
        ([], r"takes 1 input, not 0: 'x' of shape \[2\] and type int32"),
        ([[1, 2, 3]], r"input 'x' must be of shape \[2\] .*, but is of shape \[3\]"),
        ([[1.0, 2.0]], r"type int32 \(i32\), but .* type float64"),
        ([[1, 1 << 40]], "type int32 .*, but has values from 1 to 1099511627776"),
        ([["a", "b"]], "input 'x' must be of shape"),
        ([[1, [2]]], "input 'x' must be an array of shape"),
    ],
)
def test_a_wrong_input_is_told_what_is_expected(inputs, message):
    with pytest.raises(ir.Error, match=message):
        evaluate.run(LAYERS.encode(), *inputs)


@pytest.mark.parametrize(
    "element, given, expected",
    [
        ("i8", np.uint8([200]), i8([-56])),
        ("i16", np.array([258], ">i2"), i16([258])),
        ("i4", [-8], i8([-8])),
        ("i48", [1 << 46], np.int64([1 << 46])),
        ("bf16", [1.00390625], f32([1])),
        ("f8E4M3FN", [500.0], f32([np.nan])),
        ("f16", [1e9], np.float16([np.inf])),
        ("!quant.uniform<u8:f32, 0.5:3>", [200], np.uint8([200])),
    ],
)
def test_how_an_element_type_comes_and_goes(element, given, expected):
    type = f"tensor<1x{element}>"
    assert_same(output(one_op("tosa.identity", [type], type), given), expected)


def test_an_output_shares_nothing_with_an_input():
    x = i8([1, 2])
    found = run_op("tosa.reverse", [x], "tensor<2xi8>", "axis = 0 : i32")
    assert found.tolist() == [2, 1] and not np.shares_memory(found, x)


def test_dynamic_sizes_are_those_of_the_inputs():
    text = one_op("tosa.add", ["tensor<?xi32>"] * 2, "tensor<?xi32>")
    assert output(text, [1, 2, 3], [10]).tolist() == [11, 12, 13]
    with pytest.raises(ir.Error, match="layer 'it': .*broadcast"):
        output(text, [1, 2, 3], [1, 2])


def scaling(value, multiplier, shift):
    return [i32([value]), i32([multiplier]), i8([shift]), i32([0]), i32([0])]


def convolution(bias):
    return [i8([[[[1]]]]), i8([[[[1]]]]), i32([bias]), i8([0]), i8([0])]


def steps(step):
    return [i16([-32768]), i16([-1, *[step - 1] * 512])]


def rows(*indices):
    return [i8([[[1], [2]]]), i32([indices]), i8([[[3], [4]]])]


# An op, its result and attributes, operands at the limit, and operands just past it.
LIMITS = [
    ("add", "1xi32", "", [i32([MOST]), i32([0])], [i32([MOST]), i32([1])]),
    ("sub", "1xi32", "", [i32([-2]), i32([MOST - 1])], [i32([-2]), i32([MOST])]),
    ("abs", "1xi32", "", [i32([-MOST])], [i32([~MOST])]),
    ("intdiv", "1xi32", "", [i32([-MOST]), i32([-1])], [i32([~MOST]), i32([-1])]),
    ("logical_left_shift", "1xi8", "", [i8([3]), i8([7])], [i8([3]), i8([8])]),
    ("mul", "1xi32", "", [i32([MOST])] * 2 + [i8([0])], [i32([MOST])] * 2 + [i8([1])]),
    ("pow", "1xf32", "", [f32([0]), f32([2])], [f32([-1]), f32([2])]),
    ("cast", "1xi8", "", [f32([np.inf])], [f32([np.nan])]),
    ("reduce_sum", "1xi32", "axis = 0 : i32", [i32([MOST, 0])], [i32([MOST, 1])]),
    ("table", "1xi32", "", steps(32767), steps(32768)),
    ("scatter", "1x2x1xi8", "", rows(1, 0), rows(1, 1)),
    (
        "conv2d",
        "1x1x1x1xi32",
        CONVOLUTION.format("i32"),
        convolution(MOST - 1),
        convolution(MOST),
    ),
    *(
        ("rescale", "1xi32", RESCALE.format("SINGLE"), scaling(*good), scaling(*bad))
        for good, bad in [
            ((1, 0, 62), (1, 0, 63)),
            ((1, 0, 30), (1, -1, 30)),
            ((511, 1, 10), (512, 1, 10)),
        ]
    ),
]


@pytest.mark.parametrize("name, result, attributes, good, bad", LIMITS)
def test_check_names_the_layer_of_what_is_unpredictable(
    name, result, attributes, good, bad
):
    def run(operands, **options):
        return run_op(
            f"tosa.{name}", operands, f"tensor<{result}>", attributes, **options
        )

    assert_same(run(good, check=True), run(good))
    assert run(bad).shape == run(good).shape
    with pytest.raises(ir.Error, match=f"tosa.{name}.*layer 'it'"):
        run(bad, check=True)


def test_a_sum_wraps_unless_it_is_checked():
    assert run_op("tosa.add", [i32([MOST]), i32([1])], "tensor<1xi32>") == ~MOST


@pytest.mark.parametrize("index", [-1, 2])
def test_an_index_out_of_range_is_always_an_error(index):
    with pytest.raises(ir.Error, match=f"'it': the index {index} is not one of 2 rows"):
        run_op("tosa.gather", rows(index)[:2], "tensor<1x1x1xi8>")


@pytest.mark.parametrize(
    "mode, operands, expected",
    [
        ("SINGLE", (1, MOST, 32), 0),
        ("DOUBLE", (1, MOST, 32), 1),
        ("SINGLE", (-1, MOST, 32), 0),
        ("DOUBLE", (-1, MOST, 32), -1),
        ("SINGLE", (5, 1 << 30, 31), 3),
        ("INEXACT", (5, 1 << 30, 31), 2),
        ("INEXACT", ((1 << 25) + 1, 1 << 30, 30), 1 << 25),
    ],
)
def test_the_roundings_of_a_rescale(mode, operands, expected):
    attributes = RESCALE.format(mode)
    found = run_op("tosa.rescale", scaling(*operands), "tensor<1xi32>", attributes)
    assert found == expected


def test_a_bias_is_added_in_the_type_of_the_output():
    x, w, bias, zero = map(np.float16, ([[[[2048, 1]]]], [[[[1, 1]]]], [-2048], [0]))
    operands, attributes = [x, w, bias, zero, zero], CONVOLUTION.format("f32")
    assert run_op("tosa.conv2d", operands, "tensor<1x1x1x1xf16>", attributes) == 0


def test_quantized_types_run_as_their_storage():
    text = f"""
    !u = tensor<1x1x2x1x!quant.uniform<u8:f32, 0.5:128>>
    !x = tensor<1x1x2x1x!quant.uniform<i8:f32, 0.5>>
    !w = tensor<1x1x1x1x!quant.uniform<i8<-127:127>:f32:0, {{0.25}}>>
    !sum = tensor<1x1x2x1x!quant.uniform<i32:f32, 0.125>>
    !z = tensor<1xi8>
    func.func @main(%u: !u) -> tensor<1x1x2x1xi8> {{
      %z = tosa.const values(dense<0> : !z) : () -> !z
      %mid = tosa.const values(dense<128> : tensor<1xui8>) : () -> tensor<1xui8>
      %m = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
      %s = tosa.const values(dense<30> : !z) : () -> !z
      %b = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
      %w = tosa.const values(dense<3> : tensor<1x1x1x1xi8>) : () -> !w
      %x = "tosa.rescale"(%u, %m, %s, %mid, %z)
        {{{RESCALE.format("SINGLE").replace("input_unsigned = false", "input_unsigned = true")}}}
        : (!u, tensor<1xi32>, !z, tensor<1xui8>, !z) -> !x
      %0 = "tosa.conv2d"(%x, %w, %b, %z, %z) {{{CONVOLUTION.format("i32")}}}
        : (!x, !w, tensor<1xi32>, !z, !z) -> !sum
      %1 = "tosa.rescale"(%0, %m, %s, %b, %z) {{{RESCALE.format("SINGLE")}}}
        : (!sum, tensor<1xi32>, !z, tensor<1xi32>, !z) -> !x
      %2 = tosa.clamp %1 min_val(-7 : i8) max_val(127 : i8) : (!x) -> !x
      %3 = tosa.negate %2, %z, %z : (!x, !z, !z) -> !x
      %4 = quant.scast %3 : !x to tensor<1x1x2x1xi8>
      return %4 : tensor<1x1x2x1xi8>
    }}"""
    found = output(text, np.uint8([[[[125], [200]]]]), check=True)
    assert_same(found.ravel(), i8([7, -127]))


def test_a_resource_is_a_constant():
    text = """func.func @main() -> tensor<2xi16> {
      %0 = tosa.const values(dense_resource<w> : tensor<2xi16>) : () -> tensor<2xi16>
      return %0 : tensor<2xi16>
    }"""
    section = '{-# dialect_resources: {builtin: {w: "0x020000000100%s"}} #-}'
    assert_same(output(text + section % "FEFF"), i16([1, -2]))
    with pytest.raises(ir.Error, match="no data for the resource 'w'"):
        output(text)
    with pytest.raises(ir.Error, match="takes 4 bytes, not 3"):
        output(text + section % "FE")


def test_shapes_are_computed_from_an_input():
    text = """
    !s = !tosa.shape<2>
    !x = tensor<1x?x2x1xf32>
    func.func @main(%x: !x, %z: tensor<1xf32>) -> (!x, !x) {
      %h = tosa.dim %x axis(1) : (!x) -> !tosa.shape<1>
      %one = tosa.const_shape values(dense<1> : tensor<1xindex>) : () -> !tosa.shape<1>
      %k = tosa.concat_shape %h, %one : (!tosa.shape<1>, !tosa.shape<1>) -> !s
      %p = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
      %0 = tosa.max_pool2d_adaptive %x, %k, %k, %p : (!x, !s, !s, !tosa.shape<4>) -> !x
      %1 = tosa.avg_pool2d_adaptive %x, %z, %z, %k, %k, %p acc_type(f32)
        : (!x, tensor<1xf32>, tensor<1xf32>, !s, !s, !tosa.shape<4>) -> !x
      return %0, %1 : !x, !x
    }"""
    found = evaluate.run(text.encode(), np.arange(6.0).reshape(1, 3, 2, 1), [0.0])
    assert [each.ravel().tolist() for each in found.values()] == [[4, 5], [2, 3]]


def test_ops_that_tosa_has_beyond_spirv():
    a, zero = i8([[[1, 2], [4, 3]]]), i8([0])
    found = run_op("tosa.matmul_t", [a, a, zero, zero], "tensor<1x2x2xi32>")
    assert found.tolist() == [[[5, 10], [10, 25]]]
    found = run_op("tosa.argmin", [a], "tensor<1x2xi32>", "axis = 2 : i32")
    assert found.tolist() == [[0, 1]]
    found = run_op("tosa.row_gather", [a, i32([[0]]), i32([2])], "tensor<1x2x2xi8>")
    assert_same(found, a)


FUNCTIONS = """
!n = tensor<i32>
func.func @double(%x: !n) -> !n {
  %0 = tosa.add %x, %x : (!n, !n) -> !n
  return %0 : !n
}
func.func @double_up_to(%x: !n, %limit: !n) -> !n {
  %0 = tosa.while_loop (%a = %x) : (!n) -> !n {
    %1 = tosa.greater %limit, %a : (!n, !n) -> tensor<i1>
    tosa.yield %1 : tensor<i1>
  } do {
  ^bb0(%b: !n):
    %1 = func.call @double(%b) : (!n) -> !n
    tosa.yield %1 : !n
  }
  return %0 : !n
}
func.func @either(%c: tensor<i1>, %x: !n) -> !n {
  %outer = func.call @double(%x) : (!n) -> !n
  %0 = tosa.cond_if %c : tensor<i1> -> !n {
    tosa.yield %outer : !n
  } else {
    %1 = tosa.abs %x : (!n) -> !n
    tosa.yield %1 : !n
  }
  return %0 : !n
}
func.func @endless(%x: !n) -> !n {
  %0 = func.call @endless(%x) : (!n) -> !n
  return %0 : !n
}
func.func private @declared(!n) -> !n
func.func @outside(%x: !n) -> !n {
  %0 = func.call @declared(%x) : (!n) -> !n
  return %0 : !n
}
"""


@pytest.mark.parametrize(
    "function, inputs, expected",
    [
        ("double", [4], 8),
        ("double_up_to", [3, 100], 192),
        ("double_up_to", [3, 0], 3),
        ("either", [True, -3], -6),
        ("either", [False, -3], 3),
    ],
)
def test_calls_choices_and_loops(function, inputs, expected):
    assert output(FUNCTIONS, *inputs, function=function) == expected


@pytest.mark.parametrize(
    "function, message",
    [
        (None, "no function or graph @main to run; choose one of double, "),
        ("dooble", "did you mean 'double'"),
        ("endless", "calls nest more than"),
        ("outside", "only a region of one block can be run"),
    ],
)
def test_a_function_that_cannot_be_run(function, message):
    with pytest.raises(ir.Error, match=message):
        output(FUNCTIONS, 1, function=function)


def test_main_is_chosen_among_several():
    assert output(FUNCTIONS.replace("@either", "@main"), True, 2) == 4


def test_an_op_without_computes_is_named():
    names = 'operator_name = "a", domain_name = "b", implementation_attrs = ""'
    with pytest.raises(ir.Error, match="tosa.custom.*layer 'it': it cannot be run"):
        run_op("tosa.custom", [i8([1])], "tensor<1xi8>", names)


def masked():
    type = spirv.Tensor([2], ir.i8)
    return module_of(
        lambda x: tosa.BitwiseAnd(
            x, spirv.GraphConstant(graph_constant_id=0, result_type=type)
        ),
        type,
    )


def test_a_binary_needs_no_weights_if_it_holds_them():
    module = module_of(
        lambda x: tosa.Add(x, spirv.Constant.tensor([1, 2], ir.i32)),
        spirv.Tensor([2], ir.i32),
    )
    (found,) = evaluate.run(spv.serialize(module), [10, 20]).values()
    assert_same(found, i32([11, 22]))


def test_a_binary_takes_its_weights_from_the_caller():
    data = spv.serialize(masked())
    with pytest.raises(ir.Error, match="GraphConstant.*weights"):
        evaluate.run(data, [7, 7])
    module = spv.deserialize(data)
    (op,) = ops_of(module, spirv.GraphConstant)
    (found,) = evaluate.run(module, [7, 7], weights={op: [1, 12]}).values()
    assert_same(found, i8([1, 4]))
    with pytest.raises(ir.Error, match=r"a weight must be of shape \[2\]"):
        evaluate.run(module, [7, 7], weights={op: [1]})


def test_a_vgf_has_its_names_and_weights(needs_module):
    needs_module("vgfpy")
    data = vgf_of(masked(), [i8([1, 12])], (2,), (2,))
    model = vgf.load(data)
    for each in data, model:
        assert listed(evaluate.run(each, [7, 7])) == [("y", [1, 4])]
    (found,) = evaluate.run(model.graphs[0], [7, 7]).values()
    assert found.tolist() == [1, 4]


def test_memory_follows_the_live_tensors():
    x = np.zeros(1 << 21, i8)
    steps = (f"%{n + 1} = tosa.bitwise_not %{n} : (!t) -> !t\n" for n in range(100))
    module = ir.parse(f"""!t = tensor<{x.size}xi8>
        func.func @main(%0: !t) -> !t {{ {"".join(steps)} return %100 : !t }}""")
    tracemalloc.start()
    try:
        (found,) = evaluate.run(module, x).values()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert_same(found, x)
    assert peak < 4 * x.nbytes

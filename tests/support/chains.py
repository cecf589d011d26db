"""Short spellings for chains of `tosa` ops, and for their types and attributes."""

import numpy as np
from support.exports import Export

F, I, B, L = (f"1x2x4x4x{each}" for each in ("f32", "i32", "i8", "i1"))  # noqa: E741
IGNORE = "nan_mode = #tosa.nan_mode<IGNORE>"
RAMP = np.arange(32).reshape(1, 2, 4, 4)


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

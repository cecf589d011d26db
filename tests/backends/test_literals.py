"""Builders that take numbers for operands, and have defaults of their own."""

import pytest

from opgen import ir
from opgen.dialects import spirv, tosa

SPEC = """
opgen: 1
dialect: toy
ops:
  constant:
    traits: [pure, constant]
    attributes: {value: "Typed[T]"}
    results: {result: T}
  shift:
    attributes: {width: I32, wraps: Bool}
    operands: {input: T, amount: T}
    results: {output: T}
    where: [width <= 32]
    literals: {amount: type(input)}
    defaults: {amount: 1, wraps: "true", width: width(input)}
"""


def built_in(*types):
    block = ir.Block(types)
    return block, ir.InsertionPoint(block)


def test_a_number_becomes_a_constant_in_front_of_the_op(make_dialect):
    toy = make_dialect(SPEC)
    block, point = built_in(ir.i16)
    with point:
        op = toy.Shift(block.arguments[0])
    constant, last = block.operations
    assert (constant.value, last) == (ir.IntegerAttr(1, ir.i16), op)
    assert (op.amount, op.width, op.wraps) == (constant.result, 16, True)


@pytest.mark.parametrize(
    ("type", "amount", "message"),
    [
        (ir.i8, 200, "toy.shift: amount: 200 is not from -128 to 127"),
        (ir.i8, "1", "amount: expected a value, a number or an array"),
        (ir.i64, 1, "width <= 32"),
    ],
)
def test_a_refused_op_leaves_no_constant(make_dialect, type, amount, message):
    toy = make_dialect(SPEC)
    block, point = built_in(type)
    with point, pytest.raises(ir.Error, match=message):
        toy.Shift(block.arguments[0], amount)
    assert block.operations == []


@pytest.mark.parametrize(
    ("ops", "container"), [(spirv.tosa, spirv.Tensor), (tosa, ir.TensorType)]
)
def test_a_layer_needs_only_what_is_particular_to_it(ops, container):
    (x,) = ir.Block([container([1, 4, 4, 2], ir.i8)]).arguments
    conv = ops.Conv2D(x, [[[[1, 2]]], [[[3, 4]]], [[[5, 6]]]], [7, 8, 9], input_zp=-3)
    assert conv.output.type is container([1, 4, 4, 3], ir.i32)
    assert conv.weight.type is container([3, 1, 1, 2], ir.i8)
    assert (conv.dilation, conv.pad) == ((1, 1), (0, 0, 0, 0))
    scales = ops.Rescale.multiplier_and_shift([0.5, 0.25, 0.1])
    chosen = {"element_type": ir.i8}
    small = ops.Rescale(conv, *scales, output_zp=-7, **chosen)
    assert small.per_channel and small.scale32
    ops.Rescale(small, 1 << 30, 30, output_zp=200, output_unsigned=True, **chosen)
    for element in ir.i16, ir.i32:
        wide = ops.Rescale(small, 1 << 30, 30, element_type=element)
        assert wide.output.type.element is wide.output_zp.type.element is element
    assert ops.Reshape(small, [1, 48]).output.type is container([1, 48], ir.i8)


@pytest.mark.parametrize("scale32", [True, False])
@pytest.mark.parametrize("scale", [1.0, 0.1, 1 - 2**-40, 3e-7, 1234.5])
def test_a_scale_keeps_all_the_bits_that_fit(scale, scale32):
    (multiplier,), (shift,) = tosa.Rescale.multiplier_and_shift(scale, scale32)
    bits = 31 if scale32 else 15
    assert multiplier.bit_length() == bits and 2 <= shift <= 62
    assert multiplier / 2**shift == pytest.approx(scale, rel=2 ** (1 - bits))


@pytest.mark.parametrize("scale", [-1.0, float("nan"), 2.0**29, "big"])
def test_a_scale_out_of_range_is_refused(scale):
    with pytest.raises(ir.Error, match="a scale must be"):
        tosa.Rescale.multiplier_and_shift(scale)

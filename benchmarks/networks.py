"""Seeded MLIR text for the text benchmark, made with opgen's own builders."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable

from opgen import ir
from opgen.dialects import arith, func, spirv
from opgen.dialects.spirv import tosa

_WIDTHS = (8, 16, 24, 32, 48, 64)
_SIDES = (56, 28, 14, 7)
_FUNCTION_LENGTH = 200


def _requantized(x: ir.Operation, multiplier: int, shift: int) -> ir.Operation:
    constant = spirv.Constant.tensor
    return tosa.Rescale(
        x,
        constant(multiplier, ir.i32),
        constant(shift, ir.i8),
        constant(0, ir.i32),
        constant(-128, ir.i8),
        scale32=True,
        rounding_mode="DoubleRound",
        per_channel=False,
        input_unsigned=False,
        output_unsigned=False,
        element_type=ir.i8,
    )


def _convolved(x: ir.Value, weights: ir.Operation, bias: int) -> ir.Operation:
    type = weights.results[0].type
    assert isinstance(type, spirv.Tensor) and type.shape is not None
    width, kernel = (size or 1 for size in type.shape[:2])
    zero = spirv.Constant.tensor(0, ir.i8)
    biases = spirv.Constant.tensor(bias, ir.i32, [width])
    return tosa.Conv2D(
        x, weights, biases, zero, zero,
        pad=[kernel // 2] * 4, stride=[1, 1], dilation=[1, 1], acc_type="INT32", local_bound=False,
    )  # fmt: skip


def network(ops: int, all_different: bool = False) -> str:
    """A quantized network of about this many ops, in towers of a few layers each.

    With `all_different`, hardly any two layers share a shape or a constant.
    """
    rng = random.Random(1)
    graph = spirv.Graph.with_inputs(
        "network", *(spirv.Tensor([1, n, n, 3], ir.i8) for n in _SIDES)
    )
    x: ir.Value = graph.body.arguments[0]
    channels = 3
    with ir.InsertionPoint(graph.body):
        for layer in range(max(ops // 10, 1)):
            if not layer % 8:
                x, channels = rng.choice(graph.body.arguments), 3
            width = rng.randrange(1, 4096) if all_different else rng.choice(_WIDTHS)
            spread = 1 << 20 if all_different else 32
            kernel = rng.choice((1, 3, 5))
            weights = spirv.Constant.tensor(1, ir.i8, [width, kernel, kernel, channels])
            sums = _convolved(x, weights, rng.randrange(spread))
            scaled = _requantized(
                sums, (1 << 30) + rng.randrange(spread), rng.randrange(32, 40)
            )
            top = rng.choice((63, 127))
            x, channels = (
                tosa.Clamp(scaled, min_val=0, max_val=top, nan_mode="Propagate").output,
                width,
            )
    graph.set_outputs(x)
    return ir.to_text(graph)


def deployed(layers: int) -> str:
    """A network as a converter leaves it: weights are graph constants, and widths grow.

    Each layer has its own shapes, zero point and scales for each channel.
    """
    rng, ids = random.Random(layers), itertools.count()
    graph = spirv.Graph.with_inputs("network", spirv.Tensor([1, 96, 96, 3], ir.i8))
    x: ir.Value = graph.body.arguments[0]

    def stored(element: ir.Type, *shape: int) -> ir.Operation:
        type = spirv.Tensor(shape, element)
        return spirv.GraphConstant(graph_constant_id=next(ids), result_type=type)

    with ir.InsertionPoint(graph.body):
        zero, wide_zero = (spirv.Constant.tensor(0, e) for e in (ir.i8, ir.i32))
        zero_point, channels, side = zero, 3, 96
        for layer in range(layers):
            width, kernel = 8 * rng.randint(1, layer + 2), rng.choice((1, 3))
            stride = 2 if side % 2 == 0 and rng.random() < 0.1 else 1
            kernel = 2 if stride == 2 else kernel
            sums = tosa.Conv2D(
                x,
                stored(ir.i8, width, kernel, kernel, channels),
                stored(ir.i32, width),
                zero_point,
                zero,
                pad=[(kernel - 1) // 2] * 4,
                stride=[stride] * 2,
                dilation=[1, 1],
                acc_type="INT32",
                local_bound=False,
            )
            low = rng.randrange(-128, 0)
            zero_point = spirv.Constant.tensor(low, ir.i8)
            scaled = tosa.Rescale(
                sums,
                stored(ir.i32, width),
                stored(ir.i8, width),
                wide_zero,
                zero_point,
                scale32=True,
                rounding_mode="DoubleRound",
                per_channel=True,
                input_unsigned=False,
                output_unsigned=False,
                element_type=ir.i8,
            )
            x = tosa.Clamp(
                scaled, min_val=low, max_val=127, nan_mode="Propagate"
            ).output
            channels, side = width, side // stride
    graph.set_outputs(x)
    return ir.to_text(graph)


def weights(mebibytes: int) -> str:
    """A network with this much random i8 data, half a MiB to a layer."""
    rng, type = random.Random(1), spirv.Tensor([512, 1, 1, 1024], ir.i8)
    graph = spirv.Graph.with_inputs("weights", spirv.Tensor([1, 4, 4, 1024], ir.i8))
    with ir.InsertionPoint(graph.body):
        data = (
            ir.DenseElementsAttr.from_bytes(rng.randbytes(1 << 19), type)
            for _ in range(2 * mebibytes)
        )
        sums = [
            _convolved(graph.body.arguments[0], spirv.Constant(value=each), 0)
            for each in data
        ]
    graph.set_outputs(sums[-1])
    return ir.to_text(graph)


def _function(name: str, ops: int, rng: random.Random) -> str:
    integer, real = rng.choice((ir.i16, ir.i32, ir.i64)), rng.choice((ir.f32, ir.f64))
    function = func.Func(
        sym_name=name, function_type=ir.FunctionType([integer, real, ir.i1], [integer])
    )
    ints, reals, flags = (
        [argument] for argument in list[ir.Value](function.body.arguments)
    )

    def near(values: list[ir.Value]) -> ir.Value:
        return rng.choice(values[-6:])

    steps: list[tuple[list[ir.Value], Callable[[], ir.Operation]]] = [
        (ints, lambda: arith.Constant(value=rng.randrange(256), result_type=integer)),
        (reals, lambda: arith.Constant(value=rng.randrange(256) / 8, result_type=real)),
        (ints, lambda: arith.AddI(near(ints), near(ints))),
        (ints, lambda: arith.MulI(near(ints), near(ints))),
        (ints, lambda: arith.XOrI(near(ints), near(ints))),
        (reals, lambda: arith.AddF(near(reals), near(reals))),
        (reals, lambda: arith.MulF(near(reals), near(reals))),
        (reals, lambda: arith.SIToFP(near(ints), result_type=real)),
        (flags, lambda: arith.CmpI(near(ints), near(ints), predicate="slt")),
        (ints, lambda: arith.Select(near(flags), near(ints), near(ints))),
    ]
    with ir.InsertionPoint(function.body):
        for values, build in rng.choices(steps, k=ops):
            values.append(build().results[0])
        func.Return([ints[-1]])
    return ir.to_text(function)


def arithmetic(ops: int) -> str:
    """Functions of scalar arithmetic, this many ops in all."""
    rng, starts = random.Random(1), range(0, ops, _FUNCTION_LENGTH)
    return "".join(
        _function(f"f{at}", min(ops - at, _FUNCTION_LENGTH), rng) for at in starts
    )

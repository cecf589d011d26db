"""A network of MobileNetV2's shape in int8, with random weights, as generic `tosa` text."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

INPUT_SHAPE = (1, 224, 224, 3)

# Expansion, channels, blocks, and the stride of the first block.
_STAGES = [
    (1, 16, 1, 1),
    (6, 24, 2, 2),
    (6, 32, 3, 2),
    (6, 64, 4, 2),
    (6, 96, 3, 1),
    (6, 160, 3, 2),
    (6, 320, 1, 1),
]
_ZERO_POINT = -20


class _Tensor(NamedTuple):
    name: str
    shape: Sequence[int]
    bits: int

    @property
    def type(self) -> str:
        return f"tensor<{'x'.join(map(str, self.shape))}xi{self.bits}>"


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._random = np.random.default_rng(0)
        self._zero_point = self.constant([_ZERO_POINT], 8)
        self._zeros = {bits: self.constant([0], bits) for bits in (8, 32)}

    def op(
        self,
        name: str,
        operands: Sequence[_Tensor],
        shape: Sequence[int],
        bits: int,
        attributes: str = "",
    ) -> _Tensor:
        result = _Tensor(f"%{len(self.lines)}", shape, bits)
        self.lines.append(
            f'{result.name} = "tosa.{name}"({", ".join(x.name for x in operands)}) '
            + (f"<{{{attributes}}}> " if attributes else "")
            + f": ({', '.join(x.type for x in operands)}) -> {result.type}"
        )
        return result

    def constant(self, values: ArrayLike, bits: int) -> _Tensor:
        array = np.asarray(values).astype(f"<i{bits // 8}")
        type = _Tensor("", array.shape, bits).type
        dense = f'values = dense<"0x{array.tobytes().hex()}"> : {type}'
        return self.op("const", [], array.shape, bits, dense)

    def rescale(self, x: _Tensor, scale: ArrayLike, bits: int) -> _Tensor:
        fraction, power = np.frexp(np.atleast_1d(scale))
        operands = [self.constant(fraction * 2**31, 32), self.constant(31 - power, 8)]
        for each in x.bits, bits:
            operands.append(self._zero_point if each == 8 else self._zeros[32])
        attributes = (
            f"per_channel = {str(len(power) > 1).lower()}, scale32 = true, "
            "input_unsigned = false, output_unsigned = false, "
            "rounding_mode = #tosa.rounding_mode<DOUBLE_ROUND>"
        )
        return self.op("rescale", [x, *operands], x.shape, bits, attributes)

    def convolve(
        self, x: _Tensor, channels: int | None, size: int = 1, stride: int = 1
    ) -> _Tensor:
        """Without `channels`, it is depthwise."""
        name, shape = "depthwise_conv2d", (size, size, x.shape[3], 1)
        if channels:
            name, shape = "conv2d", (channels, size, size, x.shape[3])
        count, side = channels or x.shape[3], x.shape[1] // stride
        weight = self.constant(self._random.integers(-127, 128, shape), 8)
        bias = self.constant(self._random.integers(-2000, 2000, count), 32)
        before, after = size // 2 - (stride - 1), size // 2
        sums = self.op(
            name,
            [x, weight, bias, self._zero_point, self._zeros[8]],
            (1, side, side, count),
            32,
            f"pad = array<i64: {before}, {after}, {before}, {after}>, acc_type = i32, "
            f"stride = array<i64: {stride}, {stride}>, dilation = array<i64: 1, 1>",
        )
        # This keeps the spread of the activations about the same from layer to layer.
        spread = 60 * (prod(shape) / count) ** 0.5
        return self.rescale(sums, self._random.uniform(0.7, 1.3, count) / spread, 8)

    def relu(self, x: _Tensor) -> _Tensor:
        limits = f"min_val = {_ZERO_POINT} : i8, max_val = 100 : i8"
        return self.op("clamp", [x], x.shape, 8, limits)

    def block(self, x: _Tensor, expansion: int, channels: int, stride: int) -> _Tensor:
        y = self.relu(self.convolve(x, expansion * x.shape[3])) if expansion > 1 else x
        y = self.convolve(self.relu(self.convolve(y, None, 3, stride)), channels)
        if y.shape != x.shape:
            return y
        wide = [self.rescale(each, 2.0**19, 32) for each in (x, y)]
        return self.rescale(self.op("add", wide, x.shape, 32), 0.7 / 2**19, 8)


def network() -> str:
    w, given = _Writer(), _Tensor("%image", INPUT_SHAPE, 8)
    x = w.relu(w.convolve(given, 32, 3, 2))
    for expansion, channels, blocks, stride in _STAGES:
        for index in range(blocks):
            x = w.block(x, expansion, channels, 1 if index else stride)
    x = w.rescale(w.relu(w.convolve(x, 1280)), 1.0, 32)
    x = w.op("reduce_sum", [x], (1, 1, 7, 1280), 32, "axis = 1 : i32")
    x = w.op("reduce_sum", [x], (1, 1, 1, 1280), 32, "axis = 2 : i32")
    x = w.convolve(w.rescale(x, 1 / 49, 8), 1000)
    head = f"func.func @main({given.name}: {given.type}) -> {x.type} {{"
    return "\n".join([head, *w.lines, f"return {x.name} : {x.type}", "}\n"])

"""Sums of products: convolutions and matrix products, by BLAS where that is exact."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from opgen import ir

from ..storage import Array, extremes, stored
from .accumulators import in_order, is_narrow
from .windows import padded, windows

# The windows that are copied out at a time hold about this many elements.
_MOST_COPIED = 1 << 20
# Each holds every integer up to its limit.
_EXACT: list[tuple[int, Any]] = [(1 << 24, np.float32), (1 << 53, np.float64)]


def _largest(integers: Array, zero: Array) -> int:
    return max(abs(each - int(zero.item())) for each in extremes(integers))


def _factors(
    input: Array,
    input_zp: Array,
    weight: Array,
    weight_zp: Array,
    summed: tuple[int, ...],
) -> tuple[Array, Array]:
    """Return both without their zero points, in a dtype that holds every partial sum.

    `summed` are the axes of `weight` along which one result is added up.
    """
    if input.dtype.kind == "f":
        dtype = np.result_type(input, weight, np.float32)
        return input.astype(dtype, copy=False), weight.astype(dtype, copy=False)
    largest = _largest(input, input_zp)
    most = largest * _largest(weight, weight_zp) * prod(weight.shape[i] for i in summed)
    if most > _EXACT[0][0] and weight.itemsize == 1:
        sizes = np.abs(weight.astype(np.int16) - weight_zp.item())
        most = largest * int(sizes.sum(summed, np.int64).max())
    exact = next((dtype for limit, dtype in _EXACT if most <= limit), np.int64)
    return _centred(input, input_zp, exact), _centred(weight, weight_zp, exact)


def _centred(integers: Array, zero: Array, dtype: Any) -> Array:
    found = integers.astype(dtype)
    if zero.item():
        found -= zero.item()
    return found


def _terms(x: Array, w: Array) -> Iterator[Array]:
    """Yield what `x @ w` is the sum of."""
    return (x[..., k, None] * w[..., k, None, :] for k in range(x.shape[-1]))


def _finished(sums: Array, bias: Array, output: ir.Type) -> Array:
    if bias.dtype.kind == "f":
        # The bias is added in the output's type.
        found: Array = stored(sums, output) + bias
        return found
    is_small = sums.dtype == np.float32 and _largest(bias, np.array(0)) < 1 << 30
    found = sums.astype(np.int32 if is_small else np.int64)
    found += bias
    return found


def convolve(
    input: Array,
    weight: Array,
    bias: Array,
    input_zp: Array,
    weight_zp: Array,
    pad: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
    accumulator: ir.Type,
    output: ir.Type,
) -> Array:
    """`weight` is by output channel, place in the kernel, and input channel."""
    x, w = _factors(input, input_zp, weight, weight_zp, tuple(range(1, weight.ndim)))
    view = windows(padded(x, pad), w.shape[1:-1], stride, dilation)
    matrix = w.reshape(len(w), -1).T
    sums = np.empty((*view.shape[: x.ndim - 1], len(w)), x.dtype)
    step = max(_MOST_COPIED // max(prod(view.shape[2:]), 1), 1)
    for image, result in zip(view, sums, strict=True):
        for row in range(0, len(image), step):
            rows = image[row : row + step].reshape(-1, len(matrix))
            part = result[row : row + step].reshape(-1, len(w))
            if is_narrow(accumulator):
                part[:] = in_order(_terms(rows, matrix), accumulator)
            else:
                np.matmul(rows, matrix, out=part)
    return _finished(sums, bias, output)


def convolve_depthwise(
    input: Array,
    weight: Array,
    bias: Array,
    input_zp: Array,
    weight_zp: Array,
    pad: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
    accumulator: ir.Type,
    output: ir.Type,
) -> Array:
    """`weight` is by row, column, input channel, and output for that channel."""
    x, w = _factors(input, input_zp, weight, weight_zp, (0, 1))
    view = windows(padded(x, pad), w.shape[:2], stride, dilation)
    if is_narrow(accumulator):
        terms = (view[..., *at, :, None] * w[at] for at in np.ndindex(w.shape[:2]))
        sums = in_order(terms, accumulator).reshape(*view.shape[:3], -1)
    elif w.shape[3] == 1:
        sums = np.einsum("nhwyxc,yxc->nhwc", view, w[..., 0])
    else:
        sums = np.einsum("nhwyxc,yxcm->nhwcm", view, w).reshape(*view.shape[:3], -1)
    return _finished(sums, bias, output)


def convolve_transposed(
    input: Array,
    weight: Array,
    bias: Array,
    input_zp: Array,
    weight_zp: Array,
    pad: Sequence[int],
    stride: Sequence[int],
    accumulator: ir.Type,
    output: ir.Type,
) -> Array:
    """A `pad` below zero cuts rows or columns off the output."""
    x, w = _factors(input, input_zp, weight, weight_zp, (1, 2, 3))
    height, width = ((n - 1) * s + 1 for n, s in zip(x.shape[1:3], stride, strict=True))
    whole = len(x), height + w.shape[1] - 1, width + w.shape[2] - 1, len(w)
    sums = np.zeros(whole, x.dtype)
    for row, column in np.ndindex(w.shape[1:3]):
        rows = slice(row, row + height, stride[0])
        part = sums[:, rows, column : column + width : stride[1]]
        if is_narrow(accumulator):
            part[:] = in_order(_terms(x, w[:, row, column].T), accumulator, part)
        else:
            part += x @ w[:, row, column].T
    sums = padded(sums, [max(each, 0) for each in pad])
    top, bottom, left, right = (max(-each, 0) for each in pad)
    kept = sums[:, top : sums.shape[1] - bottom, left : sums.shape[2] - right]
    return _finished(kept, bias, output)


def matmul(a: Array, b: Array, a_zp: Array, b_zp: Array, accumulator: ir.Type) -> Array:
    x, w = _factors(a, a_zp, b, b_zp, (b.ndim - 2,))
    if is_narrow(accumulator):
        # Unlike a convolution in the reference model, this rounds no product.
        total = np.zeros((), x.dtype)
        for term in _terms(x, w):
            total = stored(total + term, accumulator)
        return total
    found: Array = x @ w
    return found if a.dtype.kind == "f" else found.astype(np.int64)


def matmul_transposed(
    a: Array, b: Array, a_zp: Array, b_zp: Array, accumulator: ir.Type
) -> Array:
    return matmul(a, b.swapaxes(-1, -2), a_zp, b_zp, accumulator)

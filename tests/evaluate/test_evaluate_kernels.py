"""The kernels against plain loops over Python's numbers."""

import itertools

import numpy as np
import pytest
from graphs import assert_same

from opgen import ir
from opgen.evaluate import kernels

ZERO = np.zeros(1, np.int8)


@pytest.fixture
def draw():
    rng = np.random.default_rng(0)

    def array(dtype, *shape):
        if np.dtype(dtype).kind == "f":
            return rng.uniform(-4, 4, shape).astype(dtype)
        return rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype)

    return array


def taps(place, image, kernel, pad, stride, dilation):
    """Yield each place in the kernel that lies over the image, and the pixel under it."""
    for tap in np.ndindex(*kernel):
        parts = zip(place, stride, pad[::2], tap, dilation, strict=True)
        pixel = tuple(
            at * step - before + k * gap for at, step, before, k, gap in parts
        )
        if all(0 <= at < n for at, n in zip(pixel, image.shape[1:], strict=False)):
            yield tap, pixel


class Sums:
    """Operands of one kind, and how their products add up."""

    def __init__(self, draw, dtype):
        self.draw, self.dtype = draw, dtype
        self.is_half = dtype == "f2"
        self.weights = "f2" if self.is_half else "i1"
        self.type = ir.f16 if self.is_half else ir.i64
        zeros = np.zeros((2, 1), "f2") if self.is_half else draw("i1", 2, 1)
        self.zero_points = tuple(zeros)

    def operands(self, image, weight, channels):
        bias = self.draw("f2" if self.is_half else "i4", channels)
        return self.draw(self.dtype, *image), self.draw(self.weights, *weight), bias

    def of(self, pairs, bias=0):
        if self.is_half:
            return sum((x * w for x, w in pairs), np.float16(0)) + bias
        a, b = (zero.item() for zero in self.zero_points)
        return sum((int(x) - a) * (int(w) - b) for x, w in pairs) + int(bias)


@pytest.fixture(params=["i1", "i2", "f2"])
def sums(request, draw):
    return Sums(draw, request.param)


@pytest.mark.parametrize(
    "image, kernel, window, size",
    [
        ((7, 6), (3, 2), ((1, 1, 0, 1), (2, 1), (2, 3)), (3, 4)),
        ((3, 4), (1, 1), ((0, 0, 0, 0), (1, 1), (1, 1)), (3, 4)),
        ((3, 5, 2), (2, 2, 1), ((1, 0, 0, 1, 1, 0), (1, 2, 1), (2, 1, 2)), (2, 3, 3)),
    ],
)
def test_convolve(sums, image, kernel, window, size):
    x, w, bias = sums.operands((2, *image, 3), (4, *kernel, 3), 4)
    types = sums.type, sums.type
    found = kernels.convolve(x, w, bias, *sums.zero_points, *window, *types)
    assert found.shape == (2, *size, 4)
    for n, *place, out in np.ndindex(found.shape):
        pairs = [
            (x[n, *pixel, c], w[out, *tap, c])
            for tap, pixel in taps(place, x, kernel, *window)
            for c in range(3)
        ]
        assert found[n, *place, out] == sums.of(pairs, bias[out])


@pytest.mark.parametrize("each", [1, 2])
def test_convolve_depthwise(sums, each):
    x, w, bias = sums.operands((2, 7, 6, 3), (3, 2, 3, each), 3 * each)
    window, types = ((1, 1, 0, 1), (2, 1), (2, 3)), (sums.type, sums.type)
    found = kernels.convolve_depthwise(x, w, bias, *sums.zero_points, *window, *types)
    assert found.shape == (2, 3, 4, 3 * each)
    for n, *place, out in np.ndindex(found.shape):
        pairs = [
            (x[n, *pixel, out // each], w[*tap, *divmod(out, each)])
            for tap, pixel in taps(place, x, (3, 2), *window)
        ]
        assert found[n, *place, out] == sums.of(pairs, bias[out])


def test_convolve_transposed(sums):
    x, w, bias = sums.operands((2, 4, 3, 2), (2, 3, 4, 2), 2)
    window, types = ((-2, 1, 2, -1), (2, 3)), (sums.type, sums.type)
    found = kernels.convolve_transposed(x, w, bias, *sums.zero_points, *window, *types)
    assert found.shape == (2, 8, 11, 2)
    for n, row, column, out in np.ndindex(found.shape):
        pairs = [
            (x[n, i, j, c], w[out, row + 2 - 2 * i, column - 2 - 3 * j, c])
            for i, j, c in itertools.product((3, 2, 1, 0), (2, 1, 0), (0, 1))
            if 0 <= row + 2 - 2 * i < 3 and 0 <= column - 2 - 3 * j < 4
        ]
        assert found[n, row, column, out] == sums.of(pairs, bias[out])


def test_matmul(sums):
    a, b, _ = sums.operands((2, 3, 50), (2, 50, 4), 1)
    found = kernels.matmul(a, b, *sums.zero_points, sums.type)
    for n, i, j in np.ndindex(2, 3, 4):
        pairs = list(zip(a[n, i], b[n, :, j], strict=True))
        total = np.float16(0) if sums.is_half else sums.of(pairs)
        for x, w in pairs if sums.is_half else ():
            total = np.float16(total + np.float32(x) * w)
        assert found[n, i, j] == total
    flipped = b.swapaxes(1, 2)
    assert_same(
        kernels.matmul_transposed(a, flipped, *sums.zero_points, sums.type), found
    )


@pytest.mark.parametrize(
    "dtype, value, count",
    [("i1", 127, 1039), ("i1", 127, 1041), ("i2", 32767, 5), ("i4", 94906267, 3)],
)
def test_sums_stay_exact_past_the_integers_of_a_float(dtype, value, count):
    x = np.full((1, 1, count, 1), value, dtype)
    expected = count * value * value
    window = (0, 0, 0, 0), (1, 1), (1, 1), ir.i64, ir.i64
    assert kernels.convolve(x, x, ZERO, ZERO, ZERO, *window).item() == expected
    column = x.reshape(1, count, 1, 1)
    found = kernels.convolve_depthwise(x, column, ZERO, ZERO, ZERO, *window)
    assert found.item() == expected
    assert kernels.matmul(x[..., 0], x[0], ZERO, ZERO, ir.i64).item() == expected


def test_a_large_image_is_convolved_in_bands(draw):
    x, w = draw("i1", 1, 130, 130, 8), draw("i1", 1, 3, 3, 8)
    window = (0, 0, 0, 0), (1, 1), (1, 1), ir.i32, ir.i32
    expected = sum(
        x[:, i : i + 128, j : j + 128].astype(int) @ w[:, i, j].T
        for i, j in np.ndindex(3, 3)
    )
    assert (kernels.convolve(x, w, ZERO, ZERO, ZERO, *window) == expected).all()


@pytest.mark.parametrize("accumulator, total", [(ir.f16, 2048), (ir.f32, 3000)])
def test_floats_add_up_in_the_accumulator(accumulator, total):
    ones = np.ones((1, 1, 3000, 1), np.float16)
    zero = np.zeros(1, np.float16)
    assert kernels.matmul(ones[..., 0], ones[0], zero, zero, accumulator) == total
    assert kernels.reduce(ones, 2, "sum", accumulator) == total
    window = (1, 3000), (1, 1), (0, 0, 0, 0)
    assert kernels.average_pool(ones, zero, zero, *window, accumulator) == total / 3000


def test_pools_leave_out_the_padding(draw):
    x, kernel, stride, pad = draw("i1", 2, 7, 6, 3), (3, 2), (2, 1), (1, 1, 0, 1)
    largest = kernels.max_pool(x, kernel, stride, pad, False)
    zero_points = np.int8([5]), np.int8([-90])
    means = kernels.average_pool(x, *zero_points, kernel, stride, pad, ir.i32)
    assert largest.shape == means.shape == (2, 4, 6, 3)
    for n, *place, c in np.ndindex(means.shape):
        under = taps(place, x, kernel, pad, stride, (1, 1))
        window = [int(x[n, *pixel, c]) for _, pixel in under]
        assert largest[n, *place, c] == max(window)
        mean = (sum(window) - 5 * len(window)) / len(window)
        away = int(mean + np.copysign(0.5, mean))
        assert means[n, *place, c] == max(away - 90, -128)


@pytest.mark.parametrize(
    "ignores_nan, largest, argmax, argmin",
    [
        (False, [np.nan, np.nan, 2], [1, 0, 0], [1, 0, 2]),
        (True, [3, np.nan, 2], [2, 0, 0], [0, 0, 2]),
    ],
)
def test_nan_modes(ignores_nan, largest, argmax, argmin):
    x = np.float32([[1, np.nan, 3], [np.nan] * 3, [2, 2, -np.inf]])
    reduced = kernels.reduce_extreme(x, 1, "max", ignores_nan)
    assert_same(reduced.ravel(), np.float32(largest))
    window = (1, 3), (1, 1), (0, 0, 0, 0)
    pooled = kernels.max_pool(x[None, ..., None], *window, ignores_nan)
    assert_same(pooled.ravel(), np.float32(largest))
    assert kernels.argmax(x, 1, ignores_nan).tolist() == argmax
    assert kernels.argmin(x, 1, ignores_nan).tolist() == argmin


def test_argmin_finds_the_least_integer():
    assert kernels.argmin(np.int8([0, 127, -128, -128]), 0, False) == 2


def test_tables(draw):
    x, table = draw("i1", 50), draw("i1", 256)
    assert kernels.look_up(x, table).tolist() == [table[int(n) + 128] for n in x]
    x, table = np.int16([-32768, 32767, *draw("i2", 50)]), draw("i2", 513)
    for n, found in zip(x.tolist(), kernels.look_up(x, table), strict=True):
        index, part = divmod(n + 32768, 128)
        assert found == int(table[index]) * (128 - part) + int(table[index + 1]) * part


def test_resize(draw):
    x = draw("i1", 1, 5, 4, 2)
    operands = np.array([4, 2, 6, 2]), np.array([-1, -2]), np.array([1, 2])
    blended, nearest = (kernels.resize(x, *operands, mode) for mode in (True, False))
    assert blended.shape == nearest.shape == (1, 10, 12, 2)
    for row, column, c in np.ndindex(10, 12, 2):
        (i, down), (j, across) = divmod(2 * row - 1, 4), divmod(2 * column - 2, 6)
        corners = [
            (int(x[0, min(max(a, 0), 4), min(max(b, 0), 3), c]), p * q)
            for a, p in ((i, 4 - down), (i + 1, down))
            for b, q in ((j, 6 - across), (j + 1, across))
        ]
        assert blended[0, row, column, c] == sum(n * share for n, share in corners)
        assert nearest[0, row, column, c] == corners[down // 2 * 2 + across // 3][0]
    floats = kernels.resize(x.astype("f4"), *operands, True)
    np.testing.assert_allclose(floats, blended / 24, atol=1e-9)


@pytest.mark.parametrize("is_inverse", [False, True])
def test_fourier_transforms(draw, is_inverse):
    real, imaginary = draw("f4", 2, 1, 2, 4)
    turn = 2j * np.pi * (1 if is_inverse else -1)
    expected = np.zeros((1, 2, 4), complex)
    for (u, v), (i, j) in itertools.product(np.ndindex(2, 4), repeat=2):
        sample = complex(real[0, i, j], imaginary[0, i, j])
        expected[0, u, v] += sample * np.exp(turn * (u * i / 2 + v * j / 4))
    found = kernels.fft(real, imaginary, is_inverse)
    np.testing.assert_allclose(found, [expected.real, expected.imag], atol=1e-5)
    whole = np.array(kernels.fft(real, 0 * real, False))
    np.testing.assert_allclose(kernels.real_fft(real), whole[..., :3], atol=1e-5)


def test_rows_are_gathered_and_scattered_in_each_batch():
    values, indices = np.arange(8).reshape(2, 4, 1), np.array([[2, 0], [1, 2]])
    assert kernels.gather(values, indices).ravel().tolist() == [2, 0, 5, 6]
    runs = kernels.gather_runs(values, indices, np.array([2]))
    assert runs.ravel().tolist() == [2, 3, 0, 1, 5, 6, 6, 7]
    found = kernels.scatter(values, indices, -np.arange(1, 5).reshape(2, 2, 1))
    assert found.ravel().tolist() == [-2, 1, -1, 3, 4, -3, -4, 7]
    assert values.ravel().tolist() == list(range(8))


def test_padding_and_slicing():
    x = np.int8([[1, 2]])
    padded = kernels.pad(x, np.array([1, 0, 0, 1]), np.int8([9]))
    assert_same(padded, np.int8([[9, 9, 9], [1, 2, 9]]))
    assert_same(kernels.slice_of(padded, np.array([1, 0]), np.array([-1, 2])), x)
    with pytest.raises(ir.Error, match="3 elements from 1 on do not lie within 3"):
        kernels.slice_of(padded, np.array([0, 1]), np.array([1, 3]))

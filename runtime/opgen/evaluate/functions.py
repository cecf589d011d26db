"""The `m` of generated formulas, for whole arrays. See `ods.Math`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from opgen import ir
from opgen.ir.exact.encoding import (
    DOUBLE,
    Integral,
    encode,
    from_double,
    reads_signed,
)
from opgen.ir.exact.functions import Exact
from opgen.ir.exact.undefined import UNDEFINED
from opgen.ir.support import limits
from opgen.ir.support.floats import NEAREST
from opgen.ir.support.unknown import UNKNOWN

from . import storage
from .numbers import (
    Numbers,
    as_numbers,
    corners,
    dtype_for,
    either_undefined,
    on_doubles,
    on_integers,
    undefined_value,
)
from .storage import ROUNDINGS, Array, held_as

_EXACT = Exact(has_doubles=True)
_ON_DOUBLES: dict[str, Callable[..., Any]] = {
    **{
        name: getattr(np, name)
        for name in "sqrt cbrt exp exp2 expm1 log log2 log10 log1p".split()
    },
    **{name: getattr(np, name) for name in "sin cos tan sinh cosh tanh".split()},
    **{
        f"a{name}": getattr(np, f"arc{name}")
        for name in "sin cos tan tan2 sinh cosh tanh".split()
    },
    "erf": np.vectorize(math.erf, [float]),
    "erfc": np.vectorize(math.erfc, [float]),
    "is_nan": np.isnan,
    "is_inf": np.isinf,
}
_WHOLE = {
    "floor": "downward",
    "ceil": "upward",
    "trunc": "toward_zero",
    "round_even": NEAREST,
    "round_away": "to_nearest_away",
}


def _unless(wrong: Array, x: Numbers) -> Numbers:
    if not wrong.any():
        return x
    return Numbers(x.array, x.bounds, either_undefined(x.undefined, wrong))


def _replacing(wrong: Array, number: int, x: Numbers) -> Numbers:
    """Put a harmless number where an operand makes the result undefined."""
    if not wrong.any():
        return x
    return _unless(wrong, Numbers(np.where(wrong, number, x.array), None, x.undefined))


def _one_by_one(name: str, *arguments: Any) -> Numbers:
    """Use the exact function on each element, for what few graphs need."""
    operands = [as_numbers(x) for x in arguments if not isinstance(x, ir.Type | str)]
    settings = [
        held_as(x) if isinstance(x, ir.Type) else x for x in arguments[len(operands) :]
    ]

    def one(*elements: Any) -> Any:
        exact = (from_double(x) if isinstance(x, float) else int(x) for x in elements)
        found = getattr(_EXACT, name)(*exact, *settings)
        if found is UNDEFINED or isinstance(found, int):
            return None if found is UNDEFINED else found
        return DOUBLE.to_float(encode(found, DOUBLE))

    apply = np.frompyfunc(one, len(operands), 1)
    found = np.asarray(apply(*(each.array for each in operands)), object)
    wrong = np.equal(found, np.array(None))
    found = np.where(wrong, 0, found)
    has_float = any(isinstance(each, float) for each in found.flat)
    undefined = either_undefined(*(each.undefined for each in operands))
    return _unless(
        wrong, Numbers(found.astype(float if has_float else object), None, undefined)
    )


def _is_below(a: Numbers, b: Numbers) -> bool:
    return a.bounds is not None and b.bounds is not None and a.bounds[1] <= b.bounds[0]


def _spread(limit: Array, x: Array) -> Array:
    """NumPy's `minimum` and `maximum` use vector instructions only on whole arrays."""
    return (
        np.full(x.shape, limit) if limit.size == 1 and limit.ndim <= x.ndim else limit
    )


def _extreme(left: Any, right: Any, is_max: bool, passes_nan: bool = False) -> Numbers:
    a, b = as_numbers(left), as_numbers(right)
    plain = np.maximum if is_max else np.minimum
    if a.bounds is not None and b.bounds is not None:
        for low, high in (a, b), (b, a):
            if _is_below(low, high) and (high if not is_max else low).undefined is None:
                return high if is_max else low
        bounds = corners(max if is_max else min, a.bounds, b.bounds)
        return on_integers(lambda x, y: plain(x, _spread(y, x)), bounds, a, b)

    def pick(x: Array, y: Array) -> Array:
        found = ((np.fmax if is_max else np.fmin) if passes_nan else plain)(x, y)
        # NumPy may give either of two zeros.
        tie = np.where(np.signbit(x) == is_max, y, x)
        return np.where(x == y, tie, found)

    return on_doubles(pick, a, b)


class Functions:
    """`violated` marks the elements for which a condition has failed, if `checks`."""

    def __init__(self, checks: bool) -> None:
        self.checks = checks
        self.violated: Array | None = None

    def __getattr__(self, name: str) -> Callable[..., Numbers]:
        if name in _ON_DOUBLES:
            return lambda *xs: on_doubles(_ON_DOUBLES[name], *map(as_numbers, xs))
        if name in _WHOLE:
            return lambda x: self._whole(as_numbers(x), _WHOLE[name])
        return lambda *arguments: _one_by_one(name, *arguments)

    def _whole(self, x: Numbers, mode: str) -> Numbers:
        return on_doubles(ROUNDINGS[mode], x) if x.bounds is None else x

    def number(self, value: object) -> Numbers:
        if isinstance(value, ir.IntegerAttr | ir.FloatAttr):
            value = value.value
        is_known = isinstance(value, int | float) and value is not UNKNOWN
        return as_numbers(value) if is_known else undefined_value()

    def require(self, test: Any) -> None:
        holds = as_numbers(test)
        self.violated = either_undefined(self.violated, holds.undefined, ~holds.truth)

    def choose(self, test: Any, then: Any, otherwise: Any) -> Numbers:
        test, a, b = as_numbers(test), as_numbers(then), as_numbers(otherwise)
        truth = test.truth
        if truth.size == 1 and test.undefined is None:
            return a if truth.item() else b
        if (a.bounds, b.bounds) == (
            (1, 1),
            (0, 0),
        ) and a.array.size == b.array.size == 1:
            # This is how a condition becomes a number.
            undefined = either_undefined(test.undefined, a.undefined, b.undefined)
            return Numbers(truth, None, undefined)

        def pick(x: Any, y: Any) -> Array:
            return np.asarray(np.where(truth, x, y))

        if a.bounds is None or b.bounds is None:
            found = on_doubles(pick, a, b)
        else:
            ends = (*a.bounds, *b.bounds)
            found = on_integers(pick, (min(ends), max(ends)), a, b)
        chosen = None
        if found.undefined is not None:
            chosen = pick(
                *(False if x.undefined is None else x.undefined for x in (a, b))
            )
        return Numbers(
            found.array, found.bounds, either_undefined(test.undefined, chosen)
        )

    def both(self, left: Any, right: Any) -> Numbers:
        a, b = as_numbers(left), as_numbers(right)
        if b.undefined is not None:
            return self.choose(a, b, False)
        return Numbers(a.truth & b.truth, None, a.undefined)

    def either(self, left: Any, right: Any) -> Numbers:
        return self.negate(self.both(self.negate(left), self.negate(right)))

    def negate(self, test: Any) -> Numbers:
        x = as_numbers(test)
        return Numbers(~x.truth, None, x.undefined)

    def divide(self, left: Any, right: Any) -> Numbers:
        a, b = as_numbers(left), as_numbers(right)
        found = on_doubles(np.divide, a, b)
        return _unless(b.array == 0, found) if a.bounds and b.bounds else found

    def floor_div(self, left: Any, right: Any) -> Numbers:
        a, b = as_numbers(left), as_numbers(right)
        if a.bounds is None or b.bounds is None:
            return _one_by_one("floor_div", a, b)
        most = max(map(abs, a.bounds))
        return on_integers(
            np.floor_divide, (-most, most), a, _replacing(b.array == 0, 1, b)
        )

    def trunc_div(self, left: Any, right: Any) -> Numbers:
        a, b = as_numbers(left), as_numbers(right)
        if a.bounds is None or b.bounds is None:
            return _one_by_one("trunc_div", a, b)
        size = self.floor_div(self.abs(a), self.abs(b))
        return self.choose((a < 0) == (b < 0), size, -size)

    def shift_left(self, left: Any, right: Any) -> Numbers:
        a, b = as_numbers(left), as_numbers(right)
        if b.bounds and not 0 <= b.bounds[0] <= b.bounds[1] <= limits.EXACT_BITS:
            b = _replacing((b < 0).truth | (b > limits.EXACT_BITS).truth, 0, b)
        if a.bounds is None or b.bounds is None:
            return undefined_value()
        counts = max(b.bounds[0], 0), min(b.bounds[1], limits.EXACT_BITS)
        return on_integers(
            np.left_shift, corners(operator.lshift, a.bounds, counts), a, b
        )

    def shift_right(self, left: Any, right: Any) -> Numbers:
        a, b = as_numbers(left), as_numbers(right)
        if b.bounds and b.bounds[0] < 0:
            b = _replacing((b < 0).truth, 0, b)
        if a.bounds is None or b.bounds is None:
            return undefined_value()
        counts = max(b.bounds[0], 0), b.bounds[1]
        return on_integers(
            np.right_shift, corners(operator.rshift, a.bounds, counts), a, b
        )

    def _wrapped(self, value: Any, type: ir.Type, is_signed: bool) -> Numbers:
        x, scalar = as_numbers(value), held_as(type)
        if not isinstance(scalar, Integral):
            return undefined_value()
        least, most = storage.integer_range(scalar.width, is_signed)
        if x.bounds is None:
            if dtype_for(least, most).hasobject:
                return _one_by_one("signed" if is_signed else "unsigned", x, type)
            whole = np.trunc(x.doubles)
            wrong = ~((least <= whole) & (whole < most + 1))
            integers = np.where(wrong, 0, whole).astype(np.int64)
            return _unless(wrong, Numbers(integers, None, x.undefined))
        if least <= x.bounds[0] and x.bounds[1] <= most:
            return x
        found = ((x - least) & (most - least)) + least
        return Numbers(found.array, (least, most), found.undefined)

    def signed(self, x: Any, type: ir.Type) -> Numbers:
        return self._wrapped(x, type, is_signed=True)

    def unsigned(self, x: Any, type: ir.Type) -> Numbers:
        return self._wrapped(x, type, is_signed=False)

    def rounded(self, value: Any, type: ir.Type, mode: str = "") -> Numbers:
        x, scalar, mode = as_numbers(value), held_as(type), mode or NEAREST
        if mode not in ROUNDINGS:
            return undefined_value()
        if isinstance(scalar, Integral):
            return self._wrapped(self._whole(x, mode), scalar, reads_signed(scalar))
        if not isinstance(scalar, ir.FloatType):
            return undefined_value()
        return on_doubles(lambda each: storage.rounded(each, scalar._encoding, mode), x)

    def fits(self, value: Any, type: ir.Type) -> Numbers:
        x, scalar = as_numbers(value), held_as(type)
        if x.bounds is None or not isinstance(scalar, Integral):
            return _one_by_one("fits", x, type)
        least, most = storage.integer_range(scalar.width, reads_signed(scalar))
        return self.both(x >= least, x <= most)

    def leading_zeros(self, value: Any, type: ir.Type) -> Numbers:
        scalar = held_as(type)
        if not isinstance(scalar, Integral) or scalar.width > 53:
            return _one_by_one("leading_zeros", value, type)
        bits = self.unsigned(value, type)
        return Numbers(scalar.width - np.frexp(bits.doubles)[1], None, bits.undefined)

    def abs(self, value: Any) -> Numbers:
        x = as_numbers(value)
        if x.bounds is None:
            return on_doubles(np.abs, x)
        return on_integers(np.abs, (0, max(map(abs, x.bounds))), x)

    def pow(self, left: Any, right: Any) -> Numbers:
        a, b = as_numbers(left), as_numbers(right)
        return (
            _one_by_one("pow", a, b)
            if a.bounds and b.bounds
            else on_doubles(np.power, a, b)
        )

    def min(self, a: Any, b: Any) -> Numbers:
        return _extreme(a, b, is_max=False)

    def max(self, a: Any, b: Any) -> Numbers:
        return _extreme(a, b, is_max=True)

    def minimum_number(self, a: Any, b: Any) -> Numbers:
        return _extreme(a, b, is_max=False, passes_nan=True)

    def maximum_number(self, a: Any, b: Any) -> Numbers:
        return _extreme(a, b, is_max=True, passes_nan=True)

    # Widening to a double has made every NaN a quiet one.
    min_num, max_num = minimum_number, maximum_number

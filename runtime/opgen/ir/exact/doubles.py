"""The functions that have no exact value, by way of the C library's doubles."""

from __future__ import annotations

import math
from collections.abc import Callable

from .encoding import DOUBLE, Number, encode, from_double
from .reals import NAN, first_nan
from .undefined import UNDEFINED

# Python raises an error where C answers with an infinity.
_POLES = {
    ("log", 0.0): -math.inf,
    ("log2", 0.0): -math.inf,
    ("log10", 0.0): -math.inf,
    ("log1p", -1.0): -math.inf,
    ("atanh", 1.0): math.inf,
    ("atanh", -1.0): -math.inf,
}


def through_doubles(name: str, *arguments: Number) -> Number:
    """`name` is that of a function in `math`."""
    if any(each is UNDEFINED for each in arguments):
        return UNDEFINED
    doubles = [DOUBLE.to_float(encode(each, DOUBLE)) for each in arguments]
    function: Callable[..., float] = getattr(math, name)
    try:
        value = function(*doubles)
    except OverflowError:
        value = _infinity(name, doubles)
    except ValueError:
        if name == "pow" and doubles[0] == 0:
            value = _infinity(name, doubles)
        else:
            value = _POLES.get((name, doubles[0]), math.nan)
    if math.isnan(value):
        return first_nan(*arguments) or NAN
    return from_double(value)


def _infinity(name: str, arguments: list[float]) -> float:
    is_odd = name == "sinh" or (name == "pow" and arguments[1] % 2 == 1)
    return math.copysign(math.inf, arguments[0]) if is_odd else math.inf

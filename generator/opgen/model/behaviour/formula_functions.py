"""The functions that formulas can apply to elements."""

from __future__ import annotations

from typing import NamedTuple


class Function(NamedTuple):
    numbers: int
    is_test: bool = False
    # Whether a type follows the number. An operand's own may be left out.
    takes_type: bool = False
    takes_mode: bool = False
    # Whether it takes any more numbers, two at a time.
    repeats: bool = False


_UNARY = """abs floor ceil trunc round_even round_away sqrt cbrt exp exp2 expm1 log log2
    log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc"""
_BINARY = """ceil_div trunc_div trunc_rem copysign min_num max_num minimum_number
    maximum_number pow atan2"""
_TYPED = "signed unsigned bits from_bits leading_zeros trailing_zeros popcount"

FUNCTIONS = {
    **dict.fromkeys(_UNARY.split(), Function(1)),
    **dict.fromkeys(_BINARY.split(), Function(2)),
    **dict.fromkeys(_TYPED.split(), Function(1, takes_type=True)),
    "min": Function(2, repeats=True),
    "max": Function(2, repeats=True),
    "rounded": Function(1, takes_type=True, takes_mode=True),
    "is_nan": Function(1, is_test=True),
    "is_inf": Function(1, is_test=True),
    "is_subnormal": Function(1, is_test=True, takes_type=True),
    "fits": Function(1, is_test=True, takes_type=True),
}

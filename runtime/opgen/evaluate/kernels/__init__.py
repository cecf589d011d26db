"""The functions that specs name under `computes: {numpy: ...}`.

They know no dialect. Generated packages call them, so their signatures stay as they are.
Integer results may be wider than their type, which shows an overflow.
"""

from .checks import is_checking
from .control import branch, loop
from .layout import (
    concat,
    gather,
    gather_runs,
    member,
    pad,
    reshape,
    reverse,
    scatter,
    size_along,
    slice_of,
    tile,
    transpose,
)
from .pools import average_pool, max_pool
from .products import (
    convolve,
    convolve_depthwise,
    convolve_transposed,
    matmul,
    matmul_transposed,
)
from .reductions import argmax, argmin, reduce, reduce_extreme
from .sampling import look_up, resize
from .spectra import fft, real_fft

__all__ = [
    "argmax",
    "argmin",
    "average_pool",
    "branch",
    "concat",
    "convolve",
    "convolve_depthwise",
    "convolve_transposed",
    "fft",
    "gather",
    "gather_runs",
    "is_checking",
    "look_up",
    "loop",
    "matmul",
    "matmul_transposed",
    "max_pool",
    "member",
    "pad",
    "real_fft",
    "reduce",
    "reduce_extreme",
    "reshape",
    "resize",
    "reverse",
    "scatter",
    "size_along",
    "slice_of",
    "tile",
    "transpose",
]

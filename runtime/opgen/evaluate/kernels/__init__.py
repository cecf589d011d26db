"""The functions that specs name under `computes: {numpy: ...}`.

They know no dialect. Generated packages call them, so their signatures stay as they are.
Integer results may be wider than their type, which shows an overflow.
"""

from .control import branch, loop
from .layout import (
    concat,
    gather,
    member,
    pad,
    reshape,
    reverse,
    scatter,
    slice_of,
    tile,
    transpose,
)
from .pools import average_pool, max_pool
from .products import convolve, convolve_depthwise, convolve_transposed, matmul
from .reductions import argmax, reduce, reduce_extreme
from .sampling import look_up, resize
from .spectra import fft, real_fft

__all__ = [
    "argmax",
    "average_pool",
    "branch",
    "concat",
    "convolve",
    "convolve_depthwise",
    "convolve_transposed",
    "fft",
    "gather",
    "look_up",
    "loop",
    "matmul",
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
    "slice_of",
    "tile",
    "transpose",
]

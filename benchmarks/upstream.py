"""Reading and printing the upstream dialects beside MLIR and xDSL, as ratios of CPU time.

    python benchmarks/upstream.py

Needs iree-base-compiler and xdsl. The method is that of `text.py`.
"""

from __future__ import annotations

import kernels
import lowered
from text import Row, compare

_FUNCTIONS, _TOSA_FUNCTIONS, _KERNELS = 60, 600, 300
# xDSL does not know this clause of `memref.alloc`, nor most ops of `tosa`.
_ALIGNMENT = " alignment = 64"


def measure() -> list[Row]:
    """Return each measure's name, its ratio, and the most that the ratio may be."""
    small, large = lowered.stages(3, seed=0), lowered.stages(_FUNCTIONS)
    large["tosa"] = lowered.model(_TOSA_FUNCTIONS, seed=1)
    small["tiled kernels"] = kernels.tiled(3, seed=0)
    large["tiled kernels"] = kernels.tiled(_KERNELS)
    rows: list[Row] = []
    for name in large:
        texts = small[name], large[name]
        ours, mlir = compare(*texts, "opgen", "mlir")
        rows.append((f"{name}, read + print / MLIR", ours["trip"] / mlir["trip"], 3))
        if name != "tosa":
            first, second = (each.replace(_ALIGNMENT, "") for each in texts)
            (xdsl,) = compare(first, second, "xdsl", rounds=2)
            ratio = ours["trip"] / xdsl["trip"]
            rows.append((f"{name}, read + print / xDSL", ratio, 0.1))
    return rows


if __name__ == "__main__":
    for name, ratio, most in measure():
        print(f"{name:48} {ratio:8.3g}   at most {most:g}")

"""Canonicalization and CSE beside xDSL's, as ratios of CPU time.

    python benchmarks/passes.py

Needs xdsl. Each time is the best of several fresh processes, and the tools take turns.
"""

from __future__ import annotations

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import unoptimized
from peers import OPTIMIZERS, TOOLS
from text import Row

_ROUNDS = 3
# opgen gets no credit for speed if it leaves this many times the ops that xDSL does.
_MOST_LEFT = 1.05
_PROBE = """
import json, sys, time
optimize(read(open(sys.argv[1]).read()))
text = open(sys.argv[2]).read()
t0 = time.process_time()
module = read(text)
t1 = time.process_time()
optimize(module)
t2 = time.process_time()
ops_left = write(module).count(" = arith.")
json.dump([t2 - t1, time.process_time() - t0, ops_left], sys.stdout)
"""


class _Outcome(NamedTuple):
    seconds: float
    # With reading and printing.
    trip: float
    ops_left: int


def _compare(*runs: tuple[str, str]) -> list[_Outcome]:
    """Each run is a tool and the text that it optimizes."""
    best = [_Outcome(math.inf, math.inf, 0)] * len(runs)
    with tempfile.TemporaryDirectory() as directory:
        small, large = Path(directory, "small.mlir"), Path(directory, "large.mlir")
        small.write_text(unoptimized.functions(400))
        for _ in range(_ROUNDS):
            for index, (tool, text) in enumerate(runs):
                large.write_text(text)
                code = "\n".join([TOOLS[tool], OPTIMIZERS[tool], _PROBE])
                output = subprocess.check_output(
                    [sys.executable, "-P", "-c", code, small, large]
                )
                best[index] = min(best[index], _Outcome(*json.loads(output)))
    return best


def measure() -> list[Row]:
    """Return each measure's name, its ratio, and the most that the ratio may be."""
    usual = unoptimized.functions(20_000)
    ours, xdsl, tenfold, long, tenfold_long = _compare(
        ("opgen", usual),
        ("xdsl", usual),
        ("opgen", unoptimized.functions(200_000)),
        ("opgen", unoptimized.functions(20_000, length=20_000)),
        ("opgen", unoptimized.functions(200_000, length=200_000)),
    )
    return [
        ("canonicalize + CSE / xDSL", ours.seconds / xdsl.seconds, 0.2),
        ("the same with read + print / xDSL", ours.trip / xdsl.trip, 0.2),
        ("ops that they leave / xDSL", ours.ops_left / xdsl.ops_left, _MOST_LEFT),
        ("the passes, 200,000 ops / 20,000 ops", tenfold.seconds / ours.seconds, 13),
        ("the same in one function", tenfold_long.seconds / long.seconds, 13),
    ]


if __name__ == "__main__":
    for name, ratio, most in measure():
        print(f"{name:48} {ratio:8.3g}   at most {most:g}")

"""Reading and printing text beside MLIR's C++ and xDSL, as ratios of CPU time.

    python benchmarks/text.py

Needs iree-base-compiler and xdsl. Reading means parse and verify. Each reading is the
best of several fresh processes, and the tools take turns.
"""

from __future__ import annotations

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import networks
from peers import TOOLS

Row = tuple[str, float, float]

_ROUNDS = 5
_PROBE = """
import json, os, sys, time
def memory():
    with open("/proc/self/statm") as pages:
        return int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
write(read(open(sys.argv[1]).read()))
found = {"start": time.process_time()}
text = open(sys.argv[2]).read()
base, t0 = memory(), time.process_time()
module = read(text)
found["read"], found["memory"] = time.process_time() - t0, memory() - base
write(module)
found["trip"] = time.process_time() - t0
json.dump(found, sys.stdout)
"""


def compare(
    small: str, large: str, *tools: str, rounds: int = _ROUNDS
) -> list[dict[str, float]]:
    best: list[dict[str, float]] = [{} for _ in tools]
    with tempfile.TemporaryDirectory() as directory:
        files = [Path(directory, "small.mlir"), Path(directory, "large.mlir")]
        for file, text in zip(files, (small, large), strict=True):
            file.write_text(text)
        for _ in range(rounds):
            for tool, least in zip(tools, best, strict=True):
                command = [
                    sys.executable,
                    "-c",
                    TOOLS[tool] + _PROBE,
                    *map(str, files),
                ]
                for key, value in json.loads(subprocess.check_output(command)).items():
                    least[key] = min(value, least.get(key, math.inf))
    return best


def measure() -> list[Row]:
    """Return each measure's name, its ratio, and the most that the ratio may be."""
    graph, functions = networks.network(20), networks.arithmetic(20)
    tosa, tosa_mlir = compare(graph, networks.network(20_000), "opgen", "mlir")
    mixed, mixed_mlir = compare(
        graph, networks.network(20_000, all_different=True), "opgen", "mlir"
    )
    (tenfold,) = compare(graph, networks.network(200_000), "opgen", rounds=3)
    many = networks.arithmetic(20_000)
    arith, arith_mlir, arith_xdsl = compare(functions, many, "opgen", "mlir", "xdsl")
    few, few_xdsl = compare(
        functions, networks.arithmetic(4_000), "opgen", "xdsl", rounds=3
    )
    data, data_mlir = compare(graph, networks.weights(16), "opgen", "mlir")
    return [
        ("TOSA read + print / MLIR", tosa["trip"] / tosa_mlir["trip"], 1.5),
        ("TOSA read / MLIR", tosa["read"] / tosa_mlir["read"], 3),
        (
            "TOSA read + print, no two layers alike / MLIR",
            mixed["trip"] / mixed_mlir["trip"],
            math.inf,
        ),
        ("arith read + print / MLIR", arith["trip"] / arith_mlir["trip"], 2.5),
        ("arith read + print / xDSL", arith["trip"] / arith_xdsl["trip"], 0.06),
        (
            "arith read + print, 4,000 ops / xDSL",
            few["trip"] / few_xdsl["trip"],
            math.inf,
        ),
        ("16 MiB of weights / MLIR", data["trip"] / data_mlir["trip"], 1.5),
        ("start-up and 20 ops / MLIR", tosa["start"] / tosa_mlir["start"], 0.5),
        ("200,000 ops / 20,000 ops", tenfold["trip"] / tosa["trip"], 13),
        ("bytes an op", tenfold["memory"] / 200_000, 600),
    ]


if __name__ == "__main__":
    for name, ratio, most in measure():
        print(f"{name:48} {ratio:8.3g}   at most {most:g}")

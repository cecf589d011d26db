"""Networks read for the first time, beside MLIR's C++, as ratios of CPU time.

    python benchmarks/first_reading.py [DIRECTORY]

DIRECTORY holds your own .mlir files. Without one, the networks are generated. A fresh
process warms up on two files below 15 kB, which are too small to time, and then reads
and prints one of the others, once. Needs iree-base-compiler.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import networks
from peers import TOOLS

Row = tuple[str, float, float]

_ROUNDS = 9
_SMALLEST = 15_000
_MEASURES = ("read", "read + print", "whole process")
_PROBE = """
import json, sys, time
*small, text = (open(name, encoding="utf-8-sig").read() for name in sys.argv[1:])
for each in small:
    write(read(each))
start = time.process_time()
module = read(text)
middle = time.process_time()
write(module)
end = time.process_time()
json.dump([middle - start, end - start, end], sys.stdout)
"""


def _run(tool: str, files: list[Path]) -> list[float]:
    # MLIR's bindings import NumPy, whose idle threads would count as MLIR's time.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", TOOLS[tool] + _PROBE, *map(str, files)]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        sys.exit(f"{tool} cannot read {' or '.join(map(str, files))}: {cause}")
    times: list[float] = json.loads(done.stdout)
    return times


def _ratios(files: list[Path]) -> list[float]:
    rounds = [(_run("opgen", files), _run("mlir", files)) for _ in range(_ROUNDS)]
    ours, theirs = (
        map(min, zip(*runs, strict=True)) for runs in zip(*rounds, strict=True)
    )
    return [a / b for a, b in zip(ours, theirs, strict=True)]


def compare(directory: Path) -> dict[str, list[float]]:
    """Return the ratios of each file, and last their geometric means."""
    files = sorted(
        file for file in directory.glob("*") if file.suffix.lower() == ".mlir"
    )
    small = [file for file in files if file.stat().st_size < _SMALLEST][:2]
    large = [file for file in files if file.stat().st_size >= _SMALLEST]
    if not large:
        sys.exit(f"{directory} has no .mlir file of {_SMALLEST} bytes or more")
    rows = {file.name: _ratios([*small, file]) for file in large}
    columns = zip(*rows.values(), strict=True)
    return rows | {"geometric mean": list(map(geometric_mean, columns))}


def _compare_generated() -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as directory:
        for layers in (4, 30, 60, 400):
            file = Path(directory, f"layers_{layers:03}.mlir")
            file.write_text(networks.deployed(layers), encoding="utf-8")
        return compare(Path(directory))


def measure() -> list[Row]:
    means = _compare_generated()["geometric mean"]
    return [
        (f"First reading: {name} / MLIR", ratio, math.inf)
        for name, ratio in zip(_MEASURES, means, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("directory", nargs="?", type=Path)
    directory = parser.parse_args().directory
    rows = compare(directory) if directory else _compare_generated()
    print(f"{'':36}", *(f"{name:>14}" for name in _MEASURES))
    for name, ratios in rows.items():
        print(f"{name:36}", *(f"{ratio:14.2f}" for ratio in ratios))


if __name__ == "__main__":
    main()

"""Measures every speed ratio, and exits with 1 if one is over its limit.

python benchmarks/ratios.py
"""

from __future__ import annotations

import math
import sys

import binary
import bytecode
import first_reading
import generator
import passes
import running
import text
import upstream


def main() -> int:
    is_over = False
    for measure in (
        first_reading.measure,
        text.measure,
        upstream.measure,
        binary.measure,
        bytecode.measure,
        passes.measure,
        generator.measure,
        running.measure,
    ):
        for name, ratio, most in measure():
            limit = "" if math.isinf(most) else f"at most {most:g}"
            mark = "  OVER" if ratio > most else ""
            print(f"{name:48} {ratio:8.3g}   {limit}{mark}", flush=True)
            is_over |= ratio > most
    return int(is_over)


if __name__ == "__main__":
    sys.exit(main())

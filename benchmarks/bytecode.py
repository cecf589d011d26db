"""Reading bytecode, beside reading the same IR as text, as ratios of CPU time.

    python benchmarks/bytecode.py

Needs iree-base-compiler, which writes the bytecode.
"""

from __future__ import annotations

import io
import time

import networks
from iree.compiler import ir as mlir  # type: ignore[import-not-found,import-untyped,unused-ignore]
from iree.compiler.passmanager import (  # type: ignore[import-not-found,import-untyped,unused-ignore]
    PassManager,
)

from opgen import ir

Row = tuple[str, float, float]

_ROUNDS = 7


def _both_forms(text: str, has_locations: bool) -> tuple[bytes, str]:
    data = io.BytesIO()
    with mlir.Context():
        top = mlir.Module.parse(text).operation
        if has_locations:
            text = top.get_asm(enable_debug_info=True)
        else:
            PassManager.parse("builtin.module(strip-debuginfo)").run(top)
        top.write_bytecode(data)
    return data.getvalue(), text


def _seconds(contents: str | bytes) -> float:
    start = time.process_time()
    ir.parse(contents)
    return time.process_time() - start


def _ratio(data: bytes, text: str) -> float:
    rounds = [(_seconds(data), _seconds(text)) for _ in range(_ROUNDS)]
    return min(binary for binary, _ in rounds) / min(text for _, text in rounds)


def measure() -> list[Row]:
    different = networks.deployed(400)
    inputs = {
        "layers that differ": _both_forms(different, False),
        "the same, with locations": _both_forms(different, True),
        "equal layers": _both_forms(networks.network(10_000), False),
        "arith": _both_forms(networks.arithmetic(10_000), False),
        "16 MiB of weights": _both_forms(networks.weights(16), False),
    }
    return [
        (f"Bytecode / text: {name}", _ratio(*forms), 1)
        for name, forms in inputs.items()
    ]


if __name__ == "__main__":
    for name, ratio, _ in measure():
        print(f"{name:48} {ratio:8.3g}")

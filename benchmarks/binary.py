"""Reading and writing .spv beside the same module as text, as ratios of CPU time.

    python benchmarks/binary.py

Reading includes verifying. Both forms hold the same ops, and take turns in one process.
"""

from __future__ import annotations

import gc
import random
import time
from collections.abc import Callable

from opgen import ir, spv
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

Row = tuple[str, float, float]

_LAYERS = 5_000
_ROUNDS = 7


def measure() -> list[Row]:
    """Return each measure's name, its ratio, and the most that the ratio may be."""
    data = spv.serialize(spv.make_module(_network(_LAYERS)))
    text = ir.to_text(spv.deserialize(data))
    readings = [
        (
            *_time(spv.deserialize, spv.serialize, data),
            *_time(ir.parse, ir.to_text, text),
        )
        for _ in range(_ROUNDS)
    ]
    read, write, parse, show = map(min, zip(*readings, strict=True))
    return [
        ("Reading .spv, against text", read / parse, 1.0),
        ("Writing .spv, against text", write / show, 1.0),
    ]


def _time(
    read: Callable[..., ir.Operation], write: Callable[..., object], source: object
) -> tuple[float, float]:
    gc.collect()
    start = time.process_time()
    module = read(source)
    middle = time.process_time()
    write(module)
    return middle - start, time.process_time() - middle


def _network(layers: int) -> spirv.Graph:
    """A chain of int8 layers, each with its own weights and scale."""
    rng = random.Random(0)
    graph = spirv.Graph.with_inputs("network", spirv.Tensor([1, 16, 16, 8], ir.i8))
    with ir.InsertionPoint(graph.body):
        x: ir.Value = graph.body.arguments[0]
        zero, wide_zero = (spirv.Constant.tensor(0, e) for e in (ir.i8, ir.i32))
        channels = 8
        for layer in range(layers):
            kernel, width = rng.choice([1, 3]), rng.choice([8, 16, 24, 32])
            weight = spirv.GraphConstant(
                graph_constant_id=layer,
                result_type=spirv.Tensor([width, kernel, kernel, channels], ir.i8),
            )
            bias = spirv.Constant.tensor(rng.randrange(100), ir.i32)
            sums = tosa.Conv2D(
                x,
                weight,
                bias,
                zero,
                zero,
                pad=[kernel // 2] * 4,
                stride=[1, 1],
                dilation=[1, 1],
                acc_type="INT32",
                local_bound=False,
            )
            scaled = tosa.Rescale(
                sums,
                spirv.Constant.tensor(rng.randrange(1 << 30, 1 << 31), ir.i32),
                spirv.Constant.tensor(rng.randrange(31, 40), ir.i8),
                wide_zero,
                zero,
                scale32=True,
                rounding_mode="SingleRound",
                per_channel=False,
                input_unsigned=False,
                output_unsigned=False,
                element_type=ir.i8,
            )
            x = tosa.Clamp(scaled, min_val=0, max_val=127, nan_mode="Propagate").output
            channels = width
    graph.set_outputs(x)
    return graph


if __name__ == "__main__":
    for name, ratio, limit in measure():
        print(f"{name}: {ratio:.2f} (at most {limit})")

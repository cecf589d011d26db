"""One seeded model at each stage of MLIR's own lowering, from `tosa` down to vectors.

Every function has sizes and constants of its own. Needs iree-base-compiler.
"""

from __future__ import annotations

import random
import subprocess
import sys
from pathlib import Path

from opgen import ir
from opgen.dialects import builtin, func, tosa

# Each stage is the one before after these passes.
_STAGES = {
    "tosa": "",
    "linalg on tensors": (
        "func.func(tosa-to-linalg,tosa-to-arith,tosa-to-tensor,canonicalize)"
    ),
    "linalg on memrefs": (
        "one-shot-bufferize{bufferize-function-boundaries "
        "function-boundary-type-conversion=identity-layout-map},cse"
    ),
    "affine loops": "func.func(convert-linalg-to-affine-loops,canonicalize)",
    "scf loops": "func.func(lower-affine,canonicalize)",
}
_VECTORIZE = "func.func(affine-super-vectorize{virtual-vector-size=8},canonicalize)"


def _normalized(x: ir.Value, weight: ir.Value) -> ir.Operation:
    shifted = tosa.Sub(x, tosa.ReduceMax(x, axis=2))
    powers = tosa.Exp(shifted)
    share = tosa.Reciprocal(tosa.ReduceSum(powers, axis=2))
    return tosa.Add(tosa.Mul(powers, share), weight)


def model(functions: int, seed: int) -> str:
    rng = random.Random(seed)
    module = builtin.Module()
    with ir.InsertionPoint(module.body):
        for index in range(functions):
            shape = [rng.randrange(2, 500) for _ in range(3)]
            types = [ir.TensorType(each, ir.f32) for each in (shape, [1, 1, shape[2]])]
            function = func.Func(
                sym_name=f"layer{index}",
                function_type=ir.FunctionType(types, types[:1]),
            )
            with ir.InsertionPoint(function.body):
                x = _normalized(*function.body.arguments)
                x = tosa.Clamp(x, min_val=0.0, max_val=rng.randrange(1, 10**6) / 64)
                func.Return([rng.choice([tosa.Tanh, tosa.Sin, tosa.Abs])(x)])
    return ir.to_text(module)


def _after(passes: str, text: str) -> str:
    command = [
        str(Path(sys.executable).with_name("iree-opt")),
        f"--pass-pipeline=builtin.module({passes})",
    ]
    return subprocess.check_output(command, input=text, text=True)


def stages(functions: int, seed: int = 1) -> dict[str, str]:
    """The text of each stage, by its name."""
    found, text = {}, model(functions, seed)
    for name, passes in _STAGES.items():
        text = found[name] = _after(passes, text)
    found["vector"] = _after(_VECTORIZE, found["affine loops"])
    return found

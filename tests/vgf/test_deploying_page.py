"""The walk from an export to a VGF works as it is written."""

import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
from support.binaries import run_vgf

from opgen import evaluate, ir, vgf
from opgen.cli import main
from opgen.dialects import func, tosa

PAGE = (Path(__file__).parents[2] / "docs/deploying.md").read_text()


def export():
    given = ir.TensorType([1, 4, 4, 2], ir.i8)
    taken = ir.TensorType([1, 3, 3, 3], ir.i8)
    function = func.Func(
        sym_name="main", function_type=ir.FunctionType([given], [taken])
    )
    with ir.InsertionPoint(function.body):
        weight = np.arange(-12, 12).reshape(3, 2, 2, 2)
        sums = tosa.Conv2D(function.body.arguments[0], weight, [5, -5, 0])
        scale = tosa.Rescale.multiplier_and_shift(0.05)
        func.Return([tosa.Rescale(sums, *scale, element_type=ir.i8)])
    return ir.to_text(function)


def test_every_step(tmp_path, monkeypatch, tool, needs_module):
    needs_module("vgfpy")
    monkeypatch.chdir(tmp_path)
    Path("model.mlir").write_text(export())
    np.save("sample.npy", np.arange(-16, 16, dtype=np.int8).reshape(1, 4, 4, 2))
    for language, block in re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL):
        if language == "python":
            exec(block, {})
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            if program == "opgen":
                assert main(arguments) == 0
            else:
                subprocess.run([tool(program), *arguments], check=True)
    assert vgf.load("stem.vgf").outputs == {"conv2d_1": (4, 3, 3, 3)}

    image = np.random.default_rng(1).integers(-128, 128, (1, 16, 16, 3), np.int8)
    (ours,) = evaluate.run("small.vgf", image).values()
    assert len(np.unique(ours)) > 8
    theirs = run_vgf(tool, tmp_path / "small.vgf", image, ours.shape)
    np.testing.assert_array_equal(theirs, ours)

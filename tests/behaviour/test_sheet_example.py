"""The compiler in examples/sheet. The tutorial's test runs it step by step."""

import subprocess
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/sheet"


def test_mlir_takes_the_output(opgen, tool):
    assert opgen("generate", EXAMPLE, "-o", "out").returncode == 0
    program = EXAMPLE / "program.mlir"
    lowered = opgen("opt", "--load", "out/sheet", "--sheet-compile", program).stdout
    assert "arith.mulf %arg0, %arg1 : vector<2x3xf64>" in lowered
    again = subprocess.check_output([tool("iree-opt")], input=lowered, text=True)
    assert again == lowered

"""Runs the cases in `mlir/`, which lines of `// -----` keep apart.

A case either has an `expected-error`, or prints the text of each `CHECK:` in order and
round-trips. MLIR agrees with all but the refusals marked "MLIR accepts this."
"""

import re
from pathlib import Path

import pytest
from mlir_opt import SEPARATOR, assert_agree, mlir_prints

from opgen import ir
from opgen.cli import main

FILES = sorted((Path(__file__).parents[1] / "mlir").glob("*.mlir"))
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def cases(file):
    return file.read_text(encoding="utf-8").split(SEPARATOR)


@each_file
def test_errors_are_those_expected(file):
    assert main(["opt", str(file), "--split-input-file", "--verify-diagnostics"]) == 0


@each_file
def test_valid_cases_print_as_stated_and_round_trip(file):
    valid = [case for case in cases(file) if "expected-error" not in case]
    assert valid
    for case in valid:
        module = ir.parse(case)
        printed = ir.to_text(module)
        wanted = re.findall(r"// CHECK: (.*)", case)
        assert wanted, case
        assert re.search(".*".join(map(re.escape, wanted)), printed, re.S), printed
        for text in (printed, ir.to_text(module, generic=True)):
            assert ir.to_text(ir.parse(text)) == printed


def test_mlir_agrees(tool):
    every = [case for file in FILES for case in cases(file)]
    stricter = [case for case in every if "// MLIR accepts this." in case]
    assert_agree(tool("iree-opt"), [case for case in every if case not in stricter])
    answers = mlir_prints(tool("iree-opt"), stricter)
    for case, answer in zip(stricter, answers, strict=True):
        assert answer, case

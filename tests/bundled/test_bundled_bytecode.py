"""The example of every bundled op reads from MLIR's bytecode as it does from text."""

import subprocess

import pytest
from bytecode_files import written_by
from mlir_opt import mlir_prints
from test_bundled_ops import ENTRIES

from opgen import ir

# Without properties, with segment sizes as attributes, and the newest.
VERSIONS = (4, 5, 6)


@pytest.mark.parametrize("key", ENTRIES)
def test_example_reads_from_bytecode(key, needs_module):
    mlir, example = needs_module("iree.compiler.ir"), ENTRIES[key]["example"]
    expected = ir.to_text(ir.parse(example), generic=True)
    for version in VERSIONS:
        data, _ = written_by(mlir, example, version)
        assert ir.to_text(ir.parse(data), generic=True) == expected, version


def test_examples_read_from_an_older_mlir(tool):
    """Leaves out what MLIR 22 refuses or reads otherwise, for lack of an op or a property."""
    program = tool("mlir-opt-22")
    examples = [ir.to_text(ir.parse(e["example"]), True) for e in ENTRIES.values()]
    answers = mlir_prints(program, examples, "--mlir-print-op-generic")
    alike = [a for a, b in zip(answers, examples, strict=True) if a == b.strip()]
    assert len(alike) > len(examples) / 2
    text = "\n".join(alike)
    data = subprocess.check_output([program, "--emit-bytecode"], input=text.encode())
    assert ir.to_text(ir.parse(data), True) == ir.to_text(ir.parse(text), True)

"""The example of every bundled op reads from MLIR's bytecode as it does from text."""

import subprocess

import pytest
from bytecode_files import written_by
from mlir_opt import mlir_prints
from test_bundled_ops import ENTRIES

from opgen import ir

# Without properties, with segment sizes as attributes, and the newest.
VERSIONS = (4, 5, 6)
# MLIR refuses to write these without properties.
NEED_PROPERTIES = {"affine.linearize_index"}
QUANTIZED = """
any<i8>
any<u8<1:200>:f32>
calibrated<f32<-1.5:2.0>>
uniform<i8:f32, 0.5:-3>
uniform<u8:f16, 0.5:200>
uniform<f8E5M2:f32, 0.5>
uniform<i8<-127:127>:f32:1, {0.5:3, 2.0}>
uniform<i8:f32:{0:1, 1:2}, {{1.0:1, 2.0:-2}, {0.1:3, 4.0}}>
uniform<u8:f32:{0:2}, {1.0:100, 1.0:100}>
quantile<ui1:f16, {1.0, 2.0}>
quantile<si8:f32, {-1.0, 0.0, 1.0}, <-1:1>>
uniform<!quant.quantile<ui1:f16, {1.0, 2.0}>:f32, 0.5>
""".strip().split("\n")


@pytest.mark.parametrize("type", QUANTIZED)
def test_a_quantized_type_reads_from_its_own_encoding(type, needs_module):
    text = f"func.func private @f(!quant.{type})"
    data, _ = written_by(needs_module("iree.compiler.ir"), text)
    assert b"!quant" not in data
    assert ir.to_text(ir.parse(data)) == ir.to_text(ir.parse(text))


@pytest.mark.parametrize("key", ENTRIES)
def test_example_reads_from_bytecode(key, needs_module):
    mlir, example = needs_module("iree.compiler.ir"), ENTRIES[key]["example"]
    expected = ir.to_text(ir.parse(example), generic=True)
    for version in VERSIONS[key in NEED_PROPERTIES :]:
        data, _ = written_by(mlir, example, version)
        assert ir.to_text(ir.parse(data), generic=True) == expected, version


def test_examples_read_from_an_older_mlir(tool):
    """Leaves out what MLIR 22 refuses or reads otherwise, for lack of an op or a property."""
    program = tool("mlir-opt-22")
    examples = [ir.to_text(ir.parse(e["example"]), True) for e in ENTRIES.values()]
    answers = mlir_prints(program, examples, "--mlir-print-op-generic")
    alike = [a for a, b in zip(answers, examples, strict=True) if a == b.strip()]
    assert len(alike) > len(examples) / 2
    # Each text numbers its aliases from the start, and an inner op is printed without any.
    outer = ir.parse("module {}").body.entry
    text = "\n".join(ir.to_text(outer.append(ir.parse(each)), True) for each in alike)
    data = subprocess.check_output([program, "--emit-bytecode"], input=text.encode())
    assert ir.to_text(ir.parse(data), True) == ir.to_text(ir.parse(text), True)

"""Seeded random input, on which opgen and `iree-opt` must give the same answer."""

import random
import re

from mlir_opt import assert_agree, mlir_prints, opgen_prints
from test_bundled_ops import ENTRIES

from opgen.ir.support.floats import FORMATS

SCALAR = re.compile(r"(?:(?<=x)|\b)(?:i\d+|b?f\d+\w*|index)\b")
SCALARS = "i0 i1 i8 i16 i32 i64 index f16 bf16 f32 f64 f8E5M2".split()
CONTAINERS = (
    "vector<{}> vector<4x{}> vector<[4]x{}> tensor<{}> tensor<?x{}> tensor<*x{}> "
    "memref<4x{}> memref<*x{}>"
).split()


def in_module(attribute):
    return f"module attributes {{my.value = {attribute}}} {{}}"


def examples(*dialects):
    return [e["example"] for key, e in ENTRIES.items() if key.startswith(dialects)]


def with_other_scalar(text, rng):
    old, new = rng.choice(SCALAR.findall(text) or ["i1"]), rng.choice(SCALARS)
    return SCALAR.sub(lambda match: new if match[0] == old else match[0], text)


def in_container(text, rng):
    container = rng.choice(CONTAINERS)
    return SCALAR.sub(lambda match: container.format(match[0]), text)


def without_a_mark(text, rng):
    marks = [match.start() for match in re.finditer(r"[,:=()<>{}]", text)]
    at = rng.choice(marks)
    return text[:at] + text[at + 1 :]


def test_changed_core_examples(tool):
    rng = random.Random(1)
    changes = [with_other_scalar, in_container, without_a_mark]
    sources = [
        change(example, rng)
        for example in examples("arith", "cf", "func", "builtin")
        for change in changes * 6
    ]
    assert 0 < assert_agree(tool("iree-opt"), sources) < len(sources)


def test_tosa_examples_with_other_element_types(tool):
    rng = random.Random(2)
    # Left out, as TOSA ties Resize's mode and Rescale's flags to types and MLIR does not.
    tosa = [e for e in examples("spirv") if re.search(r"Tosa\.(?!Resize|Rescale)", e)]
    tosa = [example.replace("dense<-3>", "dense<0>") for example in tosa]
    tosa = [example.replace("dense<3> : !zp", "dense<0> : !zp") for example in tosa]
    sources = [with_other_scalar(example, rng) for example in tosa * 8]
    assert 0 < assert_agree(tool("iree-opt"), sources) < len(sources)


def test_floats_of_every_type(tool):
    rng, numbers = random.Random(3), []
    for name, format in FORMATS.items():
        # MLIR turns f80's malformed patterns into NaNs, and opgen keeps their bits.
        for _ in range(40 * (name != "f80")):
            numbers.append(f"0x{rng.getrandbits(format.width):X} : {name}")
        for _ in range(40):
            digits = f"{rng.uniform(-9, 9):.{rng.randrange(1, 20)}f}"
            numbers.append(f"{digits}e{rng.choice([0, 1, -2, 7, -40, 400])} : {name}")
    assert assert_agree(tool("iree-opt"), list(map(in_module, numbers)))


def affine_expression(rng, depth):
    if not depth or rng.random() < 0.15:
        return rng.choice("i j n m i j 0 1 2 3 4 8".split())
    left, right = (affine_expression(rng, depth - 1) for _ in range(2))
    operator = rng.choice("+ + + - - * * floordiv ceildiv mod".split())
    if operator not in "+-" and rng.random() < 0.9:
        right = rng.choice("n 1 2 4 6 8 -1 -2".split())
    return rng.choice(["{}", "({})", "({})", "-({})"]).format(
        f"{left} {operator} {right}"
    )


def test_affine_maps_are_simplified_alike(tool):
    rng = random.Random(4)
    maps = [
        f"affine_map<(i, j)[n, m] -> ({affine_expression(rng, rng.randint(1, 4))})>"
        for _ in range(1000)
    ]
    assert assert_agree(tool("iree-opt"), list(map(in_module, maps))) > 500


def test_debug_info(tool):
    source = """
    func.func @f(%a: i32 loc("x")) {
      %0 = arith.addi %a, %a : i32 loc(fused["a.py":1:2, "layer"("b.py":3:4)])
      cf.br ^next(%0 : i32) loc(callsite("callee" at "x"))
    ^next(%b: i32 loc("c.py":1:1 to 2:3)):
      return loc(unknown)
    }"""
    (answer,) = mlir_prints(tool("iree-opt"), [source], "--mlir-print-debuginfo")
    assert "#loc" in answer
    assert opgen_prints(source, debug_info=True) == answer

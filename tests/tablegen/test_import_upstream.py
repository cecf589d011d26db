"""MLIR's math, index and complex dialects, imported with no edit and judged by mlir-opt."""

import itertools
import re
import subprocess
import sys
from pathlib import Path

import pytest

from opgen import ir, spec
from opgen.cli import main
from opgen.ir.core import dialects

NAMES = ("math", "index", "complex")
SPLIT = "// -----\n"
TYPES = ("f32", "i32", "index", "complex<f32>", "vector<4xf32>")
RARER = (
    "f64",
    "si32",
    "complex<i32>",
    "vector<4xi32>",
    "tensor<?xf32>",
    "memref<4xf32>",
)
# The types of the operands and of the results, where they may well differ.
PAIRS = (
    ("f32", "i1"), ("complex<f32>", "f32"), ("complex<f32>", "i1"), ("index", "i32"),
)  # fmt: skip
RARER_PAIRS = (
    ("f32", "complex<f32>"), ("f32", "complex<f64>"), ("complex<f32>", "f64"),
    ("index", "i1"), ("i32", "i1"), ("vector<4xf32>", "vector<4xi1>"),
    ("vector<4xf32>", "vector<2xi1>"), ("vector<4xf32>", "i1"),
    ("tensor<?xf32>", "tensor<?xi1>"),
)  # fmt: skip
PROPERTIES = {
    "index.cmp": "pred = #index<cmp_predicate ult>",
    "index.constant": "value = -7 : index",
    "index.bool.constant": "value = true",
    "complex.constant": "value = [1.0 : f32, 2.0 : f32]",
}


@pytest.fixture(scope="module")
def include(tool):
    return Path(tool("llvm-tblgen-22")).resolve().parents[1] / "include"


@pytest.fixture(scope="module")
def work(include, tmp_path_factory):
    directory = tmp_path_factory.mktemp("upstream")
    for name in NAMES:
        file = include / f"mlir/Dialect/{name.title()}/IR/{name.title()}Ops.td"
        output = directory / "defs" / name
        assert main(["import-td", str(file), f"-I{include}", "-o", str(output)]) == 0
    defs = [str(directory / "defs" / name) for name in NAMES]
    assert main(["generate", *defs, "-o", str(directory / "out")]) == 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dialects, "_registered", dict(dialects._registered))
        for name in NAMES:
            ir.load_dialect(directory / "out" / name)
        yield directory
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(directory.resolve())):
            del sys.modules[name]


@pytest.fixture(scope="module")
def mlir_opt(tool):
    def run(texts, *flags):
        command = [tool("mlir-opt-22"), "--split-input-file", *flags]
        done = subprocess.run(
            command, input=SPLIT.join(texts), capture_output=True, text=True
        )
        answers = [part.strip() for part in done.stdout.split(SPLIT)]
        assert len(answers) == len(texts), done.stderr[-2000:]
        return answers

    return run


def programs(op, is_thorough):
    """Yield the op in generic form, with right and wrong types."""
    count, total = len(op.operands), len(op.operands) + len(op.results)
    properties = PROPERTIES.get(op.name, "")
    if any(each.name == "fastmath" for each in op.attributes):
        properties = "fastmath = #arith.fastmath<nnan,afn>" * (len(op.name) % 2)
    rows = {(a,) * total for a in TYPES + RARER * is_thorough}
    for a, b in PAIRS + RARER_PAIRS * is_thorough:
        rows.add((a,) * count + (b,) * (total - count))
    for a, b in itertools.permutations(TYPES[:4] * is_thorough, 2):
        rows |= {tuple(b if i == n else a for i in range(total)) for n in range(total)}
    for row in sorted(rows):
        arguments = ", ".join(f"%a{i}: {type}" for i, type in enumerate(row[:count]))
        operands = ", ".join(f"%a{i}" for i in range(count))
        signature = f"({', '.join(row[:count])}) -> ({', '.join(row[count:])})"
        yield (
            f'func.func @f({arguments}) {{\n  %r:{total - count} = "{op.name}"({operands})'
            f" <{{{properties}}}> : {signature}\n  return\n}}\n"
        ).replace(" <{}>", "")


@pytest.fixture(scope="module")
def cases(work, mlir_opt):
    """Each op with a program, and what mlir-opt prints of it if it is valid."""
    ops = [op for d in spec.load([work / "defs" / n for n in NAMES]) for op in d.ops]
    # mlir-opt is slow to start each part, so one op of each signature gets the most.
    chosen = {tuple(v.text for v in op.operands + op.results): op.name for op in ops}
    pairs = [
        (op, text) for op in ops for text in programs(op, op.name in chosen.values())
    ]
    answers = mlir_opt([text for _, text in pairs])
    return [
        (op, text, answer) for (op, text), answer in zip(pairs, answers, strict=True)
    ]


def is_accepted(text):
    try:
        ir.parse(text)
    except ir.Error:
        return False
    return True


def test_every_op_reads_and_prints_as_in_mlir(cases, mlir_opt):
    valid = [case for case in cases if case[2]]
    assert len({op.name for op, _, _ in valid}) == 101
    generics = mlir_opt([text for _, text, _ in valid], "--mlir-print-op-generic")
    for (_, _, custom), generic in zip(valid, generics, strict=True):
        for text in (custom, generic):
            module = ir.parse(text)
            assert ir.to_text(module).strip() == custom
            assert ir.to_text(module, generic=True).strip() == generic


def test_wrong_types_are_refused_unless_only_cpp_says_so(cases):
    invalid = [(op, text) for op, text, answer in cases if not answer]
    let_through = {op.name: op for op, text in invalid if is_accepted(text)}
    assert len({op.name for op, _ in invalid}) == 101
    assert all(re.search("cast|constant", name) for name in let_through)
    assert all(op.unported.checks for op in let_through.values())


def test_opt_loads_them(work, opgen):
    loads = [f"--load={work / 'out' / name}" for name in NAMES]
    text = """
        %n = index.constant 3
        %z = complex.constant [3.0, 4.0] : complex<f64>
        %r = complex.abs %z : complex<f64>
        %s, %c = math.sincos %r fastmath<fast> : f64
    """
    done = opgen("opt", *loads, input=text)
    assert re.findall(r"%\w+(?= =|, )", done.stdout) == [
        "%idx3",
        "%cst",
        "%0",
        "%sin",
        "%cos",
    ]


def test_an_imported_arith_can_stand_in_for_the_bundled_one(work, include, tmp_path):
    file = include / "mlir/Dialect/Arith/IR/ArithOps.td"
    assert main(["import-td", str(file), f"-I{include}", "-o", str(tmp_path)]) == 0
    math, _ = spec.load([work / "defs/math", tmp_path])
    assert not math.ops[0].attributes[0].kind.enum.ref.home.is_bundled

"""Holds a whole bundled dialect against MLIR."""

import subprocess
from pathlib import Path

import yaml
from mlir_opt import SEPARATOR, assert_agree
from mutants import disagreements, mutants

from opgen import ir

DEFS = Path(__file__).resolve().parents[2] / "defs"


def assert_complete(name, needs_module):
    theirs = vars(needs_module(f"iree.compiler.dialects._{name}_ops_gen")).values()
    names = {cls.OPERATION_NAME for cls in theirs if hasattr(cls, "OPERATION_NAME")}
    assert {f"{name}.{op}" for op in ir.find_dialect(name).ops} == names


def examples_of(name):
    texts = [file.read_text("utf-8") for file in sorted(DEFS.glob(f"{name}/*.yaml"))]
    specs = [yaml.load(text, yaml.BaseLoader) for text in texts]
    return [op["example"] for spec in specs for op in spec.get("ops", {}).values()]


def assert_mutants_agree(program, name, each, seed=1):
    wrong = disagreements(program, mutants(examples_of(name), each, seed))
    assert not wrong, wrong


def functions(arguments, cases):
    """Each line of `cases` is the body of a function, in which `;` breaks a line."""
    bodies = [line.replace(";", "\n") for line in cases.strip().splitlines()]
    return [f"func.func @f({arguments}) {{\n{body}\nreturn\n}}" for body in bodies]


def _marked(source):
    """Mark the line on which opgen finds an error."""
    try:
        ir.parse(source)
    except ir.Error as error:
        lines = source.splitlines()
        lines[error.location.line - 1] += " // expected-error {{}}"
        return "\n".join(lines) + "\n"
    raise AssertionError(f"accepted: {source}")


def assert_variants(program, arguments, valid, invalid):
    """The valid cases print as in MLIR, and the others are refused on MLIR's line."""
    good, bad = functions(arguments, valid), functions(arguments, invalid)
    assert assert_agree(program, good) == len(good)
    # With this option MLIR fails unless each error is on the line that is marked.
    done = subprocess.run(
        [program, "--split-input-file", "--verify-diagnostics=only-expected"],
        input=SEPARATOR.join(map(_marked, bad)),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr

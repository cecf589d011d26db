"""A user's op runs and folds by one definition, in each of its three forms."""

import sys

import numpy as np
import pytest
from graphs import assert_same, output, run_op

from opgen import ir, passes

SPEC = """
opgen: 1
dialect: toy
bases:
  Unary:
    traits: [pure]
    operands: {x: T}
    results: {y: T}
ops:
  halve: {extends: Unary, computes: {where: x % 2 == 0, result: x // 2}}
  flip: {extends: Unary, computes: {hook: flip}}
  running:
    extends: Unary
    attributes: {axis: I32}
    computes: {numpy: "numpy.cumsum(x, axis)"}
  short: {extends: Unary, computes: {numpy: numpy.diff(x)}}
  absent: {extends: Unary, computes: {numpy: toy_absent.f(x)}}
  misspelt: {extends: Unary, computes: {numpy: numpy.comsum(x)}}
  miscalled: {extends: Unary, computes: {numpy: numpy.reshape(x)}}
  split:
    traits: [pure]
    operands: {a: T, b: T}
    results: {quotient: T, rest: T}
    computes: {numpy: "numpy.divmod(a, b)"}
"""
HOOKS = """
def flip(op, x):
    return x.values[::-1]
"""
TYPE = "tensor<3xi8>"
X = np.int8([2, -4, 6])
CASES = [
    ("halve", "", [1, -2, 3]),
    ("flip", "", [6, -4, 2]),
    ("running", "axis = 0 : i32", [2, -2, 4]),
]


@pytest.fixture(autouse=True)
def _toy(make_dialect):
    make_dialect({"ops.yaml": SPEC, "hooks.py": HOOKS})


def canonical(name, attributes="", values="[2, -4, 6]"):
    module = ir.parse(f"""func.func @main() -> {TYPE} {{
      %x = arith.constant dense<{values}> : {TYPE}
      %y = "toy.{name}"(%x) {{{attributes}}} : ({TYPE}) -> {TYPE}
      return %y : {TYPE}
    }}""")
    passes.canonicalize(module)
    return str(module)


def test_each_form_runs_and_folds():
    for name, attributes, expected in CASES:
        assert_same(run_op(f"toy.{name}", [X], TYPE, attributes), np.int8(expected))
        folded = canonical(name, attributes)
        assert f"dense<{expected}>" in folded and "toy." not in folded


def test_what_is_undefined_is_reported_and_not_folded():
    for name, attributes, _ in CASES[::2]:
        with pytest.raises(ir.Error, match="layer 'it': .*(undefined|overflow)"):
            run_op(f"toy.{name}", [np.int8([99] * 3)], TYPE, attributes, check=True)
        assert f"toy.{name}" in canonical(name, attributes, "99")


def test_only_a_function_on_arrays_needs_numpy_to_fold(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "numpy", None)
        stays = ["toy." in canonical(name, attributes) for name, attributes, _ in CASES]
    assert stays == [False, False, True]


def test_a_faulty_function_is_reported_at_its_op():
    faults = {
        "short": r"a result of shape \[2\] does not fit",
        "absent": "No module named 'toy_absent'",
        "misspelt": "cannot import name 'comsum'",
        "miscalled": "missing .*argument",
    }
    for name, message in faults.items():
        with pytest.raises(ir.Error, match=f"layer 'it': .*{message}"):
            run_op(f"toy.{name}", [X], TYPE)
        assert f"toy.{name}" in canonical(name)


def test_a_function_gives_several_results():
    text = f"""!t = {TYPE}
    func.func @main(%a: !t, %b: !t) -> !t {{
      %q, %r = "toy.split"(%a, %b) : (!t, !t) -> (!t, !t)
      %0 = tosa.sub %q, %r : (!t, !t) -> !t
      return %0 : !t
    }}"""
    assert output(text, [7, 8, 9], [4, 4, 2]).tolist() == [-2, 2, 3]

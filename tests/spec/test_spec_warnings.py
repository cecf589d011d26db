"""Mistakes that format 1 lets pass get a warning, and one mistake hides no other."""

import pytest

from opgen import spec
from opgen.ir.support import errors
from opgen.spec.source import problems

HEAD = "opgen: 1\ndialect: toy\n"
NAMES = """\
sets: {Number: [i32, f32]}
enums: {Mode: {cases: [fast, exact]}}
types: {Buffer: {mnemonic: buffer}}
"""
ODS_HABIT = HEAD + "ops:\n  add:\n    operands: {x: F32, y: F32}\n"


def warnings_of(write, text):
    found = []
    spec.load([write("toy/ops.yaml", HEAD + text).parent], warn=found.append)
    return [f"{w.location.line}:{w.location.column}: {w.message}" for w in found]


def errors_of(write, text):
    with pytest.raises(spec.SpecErrors) as caught:
        warnings_of(write, text)
    return [problem.message.partition(";")[0] for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("F32", "write 'f32'"),
        ("UI8", "write 'ui8'"),
        ("BF16", "write 'bf16'"),
        ("F8E4M3FN", "write 'f8E4M3FN'"),
        ("Index", "write 'index'"),
        ("AnyTensor", "write 'tensor'"),
        ("AnyMemRef", "write 'memref'"),
        ("AnySignlessInteger", "write 'SignlessInteger'"),
        ("AnyFlaot", "write 'AnyFloat'"),
        ("tensr", "write 'tensor'"),
        ("int32", "write 'i32'"),
        ("Bool", "write 'i1'"),
        ("Nubmer", "write 'Number'"),
        ("buffer", "write 'Buffer'"),
        ("Mode", "the attribute of that name is not a type"),
        ("AnyRankedTensor", "define it under 'sets'"),
        ("SignlessIntegerLike", "define it under 'sets'"),
        ("F32Tensor", "define it under 'sets'"),
        ("Toy_Tensor", "define it under 'sets'"),
    ],
)
def test_a_variable_that_reads_as_a_type(write, name, advice):
    op = f"ops:\n  a:\n    operands: {{x: {name}, y: {name}}}\n"
    (warning,) = warnings_of(write, NAMES + op)
    assert warning.startswith(
        f"8:19: '{name}' is a type variable here, so any type will do; {advice}"
    )


def test_one_mention_in_a_variadic_is_warned_of(write):
    (warning,) = warnings_of(write, "ops:\n  a: {operands: {x: 'Variadic[I8]'}}\n")
    assert "write 'i8'" in warning


def test_a_rewrite_rule_is_warned_of_too(write):
    (warning,) = warnings_of(
        write,
        "ops:\n  a: {operands: {x: T, y: T}, results: {r: T}}\n"
        "rewrites:\n  s:\n    rules:\n      r:\n"
        "        match: a(x[F32], _[F32])\n        replace: x\n",
    )
    assert warning.startswith("9:20: 'F32' is a type variable")


@pytest.mark.parametrize(
    "op",
    [
        "{operands: {x: T, y: T, a: Element, b: Element, c: Out, d: Out}}",
        "{operands: {x: 'tensor[f32, I1, I2]', y: 'tensor[f32, I2, I1]'}}",
        "{operands: {x: Index}, overloads: [{Index: [i32, i64]}]}",
    ],
)
def test_real_variables_get_no_warning(write, op):
    assert warnings_of(write, f"ops:\n  a: {op}\n") == []


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("Type[AnyFloat]", "f32", "i32"),
        ("Type[Number]", "f32", "f16"),
        ("Type[SignedInteger]", "si8", "i8"),
        ("Type[Buffer]", "'!toy.buffer'", "i32"),
        ("Type[f32 | f16]", "f16", "'!toy.buffer'"),
        ("Type[tensor[f32, 2, *_]]", "'tensor<2x3xf32>'", "'tensor<3x2xf32>'"),
        ("Type[tensor & Static]", "'tensor<2xf32>'", "'tensor<?xf32>'"),
        ("Type[complex[f32]]", "'complex<f32>'", "'complex<f64>'"),
        ("Optional[Number[i8]]", "'3 : i8'", "3"),
        ("Dense[vector]", "'dense<1> : vector<2xi8>'", "'dense<1> : tensor<2xi8>'"),
        ("DenseArray[I64, _, _]", "[1, 2]", "[1]"),
        ("DenseArray[I64, n, n]", "[2, 2]", "[1, 2]"),
    ],
)
def test_a_default_that_its_kind_refuses(write, kind, good, bad):
    op = NAMES + f"ops:\n  a:\n    attributes:\n      k: >-\n        {kind} = "
    assert warnings_of(write, op + good) == []
    assert warnings_of(write, op + bad) == [
        f"10:{12 + len(kind)}: the default {bad} is not a value of "
        f"{kind.replace('Optional[Number[i8]]', 'Number[i8]')}, so each use of it fails"
    ]


def test_the_default_of_a_parameter(write):
    (warning,) = warnings_of(
        write, "types:\n  B:\n    parameters:\n      e: AnyFloat = i8\n"
    )
    assert warning.startswith("6:21: the default i8 is not a value of AnyFloat")


def test_an_idle_run_repeats_the_warnings(write, opgen):
    write("toy/ops.yaml", ODS_HABIT)
    first, idle = (opgen("generate", "toy", "-o", "out") for _ in range(2))
    assert (first.returncode, idle.returncode, idle.stdout) == (0, 0, "")
    assert first.stderr.startswith("toy/ops.yaml:5:19: warning: 'F32' is a type")
    assert idle.stderr == first.stderr


def test_a_new_project_fails_on_a_warning(write, opgen, tmp_path):
    opgen("init", "toy")
    write("defs/toy/ops.yaml", ODS_HABIT)
    done = opgen("generate")
    assert done.returncode == 1
    assert done.stderr.startswith("defs/toy/ops.yaml:5:19: error: 'F32' is a type")
    assert not (tmp_path / "generated").exists()


def test_a_wrong_member_hides_no_other_mistake(write):
    op = """\
ops:
  a:
    attributes: {k: I33x, n: I32}
    operands:
      x: tensro[T, N]
      y: tensor[T, 4]
      z: AnyFlaot
    results: {r: "tensor[T, M]"}
    let: {M: N + k}
    overloads: [{T: f33}]
    where: [M > 0, n > "one", rank(y) == Q]
    regions: {body: {terminator: nope}}
    format: $x $y $k $body
"""
    assert errors_of(write, op) == [
        "unknown attribute kind 'I33x'",
        "unknown type 'tensro'",
        "'AnyFlaot' is bound but never used",
        "unknown type 'f33'",
        "'\"one\"' is of sort str, but int is needed here",
        "'Q' is never bound",
        "unknown op 'nope'",
        "the format has no place for other attributes",
        "the format omits the operand 'z'",
    ]


def test_suggestions_do_not_grow_with_the_mistakes(write, monkeypatch):
    searches = []
    monkeypatch.setattr(errors, "suggestion", lambda *given: searches.append(0) or "")
    ops = "".join(f"  o{n}: {{operands: {{x: 'Kind{n}[f32]'}}}}\n" for n in range(200))
    assert len(errors_of(write, "ops:\n" + ops)) == 200
    assert len(searches) == problems.MOST_SUGGESTIONS


def test_the_usual_alias_of_numpy_is_no_module(write):
    op = "{operands: {x: T}, results: {y: T}, computes: {numpy: np.flip(x)}}"
    assert warnings_of(write, f"ops:\n  flip: {op}\n") == [
        "4:63: 'np' is imported by that name; write numpy.flip"
    ]

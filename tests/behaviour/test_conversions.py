"""Conversions, and the passes that a spec declares."""

import re

import pytest

from opgen import ir, passes
from opgen.model.vocabulary import TAKEN_FLAGS

SPEC = """
opgen: 1
dialect: toy
types:
  Word: {mnemonic: word, parameters: {bits: Int}}
bases:
  Plain:
    traits: [pure]
    format: operands attr-dict `:` functional-type(operands, results)
ops:
  add: {extends: Plain, operands: {lhs: T & Word, rhs: T}, results: {sum: T}}
  twice: {extends: Plain, operands: {input: T & Word}, results: {output: T}}
  odd: {extends: Plain, operands: {input: T & Word}, results: {output: T}}
  show: {operands: {input: Word}, format: $input attr-dict `:` qualified(type($input))}
conversions:
  to-arith:
    illegal: [toy]
    legal: [show]
    types:
      - {match: "Word[32]", replace: i32}
      - {match: "Word[N]", where: N <= 64, replace: i64}
    rules:
      add:
        match: add(a[Word[N]], b)
        where: N <= most_bits
        replace: arith.addi(a, b)
      twice: {match: twice(x), replace: "arith.addi(x, x)"}
rewrites:
  doubling:
    rules:
      same: {match: "add(x, x)", where: is_on, replace: twice(x)}
passes:
  lower:
    summary: Lowers words.
    options:
      most_bits: {type: int, default: 64, summary: The widest sum.}
    conversion: to-arith
  double:
    options:
      is_on: {type: bool, default: true}
    rewrites: doubling
  label:
    options:
      mode: {type: [quick, slow], default: quick}
      sizes: {type: "list[int]", default: [1]}
    hook: label
  all:
    pipeline: double, lower{most-bits=32}
"""
HOOKS = """
from opgen import ir

def label(op, *, mode, sizes):
    op.attributes["toy.label"] = ir.StringAttr(f"{mode} {list(sizes)}")
"""
W = "!toy.word<32>"


@pytest.fixture
def toy(make_dialect):
    return make_dialect({"ops.yaml": SPEC, "hooks.py": HOOKS})


def function(*lines, type=W):
    body = "\n".join(lines).replace("W", type)
    return f"func.func @f(%x: {type}, %c: i1) -> {type} {{\n{body}\n}}"


SUM = function("%0 = toy.add %x, %x : (W, W) -> W", "return %0 : W")


def test_signatures_calls_and_branches_follow(toy):
    lines = [
        "%0 = toy.add %x, %x : (W, W) -> W",
        "%1 = call @f(%0, %c) : (W, i1) -> W",
        "cf.cond_br %c, ^end(%1 : W), ^end(%x : W)",
        "^end(%y: W):",
        "return %y : W",
    ]
    module = ir.parse(function(*lines))
    toy.lower(module)
    lines[0] = "%0 = arith.addi %x, %x : W"
    assert str(module) == str(ir.parse(function(*lines, type="i32")))


def test_the_first_type_rule_that_fits_counts(toy):
    module = ir.parse(SUM.replace("<32>", "<48>"))
    toy.lower(module)
    assert "arith.addi %arg0, %arg0 : i64" in str(module)


def test_a_legal_op_gets_one_cast(toy):
    shown = "toy.show %0 : W"
    lines = ["%0 = toy.twice %x : (W) -> W", shown, shown, "return %0 : W"]
    module = ir.parse(function(*lines))
    toy.lower(module)
    assert str(module).count("unrealized_conversion_cast") == 1
    assert f"unrealized_conversion_cast %0 : i32 to {W}" in str(module)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%1 = toy.odd %0 : (W) -> W", "toy.odd: .* no rule matches this op"),
        (
            "%1 = toy.add %0, %0 : (W, W) -> W",
            r"toy.add: .* no rule applies\n  add: N <= most_bits must hold, but N is 32",
        ),
    ],
)
def test_a_failure_says_why_and_changes_nothing(toy, line, message):
    module = ir.parse(function("%0 = toy.twice %x : (W) -> W", line, "return %1 : W"))
    before, ops = str(module), list(module.walk())
    with pytest.raises(ir.Error, match=f"3:6: error: {message}"):
        toy.lower(module, most_bits=16)
    assert (str(module), list(module.walk())) == (before, ops)
    module.verify()


def test_a_long_chain_does_not_recurse(toy):
    lines = [f"%{i + 1} = toy.twice %{i} : (W) -> W" for i in range(5000)]
    module = ir.parse(
        function("%0 = toy.twice %x : (W) -> W", *lines, "return %5000 : W")
    )
    toy.lower(module)
    assert {op.name for op in module.walk()} == {
        "builtin.module",
        "func.func",
        "arith.addi",
        "func.return",
    }


def test_rules_see_the_options_of_their_pass(toy):
    module = ir.parse(SUM)
    toy.double(module, is_on=False)
    assert "toy.add" in str(module)
    toy.double(module)
    assert "toy.twice" in str(module)


def test_a_hook_gets_typed_options(toy):
    module = ir.parse("")
    toy.label(module)
    assert module.attributes["toy.label"].value == "quick [1]"
    passes.run(module, "label{mode=slow sizes=2,3}")
    assert module.attributes["toy.label"].value == "slow [2, 3]"


def test_each_pass_is_a_flag(toy, opgen):
    def run(*flags):
        return opgen("opt", "--load", "generated/toy", *flags, input=SUM)

    assert "arith.addi" in run("--all").stdout
    assert "no rule applies" in run("--lower=most-bits=8").stderr
    assert "Lowers words." in run("--help").stdout


def test_the_reference_page_lists_them(toy, tmp_path):
    page = (tmp_path / "generated/toy/README.md").read_text()
    assert "### `--lower`\n\nLowers words." in page
    assert "| `most_bits` | `int` | `64` | The widest sum. |" in page
    assert "| `Word[32]` | `i32` |" in page


def test_no_pass_can_take_a_flag_of_the_command(opgen):
    usage = opgen("opt", "--help").stdout
    flags = re.findall(r"(?m)(?:^  |(?<=, ))--?([a-z][\w-]*)", usage)
    assert set(flags) >= {"cse", "load"}
    # Two dialects may share the name of a pass.
    assert set(flags) - {"tosa-to-spirv"} <= set(TAKEN_FLAGS)


def test_a_type_that_cannot_be_made_is_reported_at_its_op(make_dialect):
    spec = SPEC.replace("replace: i32}", 'replace: "memref[tuple[i32]]"}')
    toy = make_dialect({"ops.yaml": spec, "hooks.py": HOOKS})
    module = ir.parse(function("return %x : W"))
    with pytest.raises(ir.Error, match=f"1:1: error: func.func: cannot convert {W}"):
        toy.lower(module)

"""The flags of `opgen opt` that run passes."""

import re

import pytest

SOURCE = """
func.func private @used() { return }
func.func @f(%x: i32) -> i32 {
  %unused = constant @used : () -> ()
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %x, %x : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
"""
SPEC = """
opgen: 1
dialect: toy
ops:
  a: {format: attr-dict}
  b: {format: attr-dict}
  c: {format: attr-dict}
rewrites:
  first: {rules: {step: {match: a(), replace: b()}}}
  second: {rules: {step: {match: b(), replace: c()}}}
passes:
  spoil: {summary: Erases each return., hook: spoil}
  tag:
    summary: Tags 100% of the module.
    hook: tag
    options:
      text: {type: str, default: none, summary: What to write.}
      times: {type: int, default: 1}
"""
HOOKS = """
from opgen import ir

def spoil(op):
    for each in op.walk():
        if each.name == "func.return":
            each.erase()

def tag(op, *, text, times):
    op.attributes["toy.tag"] = ir.StringAttr(text * times)
"""


@pytest.fixture
def with_toy(make_dialect, opgen):
    make_dialect({"ops.yaml": SPEC, "hooks.py": HOOKS})
    return lambda *flags, input=SOURCE: opgen(
        "opt", *flags, "--load", "generated/toy", input=input
    )


def dumped(done):
    return re.findall(r"IR Dump After (\S+)", done.stderr)


def test_passes_run_in_the_order_given(opgen):
    assert "@used" not in opgen("opt", "--cse", "--symbol-dce", input=SOURCE).stdout
    assert "@used" in opgen("opt", "--symbol-dce", "--cse", input=SOURCE).stdout


@pytest.mark.parametrize(
    "flags",
    [
        ["-cse", "-", "-symbol-dce"],
        ["--pass-pipeline", "cse,symbol-dce"],
        ["--pass-pipeline=builtin.module(func.func(cse), symbol-dce)"],
        ["-pass-pipeline=builtin.module(cse,symbol-dce)"],
    ],
)
def test_other_spellings(opgen, flags):
    done = opgen("opt", *flags, input=SOURCE)
    assert done.stdout == opgen("opt", "--cse", "--symbol-dce", input=SOURCE).stdout
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "flags", ["--cse in.mlir -o out", "-oout in.mlir --cse", "-o out --cse -- in.mlir"]
)
def test_files_may_stand_anywhere(opgen, write, tmp_path, flags):
    write("in.mlir", SOURCE)
    assert opgen("opt", *flags.split()).returncode == 0
    assert (tmp_path / "out").read_text().count("arith.addi") == 1


def test_printing_after_each_pass(opgen):
    flags = "--cse", "--inline", "--cse", "--mlir-print-op-generic"
    done = opgen("opt", *flags, "--mlir-print-ir-after-all", input=SOURCE)
    assert dumped(done) == ["cse", "inline", "cse"]
    assert done.stdout == opgen("opt", *flags, input=SOURCE).stdout
    assert done.stderr.rpartition("//----- //\n")[2] == done.stdout


def test_timing_adds_up_the_parts_of_a_file(opgen):
    flags = "--cse", "--canonicalize", "--mlir-timing", "--split-input-file"
    done = opgen("opt", *flags, input=f"{SOURCE}// -----{SOURCE}")
    rows = re.findall(r"\( *([\d.]+)%\)  (.*)", done.stderr)
    assert [name for _, name in rows] == [
        "Parser",
        "cse",
        "canonicalize",
        "Output",
        "Rest",
        "Total",
    ]
    assert sum(float(share) for share, _ in rows[:-1]) == pytest.approx(100, abs=0.5)
    assert done.stdout.count("arith.addi") == 2


@pytest.mark.parametrize(
    "flags, status, message",
    [
        (["--canonicalise"], 2, "did you mean '--canonicalize'?"),
        (["--tosa-fold"], 2, "is a rule set, not a pass; write --rewrite tosa-fold"),
        (["--pass-pipeline=tosa-fold"], 1, "write rewrite{sets=tosa-fold}"),
        (["--inline{max-growth=9}"], 2, 'as --inline="max-growth=9"'),
        (["--load", "opgen.dialects.cf", "--toy-lower"], 2, "--help lists the passes"),
        (["--toy-lower"], 2, "a dialect's passes need its --load"),
        (
            ["--cse", "--pass-pipeline=cse"],
            2,
            "--pass-pipeline cannot be used with --cse",
        ),
        (
            ["--pass-pipeline=cse", "--pass-pipeline=inline"],
            2,
            "--pass-pipeline may be given only once",
        ),
        (["-o", "--cse"], 2, "expected one argument"),
        (["--cse=fast"], 1, "the pass 'cse' has no option 'fast'"),
        (["--inline=max-growth=many"], 1, "takes an integer, not 'many'"),
        (
            ["--pass-pipeline=any(cse,inlin)"],
            1,
            "did you mean 'inline'?\nany(cse,inlin)\n        ^",
        ),
    ],
)
def test_bad_flags_are_refused_before_the_input_is_read(opgen, flags, status, message):
    done = opgen("opt", "missing.mlir", *flags)
    assert message in done.stderr
    assert (done.returncode, done.stdout) == (status, "")


def test_a_dialect_s_pass_is_a_flag(with_toy):
    assert 'toy.tag = "none"' in with_toy("--tag").stdout
    assert 'toy.tag = "a ba b"' in with_toy("--tag=text='a b' times=2").stdout
    assert 'toy.tag = "x"' in with_toy("--toy.tag={text=x}").stdout
    help = " ".join(with_toy("--help").stdout.split())
    assert (
        "--tag Tags 100% of the module. [text=str: What to write (default: none)]"
        in help
    )
    assert "--symbol-dce Erase" in help


def test_the_ir_is_verified_after_each_pass(with_toy, tmp_path):
    done = with_toy(
        "--cse", "--spoil", "--tag", "--mlir-print-ir-after-all", "-o", "out"
    )
    assert re.search(
        r"<stdin>:\d+:\d+: error: .*\(after the pass 'spoil'\)", done.stderr
    )
    assert dumped(done) == ["cse"]
    assert done.returncode == 1 and not (tmp_path / "out").exists()


def test_rule_sets_apply_together_where_the_first_is_named(with_toy):
    flags = "--cse --rewrite second --tag --rewrite=first --mlir-print-ir-after-all"
    done = with_toy(*flags.split(), input="toy.a")
    assert dumped(done) == ["cse", "rewrite", "tag"] and "toy.c" in done.stdout
    pipeline = "--pass-pipeline=rewrite{sets=second},rewrite{sets=first}"
    assert "toy.b" in with_toy(pipeline, input="toy.a").stdout


def test_an_error_of_a_pass_can_be_expected(opgen):
    source = "// expected-error @+1 {{is not a symbol table}}\nfunc.func private @f()"
    done = opgen(
        "opt", "--verify-diagnostics", "--pass-pipeline=func.func(inline)", input=source
    )
    assert (done.returncode, done.stderr) == (0, "")

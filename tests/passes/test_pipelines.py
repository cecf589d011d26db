"""Reading pipelines, and running them from Python."""

import io
import re

import pytest
from mlir_opt import mlir_prints
from pass_checks import after, assert_linear, lines, named, parsed, symbols
from quick import imported
from random_programs import program

from opgen import ir, passes

SPEC = """
opgen: 1
dialect: steps
passes:
  note:
    summary: Records its options.
    hook: note
    options:
      count: {type: int, default: 1}
      scale: {type: float, default: 0.5}
      is_on: {type: bool, default: false}
      text: {type: str, default: plain}
      mode: {type: [fast, exact], default: fast}
      sizes: {type: "list[int]", default: []}
      words: {type: "list[str]", default: []}
  spoil: {summary: Erases each return., hook: spoil}
  rename: {summary: Renames a function., hook: rename}
  refuse: {summary: Fails., hook: refuse}
  again: {summary: Runs itself., hook: again}
  tidy: {summary: Runs two others., pipeline: "cse, symbol-dce"}
"""
HOOKS = """
import sys

from opgen import ir, passes

def note(op, **options):
    sys.modules[ir.find_dialect("steps").package].seen.append((op, options))

def spoil(op):
    for each in op.walk():
        if each.name == "func.return":
            each.erase()

def rename(op):
    op.sym_name += "_new"

def refuse(op):
    raise op.error("is not to my taste")

def again(op):
    passes.run(op, "again")
"""
SOURCE = """
func.func private @g() { return }
func.func @f(%x: i32) {
  %0 = arith.addi %x, %x : i32
  call @g() : () -> ()
  return
}
module @inner {
  func.func @h(%x: i32) {
    %0 = arith.addi %x, %x : i32
    return
  }
}"""


@pytest.fixture(scope="module", autouse=True)
def steps(tmp_path_factory):
    files = {"steps/ops.yaml": SPEC, "steps/hooks.py": HOOKS}
    with imported(tmp_path_factory.mktemp("steps"), files) as package:
        yield package


@pytest.fixture
def seen(steps):
    """The op and the options of each run of `note`."""
    steps.seen = []
    return steps.seen


def run(pipeline, **options):
    return after(passes.run, SOURCE, pipeline=pipeline, **options)


def test_passes_run_in_order(seen):
    run("note{count=3}, cse, steps.note, note{count=2}")
    assert [options["count"] for _, options in seen] == [3, 1, 2]


@pytest.mark.parametrize("pipeline", ["", " ", "builtin.module()", "func.func()"])
def test_an_empty_pipeline_changes_nothing(pipeline):
    assert str(run(pipeline)) == str(parsed(SOURCE))


@pytest.mark.parametrize(
    "pipeline, names",
    [
        ("note", [None]),
        ("builtin.module(note)", [None]),
        ("any(note)", [None]),
        ("func.func(note)", ["g", "f"]),
        ("builtin.module(func.func(note, note))", ["g", "g", "f", "f"]),
        ("builtin.module(any(note))", ["g", "f", "inner"]),
        ("builtin.module(builtin.module(func.func(note)), note)", ["h", None]),
    ],
)
def test_a_nested_pipeline_runs_on_the_ops_directly_inside(seen, pipeline, names):
    run(pipeline)
    assert [op.sym_name for op, _ in seen] == names


def test_a_pipeline_may_start_at_a_function():
    module = parsed(SOURCE)
    function = ir.SymbolTable(module)["f"]
    passes.run(function, "func.func(cse)")
    assert [op.parent.sym_name for op in named(module, "arith.addi")] == ["h"]
    with pytest.raises(ir.Error, match="meant for builtin.module"):
        passes.run(function, "builtin.module(cse)")


@pytest.mark.parametrize(
    "text, name, value",
    [
        ("count=-4", "count", -4),
        ("count=0x10", "count", 16),
        ("scale=1e3", "scale", 1000.0),
        ("is-on", "is_on", True),
        ("is_on=false count=2", "is_on", False),
        ("is-on count=2", "count", 2),
        ("mode=exact", "mode", "exact"),
        ('text="a b, {c"', "text", "a b, {c"),
        ("text={cse, inline{max-growth=1}}", "text", "cse, inline{max-growth=1}"),
        ("text= count=2", "text", ""),
        ("sizes=1,2,3", "sizes", (1, 2, 3)),
        ("sizes={1, 2}", "sizes", (1, 2)),
        ("sizes=", "sizes", ()),
        ("words=a,'b,c',{d e}", "words", ("a", "b,c", "d e")),
        ("words={a,b},{c}", "words", ("a,b", "c")),
    ],
)
def test_options(seen, text, name, value):
    run(f"note{{{text}}}")
    assert seen[0][1][name] == value


@pytest.mark.parametrize(
    "pipeline, column, message",
    [
        (
            "cse,canonicalise",
            5,
            "unknown pass 'canonicalise'; did you mean 'canonicalize'?",
        ),
        ("zzz", 1, "unknown pass 'zzz'; the passes are canonicalize, cse, "),
        ("nowhere.cse", 1, "unknown pass 'nowhere.cse'"),
        ("cse,", 5, "expected the name of a pass or an op, not the end"),
        ("cse inline", 5, "expected `,` or the end of the pipeline, not `i`"),
        ("cse)", 4, "expected `,` or the end of the pipeline, not `)`"),
        ("any(cse", 8, "expected `,` or `)`, not the end"),
        ("func(cse)", 1, "expected `any` or an op's full name, not 'func'"),
        ("func.fun(cse)", 1, "the dialect 'func' has no op 'fun'"),
        (
            "func.func",
            1,
            "'func.func' is an op; write its passes behind it, as in func.func(cse)",
        ),
        ("inline(max-growth=1)", 1, "a pass takes its options in braces"),
        ("cse{fast}", 5, "the pass 'cse' has no option 'fast'; it has none"),
        ("note{cont=1}", 6, "did you mean 'count'?"),
        ("note{count}", 6, "the option 'count' needs `=` and a value"),
        ("note{count=x}", 12, "the option 'count' takes an integer, not 'x'"),
        ("note{count=1 count=2}", 14, "the option 'count' is given twice"),
        ("note{count=1,mode=fast}", 12, "options are separated by spaces"),
        ("note{sizes=1,b}", 12, "takes an integer, not 'b'"),
        ("note{is-on=maybe}", 12, "takes true or false, not 'maybe'"),
        ("note{mode=slow}", 11, "takes fast or exact, not 'slow'"),
        ("note{text='a}", 11, "this quote is never closed"),
        ("note{count=1", 13, "expected `}`, not the end"),
        ("rewrite", 1, "name the rule sets"),
        ("rewrite{sets=nothing}", 9, "nothing"),
        pytest.param("any(" * 5000, 517, "nests more than 128 deep", id="deep"),
    ],
)
def test_a_bad_pipeline_is_refused_at_its_place(pipeline, column, message):
    module = parsed(SOURCE)
    with pytest.raises(ir.Error, match=re.escape(message)) as caught:
        passes.run(module, pipeline)
    assert (caught.value.location.file, caught.value.location.column) == (
        "<pipeline>",
        column,
    )
    assert str(module) == str(parsed(SOURCE))


def test_arguments_of_the_wrong_sort():
    with pytest.raises(ir.Error, match="give the pipeline as a string"):
        run(["cse"])
    with pytest.raises(ir.Error, match="expected a stream"):
        run("cse", timing=True)


def test_an_anchor_must_be_isolated():
    with pytest.raises(ir.Error, match="arith.addi: is not isolated from above"):
        run("func.func(arith.addi(cse))")


def test_the_pass_that_breaks_the_ir_is_named_and_is_the_last(seen):
    with pytest.raises(ir.Error, match=r"\(after the pass 'spoil'\)"):
        run("cse, spoil, note")
    assert not seen


def test_a_nested_pass_is_held_to_the_ops_around_it():
    with pytest.raises(ir.Error, match=r"func.call: .*\(after the .*rename"):
        run("func.func(rename)")


@pytest.mark.parametrize("pipeline", ["cse", "func.func(cse)"])
def test_no_pass_is_blamed_for_bad_input(pipeline):
    module = parsed(SOURCE)
    named(module, "func.return")[0].erase()
    with pytest.raises(ir.Error) as caught:
        passes.run(module, pipeline)
    assert "after" not in caught.value.message


def test_a_pass_that_fails_is_named():
    with pytest.raises(ir.Error, match="is not to my taste") as caught:
        run("cse, refuse")
    assert "in the pass 'refuse'" in caught.value.render()


def test_a_pass_that_runs_itself_is_stopped():
    with pytest.raises(ir.Error, match="runs itself: again -> again"):
        run("again")
    assert symbols(run("inline")) == ["f", "inner", "h"]


def test_the_ir_is_printed_after_each_pass():
    stream = io.StringIO()
    module = run("inline, tidy", print_after=stream)
    parts = re.split(r"// -----// IR Dump After (\S+) //----- //\n", stream.getvalue())
    assert parts[1::2] == ["inline", "cse", "symbol-dce", "tidy"]
    assert parts[2].strip() == str(run("inline")).strip()
    assert parts[-1].strip() == str(module).strip()


def test_each_pass_has_a_row_of_the_timing():
    stream = io.StringIO()
    run("cse, func.func(canonicalize), tidy, cse", timing=stream)
    rows = re.findall(r"%\)  (.*)", stream.getvalue())
    assert rows == [
        "cse",
        "'func.func' Pipeline",
        "  canonicalize",
        "tidy",
        "  cse",
        "  symbol-dce",
        "cse",
        "Rest",
        "Total",
    ]


def test_two_dialects_with_one_pass_name_need_their_prefixes(make_dialect):
    make_dialect("opgen: 1\ndialect: toy\npasses: {tidy: {pipeline: inline}}")
    with pytest.raises(ir.Error, match="write 'steps.tidy' or 'toy.tidy'"):
        run("tidy")
    assert str(run("toy.tidy")) == str(run("inline"))


def test_a_pass_on_each_function_takes_linear_work():
    one = "func.func @f{i}(%x: i32) {{ %0 = arith.addi %x, %x : i32\nreturn }}"
    assert_linear(
        lambda module: passes.run(module, "func.func(cse, canonicalize, infer-types)"),
        lambda size: lines(one, size),
    )


@pytest.mark.parametrize(
    "inside",
    ["symbol-dce,func.func(cse)", "any(cse,cse),symbol-dce", "builtin.module(cse)"],
)
def test_mlir_reads_a_pipeline_alike(tool, inside):
    pipeline = f"builtin.module({inside})"
    sources = [SOURCE, *map(program, range(5))]
    answers = mlir_prints(tool("iree-opt"), sources, f"--pass-pipeline={pipeline}")
    for source, answer in zip(sources, answers, strict=True):
        assert str(after(passes.run, source, pipeline=pipeline)).strip() == answer

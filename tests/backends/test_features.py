"""Generates the dialects in tests/dialects, which use each feature of the spec language."""

import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from quick import private_dialects

from opgen import ir
from opgen.cli import main

ROOT = Path(__file__).resolve().parents[2]
DIALECTS = ROOT / "tests" / "dialects"
CHUNKS = (DIALECTS / "kit.mlir").read_text(encoding="utf-8").split("\n// -----\n\n")
NAMES = ("kit", "guest", "blank")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("features")
    shutil.copytree(DIALECTS, directory / "defs")
    specs = [str(directory / "defs" / name) for name in NAMES]
    assert main(["generate", *specs, "-o", str(directory / "out")]) == 0
    with private_dialects(directory):
        for name in NAMES:
            ir.load_dialect(directory / "out" / name)
        yield directory


@pytest.fixture
def kit(project):
    return sys.modules["kit"]


@pytest.fixture
def guest(project):
    return sys.modules["guest"]


def values(*types):
    block = ir.Block()
    return [block.add_argument(ir.parse_type(text)) for text in types]


def body(module, generic=False):
    return textwrap.dedent("".join(ir.to_text(module, generic).splitlines(True)[1:-1]))


def in_function(text):
    arguments = (
        "%i: i32, %u: ui8, %f: f32, %x: index, %h: tensor<4xf16>, %q: tensor<?xf16>"
    )
    return f"func.func @f({arguments}) {{\n{text}\nreturn\n}}"


@pytest.mark.parametrize("text", CHUNKS, ids=range(len(CHUNKS)))
def test_text_comes_back_from_both_forms(project, text):
    module = ir.parse(text)
    assert body(module) == text
    assert body(ir.parse(ir.to_text(module, generic=True))) == text
    assert body(ir.parse(ir.to_text(module, debug_info=True))) == text


@pytest.mark.parametrize(
    "text",
    [
        '"kit.either"() <{unit = "cm"}> : () -> ()',
        '"kit.either"() <{fast, why = "no"}> : () -> ()',
        '"kit.bare"() {note} : () -> ()',
        '%0 = "kit.named"() <{label = "a" : i8}> : () -> i32',
        '"kit.bare"() <{items = []}> : () -> ()',
        '"kit.by_hand"() <{count = 1 : i64}> {note} : () -> ()',
        '%0 = "kit.same"(%h, %q) : (tensor<4xf16>, tensor<?xf16>) -> tensor<4xf16>',
        '%0 = "kit.same"(%h, %h) : (tensor<4xf16>, tensor<4xf16>) -> tensor<?xf16>',
        '%0 = "kit.same"(%h, %h) : (tensor<4xf16>, tensor<4xf16>) -> tensor<4xf32>',
        '"kit.scope"() <{sym_name = "s"}> ({\n^bb0:\n}) : () -> ()',
    ],
)
def test_what_a_format_would_lose_prints_in_generic_form(project, text):
    module = ir.parse(in_function(text), verify=False)
    printed = ir.to_text(module)
    assert text[text.index('"') : text.index("(")] in printed
    again = ir.parse(printed, verify=False)
    assert ir.to_text(again, generic=True) == ir.to_text(module, generic=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kit.alike(%i, %f : i32, f32)", "T is i32 in values[0] but f32 in values"),
        ('%0 = kit.class 0 "n" %i %i []', "needs lambda_ > 0; lambda_ is 0"),
        ("kit.clauses wait wait", "the clause 'wait' is given twice"),
        ("kit.properties", "needs the attribute 'hidden'"),
        (
            "kit.properties shown 1 <{hidden = 1 : i32, shown = 2 : i32}>",
            "'shown' is given twice",
        ),
        ("kit.enums <fest>", "'fest' is not a case of Mode; did you mean 'fast'?"),
        ("kit.lists [] [] [i1] [] [1]()", "each element a FloatType, not [i1]"),
        ("kit.refer @nothing", "@nothing is not defined"),
        ("kit.alike( : ) {kit.other}", "'kit.other' is not known"),
        ("kit.checked() : ()", "needs an operand"),
        ("kit.checked(%u) * : (ui8)", "takes no unsigned operand"),
        ("guest.checked() : ()", "needs an operand"),
        ("guest.checked(%i, %i, %i) *** : (i32, i32, i32)", "is too wide"),
        ("kit.loop( : ) {}", "the arguments of body must be (index), not ()"),
        (
            "builtin.module { kit.scope @s { func.func private @g() } }",
            "body holds only ops of kit",
        ),
        ("kit.jump ^a(%i : i32)\n^a:", "the operands for first must be (), not (i32)"),
        (
            '"kit.groups"(%i) <{operandSegmentSizes = array<i32: 1, 0>, '
            "row_sizes = array<i32: 2>, plain_sizes = array<i32>}> : (i32) -> ()",
            "has 1 operand, but segments of [2]",
        ),
        ("kit.defaults {type = !kit.queue<depth = 0>}", "a queue holds something"),
        ("kit.defaults {type = !kit.queue<open = true>}", "'depth' is missing"),
        ("kit.defaults {type = !kit.buffer<1x1x1xf32>}", "needs len(shape) <= 2"),
        ("kit.defaults {type = !kit.pair<i1, i1>}", "second must be Held"),
    ],
)
def test_refused(project, text, message):
    with pytest.raises(ir.Error) as caught:
        ir.parse(in_function(text), filename="in.mlir")
    assert message in caught.value.message
    assert (caught.value.location.file, caught.value.location.line) == ("in.mlir", 2)


def test_clauses_are_read_in_any_order(project):
    assert body(ir.parse("kit.clauses level 1 wait")) == "kit.clauses wait level 1\n"


def test_builders_and_setters_keep_segment_sizes(kit):
    i, f, x = values("i32", "f32", "index")
    op = kit.Segments([i, i], None, x, x_types=[ir.i8], y_type=ir.i1)
    assert (op.a, op.b, op.c, op.y.type) == ((i, i), None, x, ir.i1)
    op.a, op.b = [], f
    assert op.operands == (f, x)
    assert str(op.properties["operandSegmentSizes"]) == "array<i32: 0, 1, 1>"
    groups = kit.Groups([[i, f], []])
    groups.plain = [[i], [i, i]]
    assert (groups.rows, groups.plain) == (((i, f), ()), ((i,), (i, i)))
    with pytest.raises(ir.Error, match="equal in size"):
        kit.Halves([i], [])


def test_variadic_results_are_inferred(kit):
    i, f = values("i32", "f32")
    op = kit.Copies([i, f], [])
    assert ([r.type for r in op.x], op.y) == ([ir.i32, ir.f32], ())
    op = kit.Copies([], [f, i])
    assert (op.x, [r.type for r in op.y]) == ((), [ir.f32, ir.i32])


def test_attributes_are_plain_values(kit):
    op = kit.Defaults()
    assert (op.stored, op.unstored, op.word, op.flag) == (7, 8, "class", False)
    assert (op.access, op.sizes, op.point) == ({"read", "run"}, (1, 2), kit.Point(1, 2))
    assert "stored" in op.properties and "unstored" not in op.properties
    op.flag, op.access, op.stored = True, "edit", 1
    assert op.access == {"read", "write"}
    assert str(op) == "kit.defaults stored 1 {access = #kit.access<edit>, flag}"
    with pytest.raises(ir.Error, match="stored: "):
        op.stored = "one"


def test_a_builder_takes_what_the_accessors_return(kit):
    for op in ir.parse(CHUNKS[3]).regions[0].entry:
        accessors = [n for n, m in vars(type(op)).items() if m in op._declared.values()]
        twin = type(op)(**{name: getattr(op, name) for name in accessors})
        assert str(twin).split("{")[0] == str(op).split("{")[0]
        assert all(getattr(twin, name) == getattr(op, name) for name in accessors)


def test_awkward_names_get_an_underscore(kit):
    (i,) = values("i32")
    op = kit.Class(i, i, [i], lambda_=1, name_="n", self_=True)
    assert (op.name, op.name_, op.in_, op.None_.type) == ("kit.class", "n", i, ir.i32)


def test_a_builder_makes_the_entry_block_and_terminator(kit):
    loop = kit.Loop(values("f32"))
    assert [a.type for a in loop.body.arguments] == [ir.index, ir.f32]
    assert [op.name for op in loop.body.entry] == ["kit.yield"]


def test_successors_can_be_set(kit):
    a, b = ir.Block(), ir.Block()
    op = kit.Jump(first=a, rest=[a])
    op.first, op.rest = b, [b, a]
    assert op.successors == (b, b, a)


def test_traits_and_methods(kit, guest):
    (i,) = values("i32")
    split = kit.Split(i, i)
    assert split.has_trait("pure") and split.has_trait("narrow")
    assert guest.Checked([i]).has_trait("kit.narrow")
    assert guest.Checked([i, i]).count(times=2) == 4
    assert kit.Pair(ir.f16, ir.f32).swapped() is kit.Pair(ir.f32, ir.f16)
    assert kit.Pair.twice(ir.f16).first is ir.f16


def test_a_type_refuses_what_its_format_would_lose(kit):
    with pytest.raises(ir.Error, match="note needs inner"):
        kit.Maybe(note="a")
    with pytest.raises(ir.Error, match="size excludes inner"):
        kit.Maybe(ir.i1, size=1)


def test_a_float_parameter_keeps_its_bits(kit):
    assert kit.Queue(1, scale=0.0) is not kit.Queue(1, scale=-0.0)
    assert kit.Queue(1, scale=float("nan")) is kit.Queue(1, scale=float("nan"))


def test_one_entry_gives_inference_and_verifier(kit):
    x, half = values("tensor<?x8x9xi8>", "tensor<1x?x9xf16>")
    assert str(kit.Pool(x, kernel=(2, 2)).output.type) == "tensor<?x4x4xi32>"
    assert str(kit.Pool(half, kernel=(3, 3)).output.type) == "tensor<1x?x3xf32>"
    assert str(kit.Cast(x, element_type=ir.f32).out.type) == "tensor<?x8x9xf32>"
    for arguments, message in [
        ({"kernel": (3, 1)}, "OH is not whole: 8 is not a multiple of 3"),
        ({"kernel": (16, 1)}, "the kernel is too tall; KH is 16, H is 8"),
        ({"kernel": (1,)}, "kernel must have 2 elements"),
        ({"kernel": (1, 1), "mode": "exact"}, "T = i8, mode = exact is not legal"),
    ]:
        with pytest.raises(ir.Error, match=message):
            kit.Pool(x, **arguments)


def test_patterns_look_into_types(kit):
    op = kit.Unwrap(
        *values(
            "!kit.pair<f32, !kit.cell<fast>>",
            "!kit.buffer<2x3xf32>",
            "tuple<f32, i1, i8>",
        )
    )
    assert [str(r.type) for r in op.results] == ["vector<3xf32>", "i1", "i8"]


def test_a_function_is_its_own_dialects_and_sees_no_unknown(kit, guest):
    known, unknown = values("tensor<9xi8>", "tensor<?xi8>")
    assert str(guest.Tiled(known).out.type) == "tensor<3xi8>"
    assert str(kit.Tiled(unknown).out.type) == "tensor<?xi8>"


def test_a_stub_goes_to_the_dialect_that_names_it(project, guest):
    assert "def check_lent(" in (project / "defs/blank/hooks.py").read_text()
    assert not (project / "defs/guest/hooks.py").exists()
    with pytest.raises(ir.UnfilledHook, match="check_lent"):
        guest.Borrower().verify()


@pytest.mark.parametrize(
    "rules", [["--isolated"], ["--config", ROOT / "pyproject.toml"]]
)
def test_generated_code_passes_ruff(project, rules):
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", *rules, "out"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_mypy_passes_code_and_stubs_but_not_wrong_arguments(project):
    """With an importable hooks module, mypy also holds each call against its stub."""
    typed = project / "typed"
    shutil.copytree(DIALECTS, typed / "defs")
    for name in ("kit", "blank"):
        hooks = f"opgen: 1\ndialect: {name}\nhooks: {name}_hooks\n"
        (typed / "defs" / name / "settings.yaml").write_text(hooks)
        (typed / f"{name}_hooks.py").write_text("")
    (typed / "pyproject.toml").write_text(
        '[tool.opgen]\ndefs = ["defs/*"]\noutput = "made"\npackage = "made"\n'
    )
    (typed / "use.py").write_text(textwrap.dedent("""\
        from made import kit
        from opgen import ir

        def use(x: ir.Value) -> int:
            kit.Pool(x, kernel=(1, 1), mode="fest")
            kit.Pool(x, kernel="wide")
            kit.Pool(3, kernel=(1, 1))
            kit.Defaults().stored = "one"
            return kit.Pool(x, kernel=(1, 1), mode="fast").kernel[0]
        """))
    roots = [str(ROOT / name) for name in ("runtime", "generated")]
    paths = [str(typed), str(ROOT / "generator"), *roots]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}

    def run(*command):
        options = {"cwd": typed, "env": env, "capture_output": True, "text": True}
        return subprocess.run([sys.executable, "-m", *command], **options)

    assert (done := run("opgen.cli", "generate")).returncode == 0, done.stderr
    files = ["made", "use.py", "kit_hooks.py", "blank_hooks.py"]
    done = run("mypy", "--strict", "--explicit-package-bases", *files)
    errors = [line for line in done.stdout.splitlines() if ": error: " in line]
    places = [error.partition(": ")[0] for error in errors]
    assert places == [f"use.py:{line}" for line in (5, 6, 7, 8)], done.stdout

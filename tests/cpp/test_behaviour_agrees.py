"""Interfaces, effects and control flow mean in C++ what they do in Python."""

import re
import shutil
from itertools import product
from pathlib import Path

import pytest
from cpp import build, generate, in_cpp, in_python
from quick import private_dialects

from opgen import ir
from opgen.cli import main

CELL = "!store.cell<3, f16>"
LOAD = f"store.load %c : {CELL}"
SAVE = f'"store.save"(%x, %c) : (f32, {CELL}) -> ()'


@pytest.fixture(scope="module")
def store(tmp_path_factory, tool):
    directory = tmp_path_factory.mktemp("store")
    specs = [directory / "measures", directory / "store"]
    for each in specs:
        shutil.copytree(Path(__file__).parent / each.name, each)
    generate(specs, directory / "out")
    with private_dialects(directory):
        for each in specs:
            ir.load_dialect(directory / "out" / each.name)
        yield build(tool, directory / "out/store")


def function(arguments, *lines):
    return "\n".join([f"func.func @f({arguments}) {{", *lines, "return", "}"])


def generic(name, *values, results="", regions=()):
    """Each value is named after its type: `%i32` is an `i32`."""
    listed = f"({', '.join(regions)})" if regions else ""
    operands = ", ".join(f"%{each}" for each in values)
    return f'"store.{name}"({operands}) {listed} : ({", ".join(values)}) -> ({results})'


def region(arguments, *lines):
    listed = ", ".join(f"%a{index}: {type}" for index, type in enumerate(arguments))
    return "\n".join([f"{{^bb0({listed}):", *lines, "}"])


def assert_same_verdicts(command, texts):
    """Return the errors of both languages, for the texts that they refuse."""
    errors = []
    for text, (printed, message) in zip(texts, in_cpp(command, texts), strict=True):
        wanted, wanted_message = in_python(text)
        assert printed == wanted, f"{text}\nC++: {message}\nPython: {wanted_message}"
        errors += [] if printed else [(message, wanted_message)]
    assert 0 < len(errors) < len(texts)
    return errors


def test_regions_give_and_take_the_same_values(store):
    lists = [(), ("i32",), ("f32",), ("i32", "i1")]
    ends = [generic("yield", *each) for each in lists]
    ends += [generic("condition", "i1", *each) for each in lists] + [generic("leave")]
    jump = '"store.jump"()[^next] : () -> ()\n^next:'
    bodies = ["{}", *(region((), end) for end in ends), region((), jump, ends[1])]
    ops = [
        generic(name, results=", ".join(results), regions=[body])
        for name, results, body in product(["scope", "choose"], lists, bodies)
    ]
    for pair in product(bodies, repeat=2):
        ops.append(generic("choose", results="i32", regions=pair))
        ops.append(f'"store.map"(%t) ({", ".join(pair)}) : (tensor<2xi32>) -> ()')
    counted = [("i32",), ("index", "i32"), ("f32",), ()]
    for inits, before, end, after in product(lists[:3], counted, ends[4:7], counted):
        regions = [region(before, end), region(after, ends[1])]
        ops.append(generic("loop", *inits, results="i32", regions=regions))
    arguments = "%i1: i1, %i32: i32, %f32: f32, %t: tensor<2xi32>"
    texts = [function(arguments, each) for each in ops]
    for message, wanted in assert_same_verdicts(store, texts):
        assert re.sub(r"^'(\S+)' op", r"\1:", message) == wanted


def test_a_broken_terminator_is_refused_before_it_is_asked(store):
    scope = generic("scope", regions=[region((), generic("condition"))])
    ((printed, message),) = in_cpp(store, [function("", scope)])
    assert not printed and "'store.condition' op expected 1 or more operands" in message


def test_a_pattern_takes_the_types_that_implement_an_interface(store):
    texts = []
    for type in (CELL, "!store.handle", "f32", "tensor<2xf32>", "!store.box<f32>"):
        texts += [
            function(f"%c: {type}, %x: f32", line)
            for line in (
                f"store.load %c : {type}",
                f'"store.drop"(%c) : ({type}) -> ()',
                f'"store.save"(%x, %c) : (f32, {type}) -> ()',
                f'"store.new"() : () -> !store.box<{type}>',
            )
        ]
        texts.append(function(f"%b: !store.box<{type}>"))
    assert_same_verdicts(store, texts)


def summed(source, result):
    return f'%v = "store.sum"(%c) <{{passes = 2 : i32}}> : ({source}) -> {result}'


@pytest.mark.parametrize(
    ("given", "line", "type", "answers"),
    [
        (CELL, "", CELL, f"bits=48;bytes=6;row=tuple<{CELL}, {CELL}>;"),
        ("!store.handle", "", "!store.handle", "bits=12;bytes=2;"),
        (
            CELL,
            f"%v = {LOAD}",
            "f32",
            "cycles=8;seconds=3.500000e+00;is_cheap=1;name=plain;",
        ),
        (
            "tensor<5x3xi8>",
            summed("tensor<5x3xi8>", "tensor<3xi8>"),
            "tensor<3xi8>",
            "cycles=6;seconds=5.000000e+00;is_cheap=0;name=sum;"
            "sizes=3, 5;source=tensor<5x3xi8>;kinds=tensor<3xi8>;is_flat=1;",
        ),
        (
            "tensor<?x?xi8>",
            summed("tensor<?x?xi8>", "tensor<?xi8>"),
            "tensor<?xi8>",
            "cycles=none;seconds=none;is_cheap=none;name=sum;sizes=none;",
        ),
    ],
)
def test_methods_answer(store, given, line, type, answers):
    value, note = "%v" if line else "%c", '#store.note<"hi">'
    report = f'"store.report"({value}) <{{note = {note}}}> : ({type}) -> ()'
    ((_, message),) = in_cpp(store, [function(f"%c: {given}", line, report)])
    assert message.startswith(answers) and message.endswith(f"tag=hi;itself={note};")


def scope(name, line):
    return generic(name, regions=[region((), line, generic("yield"))])


def optimized(command, flag, text, directory):
    """Return the text after the pass, which must be the same in both languages."""
    source, result = directory / "in.mlir", directory / "out.mlir"
    source.write_text(text)
    assert main(["opt", flag, str(source), "-o", str(result)]) == 0
    ((printed, message),) = in_cpp([*command, flag], [text])
    assert printed == result.read_text().strip(), message
    return printed


@pytest.mark.parametrize(
    ("between", "loads"),
    [
        ("", 1),
        (SAVE, 2),
        (f'"store.save_first"(%c) : ({CELL}) -> ()', 2),
        (generic("unknown"), 2),
        (scope("scope", SAVE), 2),
        (generic("clock", results="f32"), 1),
    ],
)
def test_cse_merges_loads_unless_a_write_lies_between(store, tmp_path, between, loads):
    uses = [SAVE.replace("%x", each) for each in ("%a", "%b")]
    lines = [f"%a = {LOAD}", between, f"%b = {LOAD}", *uses]
    text = function(f"%c: {CELL}, %x: f32", *lines)
    assert optimized(store, "--cse", text, tmp_path).count("store.load") == loads


@pytest.mark.parametrize(
    ("line", "stays"),
    [
        (LOAD, False),
        (generic("new", results=CELL), False),
        (generic("zero", results="f32"), False),
        (scope("scope", LOAD), False),
        (scope("scope", SAVE), True),
        (SAVE, True),
        (f'"store.drop"(%c) : ({CELL}) -> ()', True),
    ],
)
def test_an_unused_op_goes_if_nobody_can_tell(store, tmp_path, line, stays):
    text = function(f"%c: {CELL}, %x: f32", line)
    printed = optimized(store, "--canonicalize", text, tmp_path)
    assert (printed.count("\n") > 4) == stays


def test_an_op_whose_effects_only_python_knows_stays(store):
    text = function("", scope("hidden", ""))
    ((printed, _),) = in_cpp([*store, "--canonicalize"], [text])
    assert "store.hidden" in printed


def test_mlirs_passes_see_through_branches_and_casts(store):
    text = function(
        f"%c: {CELL}, %f32: f32",
        f"%v = {generic('view', 'f32', results='f32')}",
        '"store.jump"(%v, %v)[^next] : (f32, f32) -> ()',
        "^next(%x: f32, %unused: f32):",
        SAVE,
    )
    ((printed, _),) = in_cpp([*store, "--canonicalize"], [text])
    assert '"store.jump"(%arg1)[^bb1] : (f32) -> ()' in printed

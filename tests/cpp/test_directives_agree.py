"""Mixed lists, named region arguments and affine maps read and print alike in C++."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
from cpp import build, generate, in_cpp, in_python
from mutants import mutants
from quick import private_dialects

from opgen import ir

HERE = Path(__file__).parent
HEAD = (
    "func.func @f(%t: tensor<8x?xf32>, %i: index, %j: index, %n: i32, "
    "%m: memref<4x4xf32>, %s: memref<f32>) {"
)
SLICE = "loopy.slice %t[0, %i] [4, %j] : tensor<8x?xf32> to tensor<4x?xf32>"
SET = "affine_set<(d)[s] : (d - s >= 0, d == 0)>"
VALID = [
    SLICE,
    "loopy.repeat %k to %n : i32 {}",
    "loopy.repeat %k to %n : i32 carry() -> () {loopy.yield {tag}}",
    "loopy.repeat %k to %n : i32 carry(%a = %i, %b = %n) -> (index, i32) {\n"
    "  loopy.repeat %l to %k : i32 carry(%c = %a) -> index {loopy.yield %c : index}\n"
    "  loopy.yield %a, %k : index, i32\n} {tag}",
    "loopy.grid (%k, %l) in (%i, -3) {loopy.yield %l, %k : index, index}",
    "loopy.grid () in () {}",
    "loopy.with(%a = %n) : i32 -> i32 {loopy.yield %a : i32}",
    "loopy.with() -> (i32, i32) {loopy.yield}",
    "loopy.with() -> ((i32) -> i32) {loopy.yield}",
    "loopy.apply affine_map<(d)[s] -> (d + s * 2)>(%i)[%j] {tag}",
    "loopy.apply affine_map<() -> (3)>()",
    "loopy.load %m[%i * 2 + 1, 3] : memref<4x4xf32>",
    "loopy.load %m[-symbol(%i), (%j + symbol(%i)) floordiv 2] : memref<4x4xf32>",
    "loopy.load %s[] : memref<f32>",
    "loopy.shuffle %n order([1, 0]) mode<exact> {tag} : (i32) -> i32",
    "loopy.tile [2, %i] [affine_map<(d) -> (d + 1)>]",
    "loopy.tile [] [] {layout = affine_map<() -> ()>}",
    f"loopy.when {SET}(%i)[%j] end",
    f"loopy.when {SET}(%i)[%j] affine_map<(d) -> (d)> end",
    "loopy.stages %k to %i(%a = %n, %b = %n) {loopy.grid (%l) in (1) {}}\n"
    "then {loopy.yield %k, %b : index, i32}",
    "loopy.fold (%a = %n) : (i32) -> f32 {loopy.yield %a : i32}",
    "loopy.fold : () -> () {}",
    "loopy.idle quietly {tag}",
]
# The custom form cannot show these.
GENERIC = [
    '"loopy.with"() ({^bb0(%a: i32): loopy.yield}) : () -> ()',
    '"loopy.with"(%n) ({loopy.yield}) : (i32) -> ()',
    '"loopy.fold"(%n) ({^bb0(%a: f32): loopy.yield}) : (i32) -> ()',
    '"loopy.stages"(%i) ({loopy.yield}, {^bb0(%a: i8): loopy.yield}) : (index) -> ()',
    f'"loopy.when"(%i) <{{condition = {SET}}}> : (index) -> ()',
    '"loopy.load"(%m) <{map = affine_map<(d) -> (d, d)>}> : (memref<4x4xf32>) -> f32',
]
REFUSED = [
    (SLICE.replace("[4,", "[9,"), "needs all"),
    (SLICE.replace("[0,", f"[{1 << 63},"), "does not fit in 64 bits"),
    (SLICE.replace("[0,", f"[{-1 << 63},"), "does not fit in 64 bits"),
    ("loopy.grid (%k) in (1, 2) {}", "arguments of body"),
    (
        "loopy.repeat %k to %n : i32 carry(%a = %n) -> (i32, i32) {}",
        "1 operand but 2 types",
    ),
    ("loopy.apply affine_map<(d)[s] -> (d + s)>(%i, %i)", "1 dimension and 1 symbol"),
    ("loopy.apply affine_map<() -> (1, 2)>()", "result_count(map) == 1"),
    ("loopy.when affine_set<() : (0 == 0, 1 >= 0, 2 >= 0)>() end", "result_count"),
    ("loopy.shuffle %n order([1, 1]) : (i32) -> i32", "is_permutation"),
    ("loopy.tile [%i, %j] []", "count_dynamic"),
    ("loopy.tile [1] [affine_map<(d) -> (d)>]", "are_counted"),
    (
        '"loopy.grid"(%i) <{static_sizes = array<i64: 1>}> '
        "({^bb0(%k: index): loopy.yield}) : (index) -> ()",
        "a value for each dynamic item",
    ),
]


@pytest.fixture(scope="module")
def loopy(tmp_path_factory, tool):
    directory = tmp_path_factory.mktemp("loopy")
    specs = directory / "defs/loopy"
    for source in (HERE.parent / "dialects/loopy", HERE / "loopy"):
        shutil.copytree(source, specs, dirs_exist_ok=True)
    generate([specs], directory / "out")
    with private_dialects(directory):
        ir.load_dialect(directory / "out/loopy")
        yield build(tool, directory / "out/loopy")


def function(text):
    return f"{HEAD}\n{text}\nreturn\n}}"


def agreed(command, texts, generic=False):
    """Return what both languages print for each text."""
    found = in_cpp(command, texts, generic)
    for text, (printed, error) in zip(texts, found, strict=True):
        wanted, wanted_error = in_python(text, generic)
        assert printed == wanted, f"{text}\nC++: {error}\nPython: {wanted_error}"
    return [printed for printed, _ in found]


def test_text_prints_alike_in_both_forms_and_reads_back(loopy):
    texts = list(map(function, VALID))
    custom, generic = agreed(loopy, texts), agreed(loopy, texts, generic=True)
    assert all(text and '"loopy.' not in text for text in custom)
    assert agreed(loopy, custom) == agreed(loopy, generic) == custom


def test_what_the_format_cannot_show_prints_in_generic_form(loopy):
    assert all('"loopy.' in x for x in agreed(loopy, list(map(function, GENERIC))))


def test_mistakes_are_refused_in_the_same_words(loopy):
    texts = [function(text) for text, _ in REFUSED]
    found = in_cpp(loopy, texts)
    for text, (_, words), (_, error) in zip(texts, REFUSED, found, strict=True):
        assert words in error and words in in_python(text)[1], text


def test_changed_text_gets_the_same_verdict(loopy):
    random = Random(0)
    swapped = [
        re.sub(r"%\w", lambda _: f"%{random.choice('ijnka')}", text, count=count)
        for text in VALID
        for count in (1, 2, 3)
    ]
    changed = mutants([text for text in VALID if "%" in text], 8, seed=0)
    found = agreed(loopy, list(map(function, swapped + changed)))
    assert 50 < sum(map(bool, found)) < len(found) - 50


def test_an_op_without_its_implied_region_has_the_generic_form(loopy):
    text = function("loopy.double squares %t : tensor<8x?xf32>")
    generic, _ = in_python(text, generic=True)
    (_, error), (printed, _) = in_cpp(loopy, [text, generic])
    assert "no custom assembly form" in error
    assert '"loopy.double"' in printed and in_python(printed) == in_python(text)


@pytest.mark.parametrize(
    ("sizes", "answers"),
    [
        ("1, 0", "[[1, 0], [7, 8]];[true, false];[tiled, too];[{map}, unit];3"),
        ("1, %i", "none;none;[tiled, too];[{map}, unit];none"),
    ],
)
def test_methods_take_and_give_lists_of_each_sort(loopy, sizes, answers):
    text = function(f'loopy.tile [{sizes}] []\n"loopy.ask"() : () -> ()')
    ((_, error),) = in_cpp(loopy, [text])
    assert error == answers.format(map="affine_map<(d0) -> (d0)>")

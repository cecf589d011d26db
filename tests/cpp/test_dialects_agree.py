"""Whole dialects, built as C++, take and print what they do in Python."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
from cpp import build, generate, in_cpp, in_python
from quick import private_dialects

from opgen import ir

ROOT = Path(__file__).parents[2]
CHECK_PATH = """\
#include "Audio.h"

llvm::LogicalResult mlir::audio::hooks::checkPath(mlir::Operation *op) {
  llvm::StringRef path = llvm::cast<LoadOp>(op).getPath();
  if (path.ends_with(".wav"))
    return success();
  return op->emitOpError() << "'" << path << "' is not a .wav file";
}
"""
UNFILLED = "opgen: 1\ndialect: kit\nops: {later: {verify: check_later}}"
CHANGES = [
    (r"\bi32\b", ["i8", "f32", "index"]),
    (r"\bf(16|32)\b", ["i32", "f64", "f16"]),
    (r"(?<=[ <\[(])\d+\b(?!:)", ["0", "2", "7"]),
    (r"%arg\d", ["%arg0", "%arg1", "%arg2"]),
    (r"@\w+", ["@inner", "@nothing"]),
    (r"\^bb\d(?!:|\(%\w+:)", ["^bb1", "^bb2"]),
]


def changed(text, random, count):
    """Return copies of the text, each with one thing in it replaced."""
    places = [(m, new) for old, new in CHANGES for m in re.finditer(old, text)]
    picked = random.choices(places, k=count) if places else []
    return [
        text[: m.start()] + random.choice(new) + text[m.end() :] for m, new in picked
    ]


def alike(text):
    """Leave out the differences that docs/cpp.md names."""
    text = re.sub(r"(?m)^ *(\^bb0:|kit\.yield)\n(?= *\})", "", text)
    return text.replace("<maybe [", "<maybe[")


def disagreements(command, texts):
    found = []
    for generic in (False, True):
        for text, (printed, error) in zip(
            texts, in_cpp(command, texts, generic), strict=True
        ):
            wanted, wanted_error = in_python(text, generic)
            if alike(printed) != alike(wanted):
                found.append(
                    f"{text}\nC++: {printed or error}\nPython: {wanted or wanted_error}"
                )
    return found


def test_the_tutorials_dialect(tmp_path, tool):
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"Write\s`(\S+)`:\n\n```\w+\n(.*?)```", page, re.S))
    files["defs/audio/hooks.cpp"] = CHECK_PATH
    (tmp_path / "defs/audio").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    generate([tmp_path / "defs/audio"], tmp_path / "out")
    command = build(tool, tmp_path / "out/audio")
    example = files["example.mlir"]
    texts = [example, example.replace("wav", "mp3"), *changed(example, Random(0), 60)]
    with private_dialects(tmp_path):
        ir.load_dialect(tmp_path / "out/audio")
        assert not disagreements(command, texts)
    (valid, _), (_, hook), (_, length) = in_cpp(
        command, [*texts[:2], example.replace("200", "150")]
    )
    assert valid and "'intro.mp3' is not a .wav file" in hook
    assert "length of clip must be 200, not 150" in length


@pytest.fixture(scope="module")
def kit(tmp_path_factory, tool):
    directory = tmp_path_factory.mktemp("kit")
    shutil.copytree(ROOT / "tests/dialects/kit", directory / "defs/kit")
    (directory / "defs/kit/later.yaml").write_text(UNFILLED)
    generate([directory / "defs/kit"], directory / "out")
    with private_dialects(directory):
        ir.load_dialect(directory / "out/kit")
        yield build(tool, directory / "out/kit")


def test_the_dialect_that_uses_every_feature(kit):
    source = (ROOT / "tests/dialects/kit.mlir").read_text(encoding="utf-8")
    # In C++ a part that is left out at the end of an op takes what starts the next line.
    source = source.replace("  kit.tail \n", "").replace(" : f32) \n", " : f32) ^bb2\n")
    source = source.replace("kit.tail %arg0\n", 'kit.tail %arg0 "note"\n')
    # The last part is another dialect's.
    valid = source.split("\n// -----\n\n")[:-1]
    assert all(in_python(text)[0] for text in valid)
    random = Random(0)
    texts = [*valid, *(each for text in valid for each in changed(text, random, 50))]
    found = disagreements(kit, texts)
    assert not found, f"{len(found)} differ, first:\n{found[0]}"
    assert 50 < sum(not in_python(text)[0] for text in texts) < len(texts) - 50


def test_a_hook_that_is_not_filled_in_fails(kit):
    ((printed, message),) = in_cpp(kit, ['"kit.later"() : () -> ()'])
    assert not printed and "the hook 'check_later' is not filled in" in message

"""Each file in tests/spec_errors ends with its errors, as `# line:column: message`."""

import os
import re
from pathlib import Path

import pytest
from quick import rendered

from opgen.spec import SpecErrors, load
from opgen.spec.source import nodes

FILES = sorted((Path(__file__).parents[1] / "spec_errors").glob("*.yaml"))
HEAD = "opgen: 1\ndialect: toy\n"


def errors_of(directory, files):
    with pytest.raises(SpecErrors) as caught:
        rendered(directory, {f"toy/{name}": text for name, text in files.items()})
    lines = [f"{p.location}: {p.message}" for p in caught.value.problems]
    return [line.replace(f"{directory / 'toy'}{os.sep}", "") for line in lines]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_spec_error(tmp_path, path):
    text = path.read_text(encoding="utf-8")
    wanted = [f"ops.yaml:{line}" for line in re.findall(r"(?m)^# (\d+:\d+: .*)", text)]
    assert errors_of(tmp_path, {"ops.yaml": text}) == wanted


@pytest.mark.parametrize(
    ("files", "error"),
    [
        (
            {"a.yaml": HEAD + "sets: {S: [i1]}", "b.yaml": HEAD + "sets: {S: [i8]}"},
            "b.yaml:3:8: 'S' is already defined at a.yaml:3:8; rename one",
        ),
        (
            {"a.yaml": HEAD, "b.yaml": "opgen: 1\ndialect: other"},
            "b.yaml:2:10: this directory's dialect is 'toy'; move 'other' to a directory of its own",
        ),
        (
            {"a-b.yaml": HEAD, "a_b.yaml": HEAD},
            "a_b.yaml:1:1: another file also yields the module 'a_b'; rename one",
        ),
        (
            {"a.yaml": "\tsets: {S: [i1]}", "b.yaml": HEAD + "sets: {R: [S]}"},
            "a.yaml:1:1: not valid YAML: found character that cannot start any token; "
            "YAML does not allow tabs for indentation, so use spaces",
        ),
        (
            {"a.yaml": (HEAD + "summary: Größe").encode("latin-1")},
            "a.yaml:3:12: the file is not UTF-8; save it as UTF-8 text",
        ),
        (
            {"a.yaml": HEAD.encode("utf-16-le")},
            "a.yaml:1:2: the file has a control character; save it as UTF-8 text",
        ),
        (
            {"a.yaml": HEAD + "#" * nodes.MOST_BYTES},
            "a.yaml:1:1: a spec file has at most 16 MiB",
        ),
        (
            {"a.yaml": HEAD + "ops:\n  a:\n    format: " + "attr-dict " * 2000},
            "a.yaml:5:13: a format has 2000 tokens at most",
        ),
    ],
    ids="twice dialects modules unread latin1 utf16 size tokens".split(),
)
def test_error_of_a_file(tmp_path, files, error):
    assert errors_of(tmp_path, files) == [error]


def test_an_error_shows_its_line(tmp_path):
    (tmp_path / "ops.yaml").write_text(HEAD + "ops:\n  a: {traits: [pur]}\n")
    with pytest.raises(SpecErrors) as caught:
        load([tmp_path])
    assert caught.value.render().splitlines() == [
        f"{tmp_path / 'ops.yaml'}:4:16: error: unknown trait 'pur'; did you mean 'pure'?",
        "  a: {traits: [pur]}",
        "               ^",
    ]

"""Hook stubs are added to a file that people edit, and must never harm it."""

import ast
import codecs

import pytest

SPEC = """\
opgen: 1
dialect: toy
ops:
  zero:
    format: attr-dict
    verify: [first, second]
    example: toy.zero
"""
MINE = '"""Mine, café."""\n\nimport os\n\n\ndef first(op):\n    return  None  # odd'
GENERATE = "generate", "defs/toy", "-o", "out"
OPT = "opt", "--load", "out/toy"


@pytest.fixture
def hooks(write):
    return write("defs/toy/ops.yaml", SPEC).with_name("hooks.py")


def test_a_stub_fails_loudly_until_it_is_filled_in(opgen, hooks):
    assert opgen(*GENERATE).returncode == 0
    assert "the hook 'first' is still a stub" in opgen(*OPT, input="toy.zero").stderr
    hooks.write_text("def first(op): pass\ndef second(op): pass\n")
    assert "toy.zero" in opgen(*OPT, input="toy.zero").stdout


def test_a_crash_in_a_hook_names_its_line(opgen, hooks):
    opgen(*GENERATE)
    hooks.write_text("import json\ndef first(op):\n    json.loads('{')\n")
    done = opgen(*OPT, input="toy.zero")
    message = "hooks.py:3:5: error: the hook 'first' raised JSONDecodeError"
    assert done.returncode == 1
    assert message in done.stderr


@pytest.mark.parametrize(
    "content",
    [
        MINE.encode(),
        MINE.replace("\n", "\r\n").encode(),
        codecs.BOM_UTF8 + MINE.encode(),
        ("# coding: latin-1\n" + MINE).encode("latin-1"),
        b"def first(op): pass\n",
        codecs.BOM_UTF8 + b"def first(op): pass\n",
        b"from __future__ import annotations\ntry:\n    from os import fspath as no\n"
        b"finally:\n    first = id\n",
    ],
)
def test_only_lines_are_added(opgen, hooks, content):
    hooks.write_bytes(content)
    assert opgen(*GENERATE).returncode == 0
    new = hooks.read_bytes()
    lines = iter(new.removeprefix(codecs.BOM_UTF8).splitlines())
    assert all(
        old in lines for old in content.removeprefix(codecs.BOM_UTF8).splitlines()
    )
    assert new.count(b"def first") == content.count(b"def first")
    assert (b"\r\n" in content) == (new.count(b"\r\n") == new.count(b"\n"))
    assert ast.get_docstring(ast.parse(new)) == ast.get_docstring(ast.parse(content))
    assert "the hook 'second' is still a stub" in opgen(*OPT, input="toy.zero").stderr


def test_a_removed_hook_is_drift(opgen, hooks):
    opgen(*GENERATE)
    hooks.write_text("def first(op): pass\n")
    done = opgen(*GENERATE, "--check")
    assert "hooks.py: error: this file lacks a hook" in done.stderr
    assert hooks.read_text() == "def first(op): pass\n"


def test_a_file_that_does_not_parse_is_left_alone(opgen, hooks):
    hooks.write_text("x = 1\ndef first(:\n")
    assert opgen(*GENERATE).stderr.startswith("defs/toy/hooks.py:2: error: ")
    assert hooks.read_text() == "x = 1\ndef first(:\n"


def test_a_stub_never_hides_a_star_import(opgen, hooks, write):
    write("checks.py", "first = second = id\n")
    hooks.write_text("from checks import *\n")
    assert opgen(*GENERATE).returncode == 0
    assert hooks.read_text() == "from checks import *\n"


def test_a_named_module_is_found_under_src(opgen, write, tmp_path):
    settings = 'defs = ["defs/*"]\noutput = "src/app/made"\npackage = "app.made"'
    write("pyproject.toml", f"[tool.opgen]\n{settings}")
    write("defs/toy/ops.yaml", SPEC + "hooks: app.checks\n")
    write("src/app/__init__.py", "")
    assert opgen("generate").returncode == 0
    assert "def second" in (tmp_path / "src/app/checks.py").read_text()
    assert not (tmp_path / "defs/toy/hooks.py").exists()


def test_examples_run_with_a_package_of_hooks(opgen, write):
    write("defs/toy/ops.yaml", SPEC + "hooks: checks\n")
    write("checks/__init__.py", "from .ops import first, second\n")
    write("checks/ops.py", "first = second = id\n")
    assert opgen(*GENERATE).returncode == 0
    write("checks/ops.py", "first = id\ndef second(op): raise ValueError('edited')\n")
    assert "edited" in opgen(*GENERATE).stderr

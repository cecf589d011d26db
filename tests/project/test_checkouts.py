"""`opgen generate` among a user's own files, in git, and on another machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from test_generate import EXTRA, SETTINGS, SPEC, snapshot

from opgen.backends.python.code.literals import docstring, literal
from opgen.cli import main

WITH_TEMPLATES = SETTINGS + 'templates = ["templates"]\n'


@pytest.fixture
def generate(tmp_path, write, monkeypatch, capsys):
    write("pyproject.toml", SETTINGS)
    write("defs/toy/ops.yaml", SPEC)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(["generate", *arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    assert run().returncode == 0
    return run


@pytest.mark.parametrize(
    "source, text, output",
    [
        ("defs/toy/extra.yaml", EXTRA, "extra.py"),
        ("templates/c/ops.h.j2", "x", "c/ops.h"),
        ("templates/ops.h.j2", "x", "opgen-outputs.txt"),
    ],
)
def test_a_file_in_the_way_is_kept(generate, write, tmp_path, source, text, output):
    write("pyproject.toml", WITH_TEMPLATES)
    write("templates/_part.j2", "")
    write(f"out/toy/{output}", "mine\n")
    write(source, text)
    before = snapshot(tmp_path)
    assert f"out/toy/{output}: error: opgen did not write" in generate().stderr
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("name", ["ops.py", "README.md", "py.typed", "__init__.py"])
def test_what_took_a_generated_files_place_is_copied(generate, write, name):
    for text, copy in ("first\n", ".orig"), ("second\n", ".orig1"):
        write(f"out/toy/{name}", text)
        assert f"kept your out/toy/{name} as" in generate().stdout
        assert Path(f"out/toy/{name}{copy}").read_text() == text
    assert generate("--check").returncode == 0


def test_a_read_only_hooks_file_gets_no_stubs(generate, write):
    write("defs/toy/hooks.py", "mine = 1\n").chmod(0o444)
    write("defs/toy/ops.yaml", SPEC + "    verify: check\n")
    assert "hooks.py: error: this file is read-only" in generate().stderr


def test_crlf_is_no_drift_and_hides_none(generate, write, tmp_path):
    write("pyproject.toml", WITH_TEMPLATES)
    write("templates/ops.h.j2", "a\nb\n")
    generate()
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert generate("--check").returncode == 0
    assert generate("--fail-on-change").returncode == 0
    write("templates/ops.h.j2", "a\nc\n")
    assert generate("--check").stdout.splitlines()[3:] == [" a", "-b", "+c"]


def test_escapes_do_not_follow_pythons_unicode_tables():
    # The first two are newer than some Pythons, and the third is not assigned.
    text = "\U0001fae8\U0001fae9\u0378 é\u202e\xa0\0\\u00e9"
    written = "\U0001fae8\U0001fae9\u0378 é" + r"\u202e\xa0\x00\\u00e9"
    assert literal(text) == f'"{written}"'
    assert literal({"k": [text]}) == f"{{'k': ['{written}']}}"
    assert docstring(text) == f'"""{written}"""'


def test_a_suffix_may_be_in_any_case(generate, write):
    write("pyproject.toml", WITH_TEMPLATES)
    write("templates/ops.h.J2", "x")
    write("defs/toy/more.YAML", EXTRA)
    write("defs/other/ops.Yml", EXTRA.replace("toy", "other"))
    assert generate().stderr == ""
    for name in "toy/more.py", "toy/ops.h", "other/ops.py":
        assert Path("out", name).exists()


@pytest.mark.parametrize(
    "name, text",
    [
        ("defs/toy/old.YAML", SPEC),
        ("defs/toy/a.YAML", SPEC),
        ("defs/toy/bad.YAML", EXTRA.replace("summary", "example")),
        ("defs/notes/list.YML", "- milk\n"),
        ("templates/ops.h.J2", "{{ gone }}"),
    ],
)
def test_such_a_file_cannot_fail_the_run(generate, write, name, text):
    write("pyproject.toml", WITH_TEMPLATES)
    write("templates/_part.j2", "")
    write(name, text)
    for _ in range(2):
        done = generate("--fail-on-change")
        assert done.returncode == 0 and f"{name}: warning: this file" in done.stderr
    assert main(["dump"]) == 0


def test_a_link_gives_its_own_name(generate, write):
    for name in "x", "y":
        spec = SPEC.replace("toy", name) + "    verify: check\n"
        write(f"vendor/{name}/specs/ops.yaml", spec)
        os.symlink(f"../vendor/{name}/specs", f"defs/{name}")
    assert generate().returncode == 0
    assert sorted(os.listdir("out")) == ["toy", "x", "y"]
    assert "../../defs/x/hooks.py" in Path("out/x/_links.py").read_text()
    assert Path("vendor/x/specs/hooks.py").exists()


def test_a_package_named_for_a_links_target_keeps_its_name(generate, write):
    os.mkdir("vendor")
    os.rename("defs/toy", "vendor/toy")
    os.symlink("../vendor/toy", "defs/x")
    assert generate("--fail-on-change").returncode == 0
    write("elsewhere/toy/ops.yaml", EXTRA.replace("toy", "other"))
    os.symlink("../elsewhere/toy", "defs/y")
    generate()
    assert sorted(os.listdir("out")) == ["toy", "y"]
    shutil.rmtree("out/toy")
    generate()
    assert sorted(os.listdir("out")) == ["x", "y"]


@pytest.fixture
def git(generate, tool, write, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    command = [tool("git"), "-c", "user.name=a", "-c", "user.email=a@example.com"]

    def run(*arguments):
        return subprocess.run([*command, *arguments], capture_output=True, text=True)

    run("init")
    hook = f"#!/bin/sh\n'{sys.executable}' -m opgen.cli generate --fail-on-change\n"
    write(".git/hooks/pre-commit", hook).chmod(0o755)
    run("add", "-A")
    assert run("commit", "-m", "one").returncode == 0
    return run


def test_a_commit_needs_its_generated_files_at_every_try(git, generate, write):
    write("defs/toy/extra.yaml", EXTRA)
    git("add", "defs")
    assert git("commit", "-am", "two").returncode == 1
    assert "extra.py: error: the commit lacks" in git("commit", "-am", "two").stderr
    assert generate("--fail-on-change").returncode == 0
    git("add", "out/toy/extra.py")
    assert "README.md: error: the commit lacks" in git("commit", "-m", "two").stderr
    assert git("commit", "-am", "two").returncode == 0


def test_a_commit_needs_the_spec_of_a_generated_file(git, generate, write):
    write("defs/toy/extra.yaml", EXTRA)
    generate()
    git("add", "out")
    assert "extra.yaml: error: the commit lacks" in git("commit", "-m", "two").stderr


def test_a_commit_needs_nothing_ignored_or_unrelated(git, generate, write):
    write("defs/draft/ops.yaml", EXTRA.replace("toy", "draft"))
    write("defs/other/ops.yaml", EXTRA.replace("toy", "other"))
    write("defs/toy/ops.yaml", SPEC.replace("nothing", "zero"))
    write("out/toy/notes.txt", "mine")
    write(".gitignore", "out/other\n")
    generate()
    git("add", "defs/other")
    assert git("commit", "-m", "two").returncode == 0

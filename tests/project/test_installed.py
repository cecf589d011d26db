"""opgen as others get it: a wheel, a git URL, a pre-commit hook and a fresh clone.

These install packages, so they need a package index.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GIT = "git -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false"
TUTORIAL = ("tutorial.md", "compiler.md")
IMPORT = "python -c 'from opgen.dialects.spirv import tosa; print(tosa.__file__)'"


def shell(command, directory, *, venv=None, status=0):
    # Under a commit hook, git's variables would point at this repository.
    env = {
        k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "PYTHONPATH"))
    }
    env["PATH"] = f"{venv or sys.prefix}/bin{os.pathsep}{env['PATH']}"
    env["OPGEN"] = str(ROOT)
    env["PRE_COMMIT_HOME"] = str(Path(env["OPGEN_CACHE_DIR"], "pre-commit"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(command, shell=True, cwd=directory, env=env, **pipes)
    assert status is None or done.returncode == status, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory, tool):
    """The work tree as a commit, so that uncommitted changes are tested too."""
    tool("git")
    copy = tmp_path_factory.mktemp("repository")
    for name in shell("git ls-files -zco --exclude-standard", ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    shell(f"git init -q && git add . && {GIT} commit -qm All", copy)
    return copy


def install(directory, requirement):
    shell("python -m venv --without-pip .", directory)
    shell(f"python -m pip --python bin/python install -q {requirement}", directory)
    return directory


@pytest.fixture(scope="module")
def wheel_venv(tmp_path_factory, repository):
    directory = tmp_path_factory.mktemp("wheel")
    shell(f"python -m pip wheel -q --no-deps {repository}", directory)
    return install(directory, "opgen-*.whl mypy")


def test_the_wheel_holds_the_bundled_dialects(wheel_venv, tmp_path):
    assert shell(IMPORT, tmp_path, venv=wheel_venv).startswith(str(wheel_venv))


def test_the_wheel_holds_every_template(wheel_venv):
    def listed(directory):
        return {path.relative_to(directory) for path in directory.rglob("*.j2")}

    (installed,) = wheel_venv.glob("lib/*/site-packages/opgen/backends/templates")
    assert listed(installed) == listed(ROOT / "templates")


def test_the_tutorial_runs_as_written(wheel_venv, tmp_path):
    page = "".join((ROOT / "docs" / name).read_text() for name in TUTORIAL)
    steps = re.findall(r"(?:Write\s`(\S+)`:\n\n)?```(\w+)\n(.*?)```", page, re.S)
    quoted = "".join(path.read_text() for path in ROOT.glob("examples/sheet/*.yaml"))
    for file, language, text in steps:
        if file:
            (tmp_path / file).write_text(text)
        elif language != "console":
            assert text in quoted
        for command, said in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
            output = shell(
                command, tmp_path, venv=wheel_venv, status=int("error:" in said)
            )
            assert output.rstrip() == said.rstrip()
    shell("opgen init other && opgen generate", tmp_path, venv=wheel_venv)
    shell("mypy --strict .", tmp_path, venv=wheel_venv)


def test_a_git_url_installs(repository, tmp_path):
    install(tmp_path, f"git+{repository.as_uri()}")
    assert shell(IMPORT, tmp_path, venv=tmp_path).startswith(str(tmp_path))
    run = "opgen init toy && opgen generate && opgen opt --load generated/toy example.mlir"
    assert "toy.matmul" in shell(run, tmp_path, venv=tmp_path)


@pytest.mark.parametrize("source", ["init", "repository"])
def test_the_commit_hook_fails_whenever_it_writes(repository, tmp_path, tool, source):
    tool("pre-commit")
    shell("git init -q && opgen init toy", tmp_path)
    if source == "repository":
        commit = shell("git rev-parse HEAD", repository).strip()
        entry = f"{{repo: '{repository}', rev: '{commit}', hooks: [id: opgen]}}"
        (tmp_path / ".pre-commit-config.yaml").write_text(f"repos: [{entry}]")
    commit = f"git add . && {GIT} commit -m Change"
    assert "wrote generated/toy/ops.py" in shell(
        f"pre-commit install && {commit}", tmp_path, status=1
    )
    assert "Passed" in shell(commit, tmp_path)
    assert shell("git status --short", tmp_path) == ""


def test_a_fresh_clone_regenerates_to_a_clean_tree(repository, tmp_path, tool):
    tool("pre-commit")
    clone = tmp_path / "a clone"
    shell(f"git clone -q {repository} '{clone}'", tmp_path)
    shell("rm -r generated && scripts/regen", clone)
    assert shell("git status --short", clone) == ""
    shell("git rm -q generated/opgen/dialects/builtin/README.md", clone)
    assert "builtin/README.md" in shell("pre-commit run", clone, status=1)
    assert "Passed" in shell("pre-commit run", clone)

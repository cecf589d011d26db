"""Fixtures for outside programs and data, and for making a dialect from a spec."""

import importlib
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from opgen import ir
from opgen.ir.core import dialects

ROOT = Path(__file__).resolve().parents[1]


def _missing(what):
    """CI installs everything, so there a skip would hide a broken set-up."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPGEN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tool():
    """`tool("iree-opt")` is the path of a program on PATH or beside Python."""

    def find(name):
        beside = os.path.dirname(sys.executable)
        return shutil.which(name) or shutil.which(name, path=beside) or _missing(name)

    return find


@pytest.fixture(scope="session")
def needs_module():
    """`needs_module("vgfpy")` imports and returns an optional module."""

    def load(name):
        try:
            return importlib.import_module(name)
        except ImportError:
            _missing(f"the module {name}")

    return load


@pytest.fixture(scope="session")
def shared():
    """The directory of cases and judges that lies beside the checkout."""
    directory = ROOT.parent / "shared"
    return directory if directory.is_dir() else _missing("../shared")


@pytest.fixture
def opgen(tmp_path):
    """`opgen("opt", input=text)` runs the command in `tmp_path`, in a new process."""

    def run(*arguments, **options):
        command = [sys.executable, "-P", "-m", "opgen.cli", *map(str, arguments)]
        defaults = {"cwd": tmp_path, "input": "", "encoding": "utf-8"}
        done = subprocess.run(command, capture_output=True, **defaults | options)
        assert "Traceback" not in str(done.stderr), done.stderr
        return done

    return run


@pytest.fixture
def write(tmp_path):
    """`write("a/b.yaml", text)` writes dedented text under `tmp_path`."""

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def make_dialect(tmp_path, write, monkeypatch):
    """`make_dialect(spec)` generates and loads a dialect, and returns its package.

    `spec` is YAML text, or a mapping from file names (`ops.yaml`, `hooks.py`) to text.
    The spec goes to `tmp_path/defs/<directory>`, and the code to `tmp_path/generated`.
    """
    from opgen.cli import main

    monkeypatch.setattr(dialects, "_registered", dict(dialects._registered))

    def make(spec, directory="toy"):
        files = {"ops.yaml": spec} if isinstance(spec, str) else spec
        for name, text in files.items():
            write(f"defs/{directory}/{name}", text)
        output = tmp_path / "generated"
        before = set(output.glob("*/__init__.py"))
        directories = sorted(map(str, (tmp_path / "defs").iterdir()))
        assert main(["generate", *directories, "-o", str(output)]) == 0
        new = set(output.glob("*/__init__.py")) - before
        importlib.invalidate_caches()
        package = new.pop().parent if new else output / directory
        return sys.modules[ir.load_dialect(package).package]

    yield make
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path.resolve())):
            del sys.modules[name]

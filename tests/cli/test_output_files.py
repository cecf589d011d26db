"""What `-o` and saving do to streams, to files that are in the way, and when killed."""

import os
import signal
import subprocess
import sys

import pytest

from opgen._saving import replace_file

OPGEN = [sys.executable, "-P", "-m", "opgen.cli"]
TEXT = "module {\n}\n\n"


@pytest.mark.parametrize("mode", ["wb", "ab"])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_descriptor_is_written_where_other_output_left_off(tmp_path, name, mode):
    (tmp_path / "link").symlink_to("/dev/stdout")
    with open(tmp_path / "log", mode, buffering=0) as log:
        log.write(b"before\n")
        command = [*OPGEN, "opt", "-o", name]
        subprocess.run(command, input=b"", stdout=log, cwd=tmp_path, check=True)
        log.write(b"after\n")
    assert (tmp_path / "log").read_text() == f"before\n{TEXT}after\n"


@pytest.mark.parametrize("name", ["new/", "new/.", "file/", "."])
def test_the_name_of_a_directory_is_refused(opgen, write, tmp_path, name):
    file = write("file", "mine")
    done = opgen("opt", "-o", name)
    assert done.returncode == 1 and "this names a directory" in done.stderr
    assert (os.listdir(tmp_path), file.read_text()) == (["file"], "mine")


def test_a_read_only_file_is_refused(opgen, write):
    file = write("file", "mine")
    file.chmod(0o444)
    done = opgen("schema", "-o", "file")
    assert done.returncode == 1 and "file: error: this file is read-only" in done.stderr
    assert file.read_text() == "mine"


def test_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError, match="symbolic links"):
        replace_file(tmp_path / "loop", b"")


def killed(directory, call, number, *arguments):
    """Run a command that gets a signal just before its first `os.<call>`."""
    script = (
        "import os, signal, sys\nfrom opgen.cli import main\n"
        f"os.{call} = lambda *_: signal.raise_signal({int(number)})\n"
        "main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", script, *arguments]
    assert subprocess.run(command, input=b"", cwd=directory).returncode == -number


@pytest.mark.parametrize(
    "call, number",
    [
        ("fsync", signal.SIGTERM),
        ("replace", signal.SIGTERM),
        pytest.param(
            "fsync",
            signal.SIGKILL,
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs O_TMPFILE"),
        ),
    ],
)
def test_a_killed_run_leaves_nothing(write, tmp_path, call, number):
    file = write("file", "mine")
    killed(tmp_path, call, number, "opt", "-o", "file")
    assert (os.listdir(tmp_path), file.read_text()) == (["file"], "mine")


def test_the_next_write_clears_up_after_a_kill(opgen, tmp_path):
    killed(tmp_path, "replace", signal.SIGKILL, "opt", "-o", "file")
    opgen("opt", "-o", "file")
    assert os.listdir(tmp_path) == ["file"]


def test_init_can_follow_a_killed_one(opgen, tmp_path):
    killed(tmp_path, "replace", signal.SIGKILL, "init", "toy")
    assert opgen("init", "toy").returncode == 0
    assert not list(tmp_path.rglob("*.opgen-tmp"))


def test_init_keeps_read_only_settings(opgen, write):
    file = write("pyproject.toml", "[project]\n")
    file.chmod(0o444)
    assert "kept pyproject.toml" in opgen("init", "toy").stdout
    assert file.read_text() == "[project]\n"


def test_a_system_without_nameless_files_will_do(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    replace_file(tmp_path / "file", b"new")
    assert [(f.name, f.read_bytes()) for f in tmp_path.iterdir()] == [("file", b"new")]

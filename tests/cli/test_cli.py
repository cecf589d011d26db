"""The `opgen` command as a whole: usage, streams and ways to end."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from opgen.cli.dispatch import _VERBS

OPT = [sys.executable, "-m", "opgen.cli", "opt"]


def test_version(opgen):
    assert opgen("--version").stdout == f"opgen {version('opgen')}\n"


@pytest.mark.parametrize("verb", _VERBS)
def test_every_verb_is_listed_and_has_help(opgen, verb):
    assert verb in opgen("--help").stdout
    done = opgen(verb, "--help")
    assert done.returncode == 0
    assert done.stdout.startswith(f"usage: opgen {verb}")


@pytest.mark.parametrize("arguments", [[], ["bake"], ["opt", "--bake"], ["init"]])
def test_bad_usage_exits_with_2(opgen, arguments):
    done = opgen(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("usage: opgen")


def test_a_missing_file_is_named(opgen):
    done = opgen("opt", "absent.mlir")
    assert done.returncode == 1
    assert done.stderr == "absent.mlir: error: No such file or directory\n"


def test_errors_are_utf8_in_an_ascii_locale(opgen):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = opgen("opt", input="bad // 名前", env=os.environ | locale)
    assert done.returncode == 1
    assert "bad // 名前" in done.stderr


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(OPT, input=b"", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_is_silent(tmp_path):
    os.mkfifo(tmp_path / "in.mlir")
    process = subprocess.Popen(
        [*OPT, tmp_path / "in.mlir"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # Opening a pipe waits for its reader, so the command is under way.
    with open(tmp_path / "in.mlir", "wb"):
        process.send_signal(signal.SIGINT)
    assert process.communicate()[1] == b""
    assert process.returncode == 130


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux")
def test_a_full_standard_output_is_one_error():
    with open("/dev/full", "wb") as full:
        done = subprocess.run(OPT, input=b"", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"opgen: error: No space left on device\n"


def test_a_vgf_file_is_not_overwritten_with_a_bare_module(opgen, write):
    model = write("model.vgf", "weights")
    done = opgen("translate", "--serialize-spirv", "-", "-o", model)
    assert done.returncode == 2 and "use --to-vgf" in done.stderr
    assert model.read_text() == "weights"

"""`opgen generate`: settings, drift, the cache, and runs that go wrong."""

import errno
import os
import pty
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from opgen.cli import main
from opgen.ir import ods

SETTINGS = '[tool.opgen]\ndefs = ["defs/*"]\noutput = "out"\n'
SPEC = """\
opgen: 1
dialect: toy
ops:
  zero:
    summary: Gives nothing.
    results: {result: i32}
    format: attr-dict
    example: |
      %0 = toy.zero
"""
EXTRA = "opgen: 1\ndialect: toy\nops:\n  one: {summary: Another.}\n"
GENERATE = [sys.executable, "-m", "opgen.cli", "generate"]


def snapshot(directory):
    paths = (p for p in directory.rglob("*") if "__pycache__" not in p.parts)
    return {
        str(p.relative_to(directory)): p.read_bytes() if p.is_file() else None
        for p in paths
    }


def edit(path, old, new):
    """Keep the timestamp, which must not matter."""
    before, text = path.stat(), path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def project(tmp_path, write, monkeypatch):
    write("pyproject.toml", SETTINGS)
    write("defs/toy/ops.yaml", SPEC)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def generate(project, capsys):
    def run(*arguments):
        status = main(["generate", *arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run


@pytest.fixture
def generated(project, generate):
    assert generate().returncode == 0
    return project


def test_the_committed_dialects_are_current(opgen):
    done = opgen("generate", "--check", cwd=Path(__file__).parents[2])
    assert (done.returncode, done.stdout) == (0, "")


def test_an_idle_run_loads_no_spec_and_no_heavy_library(generated):
    code = "import sys, opgen.cli; opgen.cli.main(['generate']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"opgen.spec", "yaml", "jinja2", "black", "jsonschema"} & set(loaded)


def test_only_changed_files_are_written(generated, generate):
    start = (generated / "out/toy/__init__.py").stat()
    edit(generated / "defs/toy/ops.yaml", "nothing", "NOTHING")
    assert generate().stdout == "wrote out/toy/README.md\nwrote out/toy/ops.py\n"
    assert (generated / "out/toy/__init__.py").stat().st_ino == start.st_ino


def test_directories_on_the_command_line_need_no_settings(project, generate, write):
    (project / "pyproject.toml").unlink()
    write("defs/other/ops.yaml", EXTRA.replace("toy", "other"))
    assert generate("defs/toy", "-o", "a b").returncode == 0
    assert generate("defs/other", "-o", "a b").returncode == 0
    assert sorted(os.listdir("a b")) == ["other", "toy"]


def test_settings_are_found_from_a_directory_below(generated, generate, monkeypatch):
    before = snapshot(generated)
    shutil.rmtree("out")
    monkeypatch.chdir("defs/toy")
    assert generate().returncode == 0
    assert snapshot(generated) == before


@pytest.mark.parametrize(
    "settings, message",
    [
        ("", "pyproject.toml: error: found no [tool.opgen] table"),
        (SETTINGS + "outptu = 1\n", ":4: error: 'outptu' in [tool.opgen] is unknown"),
        (SETTINGS + "package = 'a-b'\n", ":4: error: 'package' in [tool.opgen] must"),
        (SETTINGS + "templates = ['t']\n", "names 't', which matches no directory"),
        (SETTINGS.replace('"out"', "3"), ":3: error: 'output' in [tool.opgen] must"),
        (SETTINGS.replace("defs/*", "dfes/*"), ":2: error: 'defs' in [tool.opgen]"),
        (SETTINGS + "= 1\n", "pyproject.toml:4: error: Invalid statement"),
    ],
)
def test_bad_settings_are_located(generate, write, settings, message):
    write("pyproject.toml", settings)
    done = generate()
    assert done.returncode == 1
    assert message in done.stderr


@pytest.mark.parametrize(
    "damage, complaint, line",
    [
        (
            lambda: edit(Path("defs/toy/ops.yaml"), "nothing", "NOTHING"),
            "out/toy/ops.py: error: this file is out of date",
            "+Gives NOTHING.",
        ),
        (
            lambda: edit(Path("out/toy/README.md"), "nothing", "NOTHING"),
            "out/toy/README.md: error: this file is out of date",
            "-Gives NOTHING.",
        ),
        (
            lambda: Path("out/toy/ops.py").write_text("broken("),
            "out/toy/ops.py: error: this file is out of date",
            "-broken(",
        ),
        (
            lambda: os.remove("out/toy/ops.py"),
            "out/toy/ops.py: error: this file is missing",
            "--- /dev/null",
        ),
        (
            lambda: shutil.copytree("out/toy", "out/gone"),
            "out/gone/ops.py: error: this file is left over",
            "+++ /dev/null",
        ),
    ],
)
def test_drift_is_shown_and_then_mended(generated, generate, damage, complaint, line):
    damage()
    before = snapshot(generated)
    done = generate("--check")
    assert (done.returncode, snapshot(generated)) == (1, before)
    assert complaint in done.stderr
    assert line in done.stdout.splitlines()
    assert generate("--fail-on-change").returncode == 1
    assert generate("--fail-on-change").returncode == 0
    assert generate("--check").returncode == 0


def test_only_generated_files_are_removed(generated, generate, write):
    before = snapshot(generated)
    write("defs/toy/extra.yaml", EXTRA)
    write("defs/other/ops.yaml", EXTRA.replace("toy", "other"))
    generate()
    write("out/toy/mine.py", "# Generated by hand.\n")
    shutil.copytree("out/toy", "out/venv/lib/toy")
    os.remove("defs/toy/extra.yaml")
    shutil.rmtree("defs/other")
    assert "removed out/toy/extra.py" in generate().stdout
    assert os.path.exists("out/venv/lib/toy/extra.py")
    shutil.rmtree("out/venv")
    assert snapshot(generated) == before | {
        "out/toy/mine.py": b"# Generated by hand.\n"
    }


def test_a_hand_written_package_is_not_replaced(project, generate, write):
    write("out/toy/ops.py", "mine = 1\n")
    before = snapshot(project)
    assert "out/toy/ops.py: error: opgen did not write this file" in generate().stderr
    assert snapshot(project) == before


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b.replace(b"Zero", b"Hero")],
)
def test_a_damaged_cache_changes_nothing(generated, generate, damage):
    before = snapshot(generated)
    for file in Path(os.environ["OPGEN_CACHE_DIR"]).iterdir():
        file.write_bytes(damage(file.read_bytes()))
    os.remove("out/toy/ops.py")
    assert generate().returncode == 0
    assert snapshot(generated) == before


def test_a_cache_that_cannot_be_written_is_no_error(generate, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE_DIR", "pyproject.toml/cache")
    assert generate().returncode == 0


@pytest.mark.parametrize(
    "file, old, new",
    [
        ("templates/docs/reference.md.j2", "## Ops", "## OPS"),
        ("generator/opgen/backends/docs/markdown.py", 'f"`{text}`"', 'f"`{text}!`"'),
        ("defs/lent/ops.yaml", "i32", "i64"),
    ],
)
def test_an_edit_to_opgen_itself_is_seen(project, opgen, write, file, old, new):
    copy = project / "checkout"
    for name in ("generator", "runtime", "templates", "defs"):
        shutil.copytree(Path(__file__).parents[2] / name, copy / name)
    write(
        "checkout/defs/lent/ops.yaml",
        "opgen: 1\ndialect: lent\nbases:\n  B: {operands: {x: i32}}",
    )
    write("defs/toy/extra.yaml", EXTRA.replace("summary: Another.", "extends: lent.B"))
    roots = [str(copy / "generator"), str(copy / "runtime")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(roots)}
    assert opgen("generate", env=env).returncode == 0
    edit(copy / file, old, new)
    assert "wrote out/toy/README.md" in opgen("generate", env=env).stdout


def test_a_bad_spec_leaves_everything_as_it_was(generated, generate, write):
    write("defs/toy/extra.yaml", EXTRA.replace("summary", "sumary"))
    before = snapshot(generated)
    assert generate().stderr.startswith("defs/toy/extra.yaml:4:9: error: unknown key")
    assert snapshot(generated) == before


def test_a_full_disk_leaves_everything_as_it_was(project, generate, monkeypatch, write):
    from opgen.project import changes

    def fill(target, content, durable):
        if target.endswith("README.md"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_beside(target, content, durable=durable)

    write_beside = changes.write_beside
    monkeypatch.setattr(changes, "write_beside", fill)
    write("defs/toy/ops.yaml", SPEC + "    verify: check_zero\n")
    before = snapshot(project)
    assert generate().stderr == "out/toy/README.md: error: No space left on device\n"
    assert snapshot(project) == before


def test_a_write_that_the_system_cuts_short_harms_nothing(generated, opgen, write):
    write("defs/toy/hooks.py", "# My notes.\n" * 10_000)
    write("defs/toy/extra.yaml", EXTRA.replace("summary: Another.", "verify: check"))
    before = snapshot(generated)
    limit = resource.RLIMIT_FSIZE, (100_000, 100_000)
    done = opgen("generate", preexec_fn=lambda: resource.setrlimit(*limit))
    assert (done.returncode, snapshot(generated)) == (1, before)
    assert "File too large" in done.stderr


KILLED = """
import os, signal, sys
from opgen.cli import main
left, replace = int(sys.argv[1]), os.replace
def die_or_replace(*paths):
    global left
    left -= 1
    replace(*paths) if left >= 0 else os.kill(os.getpid(), signal.SIGKILL)
os.replace = die_or_replace
main(["generate"])
"""


@pytest.mark.parametrize("renames", range(4))
def test_the_run_after_a_kill_puts_it_right(project, generate, write, renames):
    write("defs/toy/ops.yaml", SPEC + "    verify: check_zero\n")
    hooks = write("defs/toy/hooks.py", "MINE = 1\n")
    done = subprocess.run([sys.executable, "-c", KILLED, str(renames)])
    assert done.returncode == -signal.SIGKILL
    assert "MINE = 1\n" in hooks.read_text()
    assert generate().returncode == generate("--check").returncode == 0
    assert hooks.read_text().count("def check_zero") == 1
    assert not list(project.rglob("*.opgen-tmp"))


def test_runs_at_once_agree(project, generate, write):
    write("defs/toy/ops.yaml", SPEC + "    verify: check_zero\n")
    hooks = write("defs/toy/hooks.py", "MINE = 1\n")
    runs = [subprocess.Popen(GENERATE) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert hooks.read_text().count("def check_zero") == 1
    assert generate("--check").returncode == 0


def test_progress_shows_only_on_a_terminal(project, generate, monkeypatch):
    monkeypatch.setattr("opgen.cli.progress._PAUSE_SECONDS", 0)
    assert generate().stderr == ""
    shutil.rmtree("out")
    screen, terminal = pty.openpty()
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        assert main(["generate"]) == 0
        assert b"checking toy/ops" in os.read(screen, 4096)
    os.close(screen)


def test_a_bad_example_is_an_error_at_its_line(generated, generate, write):
    write("defs/toy/ops.yaml", SPEC + "      %1 = toy.zreo\n")
    before = snapshot(generated)
    for _ in range(2):
        lines = generate().stderr.splitlines()
        assert lines[0].startswith("defs/toy/ops.yaml:10:12: error: in this example:")
        assert lines[1] == "      %1 = toy.zreo"
    assert snapshot(generated) == before


def test_an_example_is_checked_again_when_its_op_changes(generated, generate):
    edit(
        generated / "defs/toy/ops.yaml",
        "format: attr-dict",
        "format: attr-dict `z`",
    )
    assert "ops.yaml:9:" in generate().stderr


def test_an_example_is_checked_again_when_a_hook_changes(project, generate, write):
    write("defs/toy/ops.yaml", SPEC + "    verify: check\n")
    write("limits.py", "STEP = 1\n")
    write("defs/toy/hooks.py", "import limits\ndef check(op):\n    1 / limits.STEP\n")
    assert generate().returncode == 0
    edit(project / "limits.py", "1", "0")
    message = "hooks.py:3: the hook 'check' raised ZeroDivisionError"
    assert message in generate().stderr


def test_one_dialects_example_may_use_another(project, generate, write):
    example = "example: '%0 = toy.zero  other.one', format: attr-dict"
    write(
        "defs/other/a.yaml",
        EXTRA.replace("toy", "other").replace("summary: Another.", example),
    )
    assert generate().returncode == 0
    write("defs/toy/ops.yaml", SPEC.replace("zero", "nil"))
    assert generate().stderr.startswith("defs/other/a.yaml:4:")


def test_the_fixture_gives_a_working_package(make_dialect):
    toy = make_dialect(SPEC)
    assert toy.Zero().result.type.text == "i32"


def test_a_package_from_a_newer_opgen_says_so(generated, opgen):
    index = Path("out/toy/__init__.py")
    text = index.read_text()
    needed = f"require_version({ods.VERSION},"
    index.write_text(text.replace(needed, f"require_version({ods.VERSION + 1},"))
    done = opgen("opt", "--load", "out/toy")
    assert done.returncode == 1 and "generated by a newer opgen" in done.stderr

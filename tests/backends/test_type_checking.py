"""What mypy knows about generated code, in a folder that `opgen init` made."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from opgen import ir

ROOT = Path(__file__).parents[2]

AUDIO = """
    opgen: 1
    dialect: audio
    sets:
      Real: [f32, f64]
      Mixed: [f32, i32]
      Sound: ["Clip[_, f32]", "Clip[_, f64]"]
    types:
      Clip:
        mnemonic: clip
        parameters: {length: Int, sample: AnyFloat}
        methods: [seconds]
        class_methods: [silence]
    ops:
      join:
        operands:
          head: Clip[M, T]
          tail: Clip[N, T]
        results:
          clip: Clip[M + N, T]
        methods: [gain]
      many:
        operands:
          sound: S & Clip
          table: tensor[E & AnyInteger, _]
          chosen: C
          free: F
        overloads:
          - {C: Real, F: f32}
          - {C: f16}
        results:
          bound: S
          element: E
          column: C
          open_column: F
          real: Real
          mixed: Mixed
          in_set: Sound
          count: si32
          place: index
          shaped: tensor | vector
          narrowed: shaped & tensor
      maybe:
        results:
          clip: Optional[Clip]
      several:
        results:
          clips: Variadic[Clip]
    """
AUDIO_HOOKS = """
    from audio import Clip, Join

    from opgen import ir

    def seconds(type: Clip, rate: int) -> float:
        return type.length / rate

    def silence(cls: type[Clip], length: int) -> Clip:
        return cls(length, ir.f32)

    def gain(op: Join, *, by: float = 1.0) -> float:
        return float(op.clip.type.seconds(8000)) * by
    """
VIDEO = """
    opgen: 1
    dialect: video
    ops:
      track:
        results:
          sound: audio.Clip
        methods: [title]
    """
VIDEO_HOOKS = """
    from video import Track

    def title(op: Track) -> str:
        return str(op.sound.type.length)
    """
USE = """
    from typing import assert_type

    import audio
    import video

    from opgen import ir

    def results(
        join: audio.Join, many: audio.Many, maybe: audio.Maybe, several: audio.Several
    ) -> list[ir.Value]:
        assert_type(join.clip.type, audio.Clip)
        assert_type(many.bound.type, audio.Clip)
        assert_type(many.element.type, ir.IntegerType)
        assert_type(many.column.type, ir.FloatType)
        assert_type(many.open_column, ir.OpResult)
        assert_type(many.real.type, ir.FloatType)
        assert_type(many.mixed.type, ir.Type)
        assert_type(many.in_set.type, audio.Clip)
        assert_type(many.count.type, ir.IntegerType)
        assert_type(many.place.type, ir.IndexType)
        assert_type(many.shaped.type, ir.ShapedType)
        assert_type(many.narrowed.type, ir.TensorType)
        assert_type(several.clips[0].type, audio.Clip)
        maybe.clip.type  # wrong: union-attr
        if maybe.clip is not None:
            assert_type(maybe.clip.type, audio.Clip)
        join.clip.type.width  # wrong: attr-defined
        bare: ir.OpResult = join.clip
        return [bare, many.count, *several.clips]

    def narrowing(value: ir.Value) -> None:
        if isinstance(value, ir.OpResult):
            assert_type(value.type, ir.Type)

    def hooks(join: audio.Join, track: video.Track) -> None:
        assert_type(track.sound.type, audio.Clip)
        assert_type(track.title(), str)
        assert_type(join.gain(by=2), float)
        assert_type(audio.Clip.silence(3), audio.Clip)
        join.gain(by="two")  # wrong: arg-type
        join.clip.type.seconds()  # wrong: call-arg
        audio.Clip.silence("long")  # wrong: arg-type
    """


@pytest.fixture
def mypy(tmp_path, needs_module):
    """`mypy(".")` is each error, as its file, line and code."""
    needs_module("mypy")

    def run(*arguments, path=""):
        # mypy takes these for installed packages, as it does an editable opgen.
        roots = [str(ROOT / "runtime"), str(ROOT / "generated")]
        env = os.environ | {"PYTHONPATH": os.pathsep.join(roots), "MYPYPATH": path}
        command = [sys.executable, "-m", "mypy", "--strict", *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True
        )
        errors = re.findall(r"(?m)^(\S+):(\d+): error: .*\[(\S+)\]$", done.stdout)
        assert done.returncode == int(bool(errors)), done.stdout + done.stderr
        return [(file, int(line), code) for file, line, code in errors]

    return run


def write_dialects(write, parent):
    write(f"{parent}/audio/ops.yaml", AUDIO)
    write(f"{parent}/audio/hooks.py", AUDIO_HOOKS)
    write(f"{parent}/video/ops.yaml", VIDEO)
    write(f"{parent}/video/hooks.py", VIDEO_HOOKS)


def test_mypy_reports_the_wrong_uses_and_no_others(opgen, write, mypy):
    opgen("init", "audio")
    write_dialects(write, "defs")
    assert (done := opgen("generate")).returncode == 0, done.stderr
    lines = write("use.py", USE).read_text().splitlines()
    wrong = [
        ("use.py", number, line.partition("# wrong: ")[2])
        for number, line in enumerate(lines, 1)
        if "# wrong: " in line
    ]
    assert mypy("use.py") == wrong
    assert mypy(".") == wrong


@pytest.mark.parametrize("parent", ["defs", "."])
def test_a_project_without_the_settings_passes(opgen, write, mypy, parent):
    write_dialects(write, parent)
    done = opgen("generate", f"{parent}/audio", f"{parent}/video", "-o", "generated")
    assert done.returncode == 0, done.stderr
    assert mypy("generated", path="generated") == []
    assert mypy("generated", f"{parent}/audio/hooks.py", path="generated") == []


@pytest.mark.parametrize("file", ["pyproject.toml", "mypy.ini"])
def test_init_leaves_a_projects_mypy_as_it_is(opgen, write, tmp_path, file):
    write(file, "# Ours.\n")
    assert "explicit_package_bases = true" in opgen("init", "toy").stdout
    assert "mypy" not in (tmp_path / "pyproject.toml").read_text()


def test_a_typed_result_is_a_plain_result(make_dialect):
    audio = make_dialect({"ops.yaml": AUDIO, "hooks.py": AUDIO_HOOKS}, "audio")
    op = audio.Maybe(result_type=audio.Clip(1, ir.f32))
    assert type(op.clip) is ir.OpResult

"""`opgen generate` beside mlir-tblgen 22, as ratios of wall time.

    python benchmarks/generator.py

It works on a copy of defs/, with a cache of its own. Each reading is the best of
several fresh processes, and the yardstick takes its turns between them.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Row = tuple[str, float, float]

_ROOT = Path(__file__).resolve().parents[1]
_ROUNDS = 3
_BACK_ENDS = [
    ["-gen-op-decls"],
    ["-gen-op-defs"],
    ["-gen-python-op-bindings", "-bind-dialect=spirv"],
]

# Names differ from op to op, so that no two share much formatted code.
_OP = """\
  op{n}:
    summary: Operation number {n}.
    attributes:
      step{n}: I64
    operands:
      left{n}: tensor[T, N, M]
      right{n}: tensor[T, M, K]
    where:
      - M >= {n}
    results:
      product{n}: tensor[T, N, K]
    format: >-
      $left{n} `,` $right{n} `by` $step{n} attr-dict `:` type(operands) `->` type(results)
"""


def measure() -> list[Row]:
    """Return each measure's name, its ratio, and the most that the ratio may be."""
    with tempfile.TemporaryDirectory() as directory:
        this, small, large = (Path(directory, name) for name in ("this", "100", "1000"))
        shutil.copytree(_ROOT / "defs", this / "defs")
        shutil.copy(_ROOT / "pyproject.toml", this)
        yardstick, cold, idle, edited = _best(
            _tblgen,
            lambda: _from_nothing(this),
            lambda: _generate(this),
            lambda: _after_an_edit(this),
        )
        hundreds = _op_count(this / "generated") / 100
        _write_dialect(small, 100)
        _write_dialect(large, 1000)
        few, many = _best(lambda: _from_nothing(small), lambda: _from_nothing(large))
    return [
        ("generate, nothing changed / tblgen", idle / yardstick, 0.25),
        ("generate, one op edited / tblgen", edited / yardstick, 2.0),
        ("generate from nothing, for 100 ops / tblgen", cold / hundreds / yardstick, 7),
        ("generate 1,000 ops / 100 ops", many / few, 12.0),
    ]


def _op_count(output: Path) -> int:
    code = "".join(file.read_text("utf-8") for file in output.rglob("*.py"))
    return len(re.findall(r'(?m)^    name = "', code))


def _best(*readings: Callable[[], float]) -> list[float]:
    rounds = [[read() for read in readings] for _ in range(_ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _seconds(command: list[str], directory: Path = _ROOT) -> float:
    env = os.environ | {"OPGEN_CACHE_DIR": str(directory / "cache")}
    start = time.perf_counter()
    subprocess.run(
        command, cwd=directory, env=env, check=True, stdout=subprocess.DEVNULL
    )
    return time.perf_counter() - start


def _tblgen() -> float:
    program = shutil.which("mlir-tblgen-22")
    if program is None:
        sys.exit("error: needs mlir-tblgen-22 (Debian: mlir-22-tools, libmlir-22-dev)")
    include = Path(program).resolve().parents[1] / "include"
    source = [f"-I{include}", str(include / "mlir/Dialect/SPIRV/IR/SPIRVOps.td")]
    return sum(_seconds([program, *flags, *source]) for flags in _BACK_ENDS)


def _generate(project: Path) -> float:
    return _seconds([sys.executable, "-m", "opgen.cli", "generate"], project)


def _from_nothing(project: Path) -> float:
    for name in ("cache", "generated"):
        shutil.rmtree(project / name, ignore_errors=True)
    return _generate(project)


def _after_an_edit(project: Path) -> float:
    """The largest spec is the slowest one to edit."""
    spec = max(project.glob("defs/*/*.yaml"), key=os.path.getsize)
    text = spec.read_text(encoding="utf-8")
    edited = re.sub(r"(?m)^( {4,}summary: )(?=\w)", r"\1Edited. ", text, count=1)
    assert edited != text
    spec.write_text(edited, encoding="utf-8")
    return _generate(project)


def _write_dialect(project: Path, ops: int) -> None:
    (project / "defs/wide").mkdir(parents=True)
    settings = '[tool.opgen]\ndefs = ["defs/*"]\noutput = "generated"\n'
    (project / "pyproject.toml").write_text(settings)
    body = "".join(_OP.format(n=n) for n in range(ops))
    (project / "defs/wide/ops.yaml").write_text(
        f"opgen: 1\ndialect: wide\nops:\n{body}"
    )


def main() -> int:
    rows = measure()
    for name, ratio, limit in rows:
        print(f"{name:44} {ratio:6.2f}   at most {limit:g}")
    return int(any(ratio > limit for _, ratio, limit in rows))


if __name__ == "__main__":
    sys.exit(main())

"""Builds a dialect as a plugin for mlir-opt, and asks both languages about the same text."""

import os
import re
import subprocess
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

from opgen import ir
from opgen.cli import main

JOBS = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", "2")


def generate(specs, out):
    arguments = ["--backend", "python", "--backend", "ods"]
    assert main(["generate", *map(str, specs), "-o", str(out), *arguments]) == 0


def build(tool, package):
    """Return the command for an mlir-opt that knows the generated `package`."""
    opt, directory = tool("mlir-opt-22"), package.parent.with_name(
        f"build-{package.name}"
    )
    config = Path(opt).resolve().parents[1] / "lib/cmake/mlir"
    for step in (
        ["-S", package, "-B", directory, f"-DMLIR_DIR={config}"],
        ["--build", directory, "--parallel", JOBS],
    ):
        done = subprocess.run([tool("cmake"), *step], capture_output=True, text=True)
        assert not done.returncode, (done.stdout + done.stderr)[-6000:]
    (plugin,) = directory.rglob("*.so")
    return [opt, "--mlir-disable-threading", f"--load-dialect-plugin={plugin}"]


def in_cpp(command, texts, generic=False):
    """Return for each text what is printed, or else nothing, and its first error."""
    flags = ["--split-input-file", *(["--mlir-print-op-generic"] if generic else [])]
    source = "\n// -----\n".join(texts)
    done = subprocess.run(
        [*command, *flags], input=source, capture_output=True, text=True
    )
    printed = [part.strip() for part in re.split(r"(?m)^// -----$", done.stdout)]
    assert len(printed) == len(texts), done.stderr[-9000:]
    # Each text's first error, by the line on which the text starts.
    starts = list(accumulate((text.count("\n") + 2 for text in texts), initial=1))
    errors = {}
    for line, message in re.findall(
        r"(?m)^<stdin>:(\d+):\d+: error: (.*)", done.stderr
    ):
        errors.setdefault(bisect_right(starts, int(line)) - 1, message)
    return [(text, errors.get(index, "")) for index, text in enumerate(printed)]


def in_python(text, generic=False):
    try:
        return ir.to_text(ir.parse(text), generic).strip(), ""
    except ir.Error as error:
        return "", error.message

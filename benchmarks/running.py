"""`opgen run` beside the TOSA reference model's C++, as a ratio of wall time.

    python benchmarks/running.py [DIRECTORY]

DIRECTORY has a `tosa` network as model.mlir, and its inputs as in0.npy, in1.npy and so on.
Without one, the network has the shape of MobileNetV2. Arm's converter makes the file that
each side runs, and the outputs must agree.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mobilenet
import numpy as np

from opgen import ir

Row = tuple[str, float, float]

_ROUNDS = 7


def measure(directory: Path | None = None) -> list[Row]:
    """Return each measure's name, its ratio, and the most that the ratio may be."""
    converter = _program("model-converter", "ai-ml-sdk-model-converter")
    reference = _native(_program("tosa_reference_model", "tosa-tools"))
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        inputs = _write_case(directory, work)
        convert = [converter, "-i", "model.mlir", "-o"]
        _time([*convert, "model.vgf"], work)
        _time([*convert, "model.tosa", "--tosa-flatbuffer"], work)
        ours = [sys.executable, "-m", "opgen.cli", "run", "model.vgf", *inputs]
        ours += ["-o", "ours.npz"]
        _time(ours, work)
        outputs = list(np.load(work / "ours.npz").values())
        theirs = [reference, "--test_desc", _describe(inputs, len(outputs), work)]
        readings = [(_time(ours, work), _time(theirs, work)) for _ in range(_ROUNDS)]
        for index, output in enumerate(outputs):
            expected = np.load(work / f"out{index}.npy").reshape(output.shape)
            slack = 1e-4 * np.abs(expected).max() if output.dtype.kind == "f" else 0
            np.testing.assert_allclose(output, expected, rtol=0, atol=slack)
    own, other = map(min, zip(*readings, strict=True))
    return [("opgen run, against the TOSA reference model", own / other, 1.0)]


def _program(name: str, package: str) -> str:
    found = shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent)
    return found or sys.exit(f"{name} is not on PATH; pip install {package}")


def _native(script: str) -> str:
    """The package's command is a Python script, whose start-up must not count."""
    root = Path(script).resolve().parents[1]
    pattern = "lib/*/site-packages/tosa_tools/**/tosa_reference_model"
    return next((str(path) for path in root.glob(pattern) if path.is_file()), script)


def _write_case(directory: Path | None, work: Path) -> list[str]:
    """Write model.mlir and the inputs, and return the names of those."""
    if directory is None:
        text = mobilenet.network()
        random = np.random.default_rng(1)
        inputs = [random.integers(-128, 128, mobilenet.INPUT_SHAPE, np.int8)]
    else:
        # The converter reads the generic form, whichever MLIR wrote the network.
        module = ir.parse((directory / "model.mlir").read_bytes())
        text = ir.to_text(module, generic=True)
        count = len(list(directory.glob("in[0-9]*.npy")))
        inputs = [np.load(directory / f"in{index}.npy") for index in range(count)]
    (work / "model.mlir").write_text(text, encoding="utf-8")
    names = [f"in{index}.npy" for index in range(len(inputs))]
    for name, array in zip(names, inputs, strict=True):
        np.save(work / name, array)
    return names


def _describe(inputs: list[str], outputs: int, work: Path) -> str:
    description = {
        "tosa_file": "model.tosa",
        "ifm_name": [f"TosaInput_{index}" for index in range(len(inputs))],
        "ifm_file": inputs,
        "ofm_name": [f"TosaOutput_{index}" for index in range(outputs)],
        "ofm_file": [f"out{index}.npy" for index in range(outputs)],
    }
    path = work / "description.json"
    path.write_text(json.dumps(description), encoding="utf-8")
    return str(path)


def _time(command: list[str], work: Path) -> float:
    # An installed package has its bytecode. Here, the first run writes it.
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(work), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    done = subprocess.run(command, cwd=work, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - start


if __name__ == "__main__":
    for title, ratio, most in measure(Path(sys.argv[1]) if sys.argv[1:] else None):
        print(f"{title:48} {ratio:8.3g}   at most {most:g}")

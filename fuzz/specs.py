"""Fuzzes the spec loader and the Python back end with atheris (`pip install atheris`).

    python fuzz/specs.py CORPUS [SEEDS ...] -max_total_time=600

CORPUS is a directory for what the fuzzer finds, and SEEDS are directories of small specs, such as
tests/spec_errors. Any input must give located errors, or Python that compiles.
"""

from __future__ import annotations

import random
import re
import sys
import tempfile
from pathlib import Path

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

with atheris.instrument_imports(include=["opgen.spec", "opgen.plan", "opgen.backends"]):
    from opgen import spec
    from opgen.backends.interface import Target
    from opgen.backends.python.stubs import stubs
    from opgen.backends.registry import BackEnds

_DIALECTS = Path(__file__).resolve().parents[1] / "tests" / "dialects"
_tokens = re.compile(rb"`[^`\n]*`|\$?[\w-]+|\s+|.").findall
_TEXTS = [path.read_bytes() for path in sorted(_DIALECTS.glob("*/*.yaml"))]
_LINES = [line for text in _TEXTS for line in text.splitlines(keepends=True)]
_WORDS = sorted({word for text in _TEXTS for word in _tokens(text) if word.strip()})
_DIRECTORY = tempfile.TemporaryDirectory()


def check(data: bytes) -> None:
    directory = Path(_DIRECTORY.name, "toy")
    directory.mkdir(exist_ok=True)
    (directory / "ops.yaml").write_bytes(data)
    target = Target(directory.parent / "out")
    back_ends = BackEnds(target)
    try:
        dialects = spec.load([directory], check=back_ends.check)
    except spec.SpecErrors as errors:
        assert all(problem.location.line for problem in errors.problems)
        return
    for file in back_ends.render(dialects[0]).values():
        if file.is_python:
            compile(file.text.encode(), file.path, "exec")
    for stub in stubs(dialects[0], target).functions.values():
        compile(stub.source, "hooks.py", "exec")


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Changing bytes rarely gets past the schema, so mostly change words and lines."""
    rng = random.Random(seed)
    kind = rng.randrange(10)
    if not kind or not data:
        mutated: bytes = atheris.Mutate(data, most)
        return mutated
    parts = data.splitlines(keepends=True) if kind < 4 else _tokens(data)
    new = rng.choice(rng.choice([parts, _LINES if kind < 4 else _WORDS]))
    at = rng.randrange(len(parts))
    parts[at : at + rng.choice([0, 1, 1, 1])] = rng.choice([[new], [new], [new], []])
    return b"".join(parts)[:most]


if __name__ == "__main__":
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()

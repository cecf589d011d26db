"""Fuzzes the bytecode reader with atheris (`pip install atheris`).

    python fuzz/bytecode.py CORPUS [SEEDS ...] -max_total_time=600

CORPUS is a directory for what the fuzzer finds, and SEEDS are directories of files from
`mlir-opt --emit-bytecode`. Any input must give a located `ir.Error`, or IR whose two printed
forms read back the same.
"""

from __future__ import annotations

import random
import sys

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

with atheris.instrument_imports(include=["opgen.ir"]):
    from opgen import ir
    from opgen.ir import ods  # noqa: F401
    from opgen.ir.bytecode import reading  # noqa: F401
    from opgen.ir.support.source import BYTECODE_MAGIC

_EXTREMES = (b"\xff", b"\xfe\xff", b"\xf0\xff\xff\xff\xff", b"\0" + b"\xff" * 8)


def check(data: bytes) -> None:
    data = BYTECODE_MAGIC + data[len(BYTECODE_MAGIC) :]
    try:
        module = ir.parse(data, "input.mlirbc", allow_unregistered=True)
    except ir.Error as error:
        assert error.location.file and "byte " in error.render(), error
        return
    custom, generic = ir.to_text(module), ir.to_text(module, True, debug_info=True)
    for text in (custom, generic):
        assert ir.to_text(ir.parse(text, allow_unregistered=True)) == custom, text


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Adding or dropping a byte rarely gets past the sizes, so mostly replace numbers."""
    rng, changed = random.Random(seed), bytearray(data)
    if not data or rng.random() < 0.15:
        return bytes(atheris.Mutate(data, most))
    for _ in range(rng.randint(1, 3)):
        at, source = rng.randrange(len(data)), rng.randrange(len(data))
        new = rng.choice(
            [
                bytes([rng.randrange(36) << 1 | 1]),
                bytes([data[at] + rng.choice((-2, 2)) & 0xFF]),
                bytes([data[at] ^ 1 << rng.randrange(8)]),
                data[source : source + rng.choice((1, 2, 4))],
                rng.choice(_EXTREMES),
            ]
        )
        changed[at : at + len(new)] = new
    return bytes(changed[: min(most, len(data))])


if __name__ == "__main__":
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()

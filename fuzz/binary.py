"""Fuzzes the binary reader with atheris (`pip install atheris`).

    python fuzz/binary.py CORPUS [SEEDS ...] -max_total_time=600

CORPUS is a directory for what the fuzzer finds, and SEEDS are directories of .spv files. Any
input must give a located `ir.Error`, or a module that survives text and binary alike.
"""

from __future__ import annotations

import random
import struct
import sys

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

with atheris.instrument_imports(include=["opgen"]):
    from opgen import ir, spv
    from opgen.dialects.spirv import _binary  # noqa: F401

_EXTREMES = (0, 1, 2, 255, 256, 0xFFFF, 1 << 16, (1 << 31) - 1, 1 << 31, (1 << 32) - 1)


def check(data: bytes) -> None:
    try:
        module = spv.deserialize(data, "input.spv")
    except ir.Error as error:
        assert error.location.file and error.message.startswith("word "), error
        return
    binary = spv.serialize(module, debug_info=True)
    ir.to_text(spv.deserialize(binary))
    assert spv.serialize(ir.parse(ir.to_text(module))) == spv.serialize(module)


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Changing bytes rarely gets past the word counts, so mostly change instructions."""
    rng = random.Random(seed)
    words = list(struct.unpack_from(f"<{len(data) // 4}I", data))
    instructions, at = [], 5
    while at < len(words):
        size = max(words[at] >> 16, 1)
        instructions.append([words[at] & 0xFFFF, *words[at + 1 : at + size]])
        at += size
    if not instructions or rng.random() < 0.15:
        return bytes(atheris.Mutate(data, most))
    for _ in range(rng.randint(1, 2)):
        _change(instructions, rng)
    del words[5:]
    for opcode, *operands in instructions:
        words += [(len(operands) + 1 & 0xFFFF) << 16 | opcode, *operands]
    return struct.pack(f"<{len(words)}I", *words)[:most]


def _change(instructions: list[list[int]], rng: random.Random) -> None:
    one, other = rng.choice(instructions), rng.choice(instructions)
    word = rng.choice([rng.choice(other), rng.choice(_EXTREMES), rng.randrange(70)])
    move = rng.randrange(10)
    if move == 0:
        instructions.insert(rng.randrange(len(instructions)), list(one))
    elif move == 1 and len(instructions) > 1:
        instructions.remove(one)
    elif move == 2:
        one[0] = other[0]
    elif move == 3 or len(one) == 1:
        one.append(word)
    elif move == 4:
        one.pop()
    else:
        one[rng.randrange(1, len(one))] = word


if __name__ == "__main__":
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()

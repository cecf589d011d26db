"""Fuzzes the text parser with atheris (`pip install atheris`).

    python fuzz/text.py CORPUS [SEEDS ...] -max_total_time=600

CORPUS is a directory for what the fuzzer finds, and SEEDS are directories of .mlir files. Any
input must give a located `ir.Error`, or IR whose two printed forms read back the same.
"""

from __future__ import annotations

import random
import re
import sys

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

with atheris.instrument_imports(include=["opgen.ir"]):
    from opgen import ir
    from opgen.ir import ods  # noqa: F401

_TOKEN = re.compile(rb'"[^"\n]*"|[%@^#!]?[A-Za-z_][\w.]*|\d+|->|\s+|.', re.DOTALL)
_WORDS = (
    b"""0 1 -1 4294967296 9223372036854775807 1.5e300 0x7F ? * [ ] { } ( ) < > : , ::
    i0 i1 si8 ui64 f80 index none unit true dense<> dense<1> array<i8> loc(unknown) "" @a
    tensor<*xf32> vector<[2]xi1> complex<f32> tuple<> memref<?xi8> ()->() %0 %0#1 ^bb1
    affine_map<(i)->(i)> strided<[1]> sparse<> distinct[0]<> !a.b #a.b<c> "a.b"():()->()
    """.split()
)


def check(data: bytes) -> None:
    try:
        module = ir.parse(data, "input.mlir", allow_unregistered=True)
    except ir.Error as error:
        assert error.location.file and error.render(), error
        return
    custom, generic = ir.to_text(module), ir.to_text(module, True, debug_info=True)
    for text in (custom, generic):
        assert ir.to_text(ir.parse(text, allow_unregistered=True)) == custom, text


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Changing bytes mostly gives unknown words, so mostly change whole tokens."""
    rng, tokens = random.Random(seed), _TOKEN.findall(data)
    if not tokens or rng.random() < 0.25:
        return bytes(atheris.Mutate(data, most))
    for _ in range(rng.randint(1, 2)):
        at, source = rng.randrange(len(tokens) + 1), rng.randrange(len(tokens) + 1)
        new = rng.choice(
            [[], [rng.choice(_WORDS)], tokens[source : source + rng.choice((1, 9))]]
        )
        tokens[at : at + rng.choice((0, 1, 1, 1, 4))] = new
    return b"".join(tokens)[:most]


if __name__ == "__main__":
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()

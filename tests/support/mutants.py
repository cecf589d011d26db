"""Small random changes to MLIR text, on which opgen must give `iree-opt`'s verdict."""

import random
import re

from mlir_opt import mlir_prints, opgen_prints

_SCALAR = re.compile(r"(?:(?<=x)|\b)(?:i\d+|b?f\d+\w*|index)\b")
_SCALARS = "i1 i8 i16 i32 i64 index f16 bf16 f32 f64".split()
_SIZE = re.compile(r"(?<=[<x])(?:\d+|\?)x")
_NUMBER = re.compile(r"(?<![\w%#.^])\d+(?![\w.])")
_USE = re.compile(r"%\w+(?![\w:]| =)")


def _one(pattern, text, rng, choices):
    """Change one match, or else all that have its text."""
    found = list(pattern.finditer(text))
    if not found:
        return text
    old, new = rng.choice(found), rng.choice(choices)
    if rng.random() < 0.3:
        return text[: old.start()] + new + text[old.end() :]
    return pattern.sub(lambda match: new if match[0] == old[0] else match[0], text)


def _without_a_mark(text, rng):
    at = rng.choice([match.start() for match in re.finditer(r"[,:=()<>{}\[\]]", text)])
    return text[:at] + text[at + 1 :]


CHANGES = [
    lambda text, rng: _one(_SCALAR, text, rng, _SCALARS),
    lambda text, rng: _one(_SIZE, text, rng, ["1x", "3x", "8x", "?x", "", "2x2x"]),
    lambda text, rng: _one(_NUMBER, text, rng, "0 1 2 3 7 -1".split()),
    lambda text, rng: _one(_USE, text, rng, _USE.findall(text)),
    _without_a_mark,
]


def mutants(examples, each, seed):
    rng = random.Random(seed)
    changed = (change(text, rng) for text in examples for change in CHANGES * each)
    return list(dict.fromkeys(changed))


def _answers(program, sources):
    """None stands for a source on which MLIR crashes."""
    try:
        return mlir_prints(program, sources)
    except AssertionError:
        if len(sources) == 1:
            return [None]
    half = len(sources) // 2
    return _answers(program, sources[:half]) + _answers(program, sources[half:])


def disagreements(program, sources):
    """Return each source that opgen and MLIR do not print alike, with both answers."""
    pairs = zip(sources, _answers(program, sources), strict=True)
    answers = ((source, theirs, opgen_prints(source)) for source, theirs in pairs)
    return [each for each in answers if each[1] is not None and each[1] != each[2]]

"""For any format, a generated line reader agrees with the parser, in IR and in errors."""

import os
import re
from random import Random

from fast_paths import count_lines_taken, outcome, turn_off
from quick import imported
from random_specs import KINDS, MARKS, WORDS, RandomLineOp

from opgen.spec import SpecErrors

SEEDS = range(int(os.environ.get("OPGEN_SPEC_SEEDS", "150")))
TOKEN = re.compile(r"[%#!]?[\w.]+|->|.", re.DOTALL)
STRAYS = [*MARKS, *WORDS, "", " ", "\n", "// a", "{a}", ": i8", "%0", "loc(unknown)"]
STRAYS += [text for _, texts in KINDS.values() for text in texts[:1]]


def damaged(text, random):
    lines = text.splitlines(keepends=True)
    index = random.choice([i for i, line in enumerate(lines) if "toy.drawn" in line])
    tokens = TOKEN.findall(lines[index])
    at, stray = random.randrange(len(tokens)), random.choice(STRAYS)
    tokens[at] = random.choice([stray, stray + tokens[at], f" {stray} {tokens[at]}"])
    return "".join([*lines[:index], *tokens, *lines[index + 1 :]])


def test_line_readers_agree_with_the_parser(tmp_path, monkeypatch):
    taken, with_reader = count_lines_taken(monkeypatch), 0
    for seed in SEEDS:
        random = Random(seed)
        drawn = RandomLineOp(random)
        try:
            with imported(tmp_path / str(seed), {"toy/ops.yaml": drawn.spec}):
                read = [outcome(drawn.text()) for _ in range(4)]
                texts = [each[0] for each in read if not isinstance(each, str)]
                texts += [damaged(text, random) for text in texts * 8]
                taken.clear()
                fast = list(map(outcome, texts))
                with_reader += "toy.drawn" in taken
                with monkeypatch.context() as patch:
                    turn_off(patch)
                    for text, found in zip(texts, fast, strict=True):
                        assert found == outcome(text), f"{text}\n{drawn.spec}"
        except SpecErrors:
            continue
    assert with_reader > len(SEEDS) // 5

"""Generated C++ gives Python's verdicts, messages and inferred types."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from cpp import build, generate, in_cpp, in_python
from quick import private_dialects

from opgen import ir

SPECS = Path(__file__).parent / "calc"
OTHERS = [
    "i32",
    "f16",
    "index",
    "tensor<*xf32>",
    "tuple<i8, tuple<f32>>",
    "complex<f32>",
]
VECTORS = ["vector<4xf32>", "vector<[4]xf32>", "vector<2xi8>", "vector<2x2xi8>"]
RUNS = ["!calc.run<1, f32>", "!calc.run<5, f32>", "!calc.run<2, f16>"]
MODES = [
    "",
    "{mode = #calc.mode<down>}",
    "{mode = #calc.mode<down>, on}",
    "{mode = #calc.mode<down>, bits = #calc.bits<x>}",
    "{bits = #calc.bits<both>}",
    "{bits = #calc.bits<both>, limit = 2.25 : f32}",
]


@pytest.fixture(scope="module")
def calc(tmp_path_factory, tool):
    out = tmp_path_factory.mktemp("calc") / "out"
    generate([SPECS], out)
    with private_dialects(out):
        yield ir.load_dialect(out / "calc"), build(tool, out / "calc")


def tensor(random, element):
    sizes = random.choices("1223467?", k=random.choice([0, 1, 2, 2, 2, 2, 3]))
    return f"tensor<{''.join(size + 'x' for size in sizes)}{element}>"


def case(random, op):
    element = random.choice(["f32", "f32", "i8", "bf16", "i64"])
    a = tensor(random, element)
    b = random.choice(
        [a, tensor(random, element), tensor(random, element), tensor(random, "i8")]
    )
    if op in ("types", "member", "scale"):
        a = random.choice([*VECTORS, *(VECTORS if op == "scale" else OTHERS), a])
    if op == "to_grid":
        # Of two faults, Python's parser would meet the one in the result's type first.
        b = tensor(random, element)
    if op.startswith("loose_"):
        a, b = (random.choice([each, f"tensor<*x{element}>"]) for each in (a, b))
    if op == "runs":
        a, b = random.choices(RUNS, k=2)
    head, x = "", "%a"
    if op == "constants" and random.random() < 0.7:
        a, value = "tensor<2xi8>", random.choice(["0", "[1, -2]", "[1, 0]", "1"])
        head, x = f"%c = arith.constant dense<{value}> : {a}\n", "%c"
    k = random.randint(-2, 3)
    ks = random.choice(["[]", "[0]", "[1]", "[1, 0]", "[1, 0]", "[0, 0]", "[2, 0, 1]"])
    more = random.choice(MODES) if op == "modes" else ""
    line = f"%0 = calc.{op} {x}, %b, {k}, {ks} {more} : {a}, {b}"
    return f"func.func @f(%a: {a}, %b: {b}) {{\n{head}{line}\nreturn\n}}"


def cause(message):
    return re.sub(r"^(calc\.\w+: |.*'calc\.\w+' op )", "", message)


def test_inference_and_messages_agree(calc):
    dialect, command = calc
    random = Random(0)
    cases = [(op, case(random, op)) for op in dialect.ops for _ in range(120)]
    found = in_cpp(command, [text for _, text in cases], generic=True)
    verdicts = Counter()
    for (op, text), (printed, message) in zip(cases, found, strict=True):
        wanted, wanted_message = in_python(text, generic=True)
        assert printed == wanted, f"{text}\n{message}\n{wanted_message}"
        # MLIR's own types and constraints have their own words.
        if "would have the shape" not in wanted_message and "operand #" not in message:
            assert cause(message).endswith(cause(wanted_message)), text
        verdicts[op, bool(printed)] += 1
    assert len(verdicts) == 2 * len(dialect.ops)


def test_given_result_types_get_the_same_verdict(calc):
    dialect, command = calc
    random = Random(1)
    valid = [
        in_python(case(random, op), True)[0] for op in dialect.ops for _ in range(60)
    ]
    texts = []
    for text in filter(None, valid):
        result = re.search(r'(?m)^.*"calc\..* -> (.*)$', text)
        changed = re.sub(
            r"\d+(?=x)|\?", lambda _: random.choice("123?"), result[1], count=1
        )
        unranked = re.sub(r"(?<=^tensor<)([\d?]+x)*(?!\*)", "*x", result[1])
        before, after = text[: result.start(1)], text[result.end(1) :]
        texts += [text, before + changed + after, before + unranked + after]
    found = [printed for printed, _ in in_cpp(command, texts)]
    for text, printed in zip(texts, found, strict=True):
        assert bool(printed) == bool(in_python(text)[0]), text
    assert len(texts) // 3 < sum(map(bool, found)) < len(texts)


def test_a_size_beyond_64_bits_is_refused(calc):
    type = f"tensor<{1 << 32}x{1 << 32}xf32>"
    text = f"func.func @f(%a: {type}) {{\ncalc.sums %a, %a, 0, [] : {type}, {type}\nreturn\n}}"
    ((printed, message),) = in_cpp(calc[1], [text])
    assert not printed and "does not fit in 64 bits" in message
    assert not in_python(text)[0]

"""The fast paths give the same IR and the same errors as the general parser and printer."""

import random
import re

import pytest

from opgen import ir
from opgen.ir.ods import enums, kinds
from opgen.ir.text.parsing import attribute_parser as type_parser
from opgen.ir.text.parsing import parser, repeats
from opgen.ir.text.parsing.grammar import dense as dense_parser
from opgen.ir.text.printing import printer
from opgen.ir.verify import verifier

T, ONE, WIDE = (
    f"!spirv.arm.tensor<{s}>" for s in ("1x4x4x2xf32", "1xf32", "1x4x4x3xf32")
)
POOL = "kernel = [1, 1], stride = [1, 1], pad = [0, 0, 0, 0], nan_mode = <Ignore>"
# Each line's operands and result are named by the letter of their type.
GRAPH = (
    f"spirv.ARM.Graph @g(%t: {T}, %o: {ONE}, %w: {WIDE}) -> {T} {{",
    [
        ("t", f"spirv.Tosa.Add %t, %t : {T}, {T} -> {T}"),
        ("w", f"spirv.Tosa.Add %w, %w : {WIDE}, {WIDE} -> {WIDE}"),
        ("t", f"spirv.Tosa.MaxPool2D {POOL}, %t : {T} -> {T}"),
        ("w", f"spirv.Tosa.MaxPool2D {POOL}, %w : {WIDE} -> {WIDE}"),
        ("t", f"spirv.Tosa.Negate %t, %o, %o : {T}, {ONE}, {ONE} -> {T}"),
        ("t", f'spirv.Tosa.Abs %t {{my.note = "%t"}} : {T} -> {T}'),
        ("o", f"spirv.Constant dense<0.0> : {ONE}"),
        ("w", f"spirv.Constant dense<0.0> : {WIDE}"),
    ],
    f"spirv.ARM.GraphOutputs %t : {T}\n}}",
)
FUNCTION = (
    "func.func @f(%i: i32, %c: i1, %v: vector<2xi32>) -> i32 {",
    [
        ("i", "arith.subi %i, %i : i32"),
        ("i", "arith.subi %i, %i overflow<nsw> : i32"),
        ("i", '"arith.subi"(%i, %i) : (i32, i32) -> i32'),
        ("i", 'arith.addi %i, %i : i32 loc("x")'),
        ("i", "arith.select %c, %i, %i : i32"),
        ("c", "arith.cmpi slt, %i, %i : i32"),
        ("i", "arith.constant 7 : i32 // seven"),
        ("i", "call @f(%i, %c, %v) : (i32, i1, vector<2xi32>) -> i32"),
        ("v", "arith.constant dense<7> : vector<2xi32>"),
    ],
    "return %i : i32\n}",
)
DAMAGE = [
    (r"%\w+", ["%t", "%i", "%o", "%3", "%29", "%nowhere", "%3#0", "%3#1", "%1x"]),
    (r"0\.0|\b7\b|\b1\b", ["1.0", "0", "300", "-0.0"]),
    (r"i32|x2x|x3x", ["i8", "f32", "x2x", "x3x"]),
    (r"\n", [" ", "\r\n", "\n\n", "\n loc(unknown)\n", "\n^bb1:\n", "\n{a}\n"]),
    (r"[ ,]", ["", "  ", ", ", " // note\n"]),
]


def program(rng):
    head, lines, end = rng.choice([GRAPH, FUNCTION])
    values = {letter: [f"%{letter}"] for letter in "towicv"}
    text = head + "\n"
    for number, (letter, line) in enumerate(rng.choices(lines, k=30)):
        line = re.sub(r'%(\w)(?!")', lambda m: rng.choice(values[m[1]]), line)
        values[letter].append(f"%{number}")
        text += f"  %{number} = {line}\n"
    text += end
    for _ in range(rng.choice([0, 1, 1, 2])):
        pattern, choices = rng.choice(DAMAGE)
        spot = rng.choice(list(re.finditer(pattern, text)))
        text = text[: spot.start()] + rng.choice(choices) + text[spot.end() :]
    return text


def outcome(text):
    try:
        module = ir.parse(text)
    except ir.Error as error:
        return error.render()
    ops = list(module.walk())
    uses = [[(ops.index(u), i) for u, i in v.uses] for op in ops for v in op.results]
    return ir.to_text(module), ir.to_text(module, True, debug_info=True), uses


def turn_off(patch):
    for module, name in [
        (repeats, "match_line"),
        (parser, "_plain_uses"),
        (type_parser, "_simple_type"),
        (type_parser, "_next_simple_type"),
        (dense_parser, "_splat"),
        (dense_parser, "_integer_row"),
        (kinds, "_short_list"),
        (enums, "_in_angles"),
    ]:
        patch.setattr(module, name, lambda text, offset: None)
    patch.setattr(printer, "_MOST_REMEMBERED", 0)
    whole = verifier.verify
    patch.setattr(verifier, "verify", lambda op, **shortcuts: whole(op))


@pytest.mark.parametrize("seed", range(4))
def test_fast_and_general_agree(seed, monkeypatch):
    rng = random.Random(seed)
    texts = [program(rng) for _ in range(150)]
    fast = list(map(outcome, texts))
    turn_off(monkeypatch)
    for text, found in zip(texts, fast, strict=True):
        assert found == outcome(text), text
    assert 30 < sum(isinstance(found, str) for found in fast) < 120


def test_the_fast_path_is_taken():
    ops = list(ir.parse(program(random.Random(0)), verify=False).walk())
    assert len({id(op.properties) for op in ops if op.properties}) < len(ops) / 2


@pytest.mark.parametrize("seed", range(2))
def test_print_then_parse_gives_the_same_ir(seed):
    rng = random.Random(seed)
    valid = [
        o for o in (outcome(program(rng)) for _ in range(100)) if not isinstance(o, str)
    ]
    assert len(valid) > 20
    for custom, generic, uses in valid:
        assert outcome(generic) == (custom, generic, uses)
        assert outcome(custom)[::2] == (custom, uses)


def test_a_repeated_line_may_go_on_below(make_dialect):
    make_dialect("""
        opgen: 1
        dialect: toy
        ops:
          make:
            operands: {seed: "Optional[i32]"}
            results: {out: i32}
            format: attr-dict ($seed^)?
        """)
    module = ir.parse(
        "%0 = toy.make\n%1 = toy.make\n%2 = toy.make\n  %0\n%3 = toy.make"
    )
    assert [len(op.operands) for op in module.walk()] == [0, 0, 0, 1, 0]

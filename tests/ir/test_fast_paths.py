"""The fast paths give the same IR and the same errors as the general parser and printer."""

import random
import re

import pytest
from fast_paths import count_lines_taken, outcome, turn_off

from opgen import ir
from opgen.ir.support import limits
from opgen.ir.support.floats import FORMATS, Format

T, ONE, WIDE = (
    f"!spirv.arm.tensor<{s}>" for s in ("1x4x4x2xf32", "1xf32", "1x4x4x3xf32")
)
PAIR = "!spirv.arm.tensor<2xi8>"
RANGE = "min_val = 0.0 : f32, max_val = 7.0 : f32"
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
        ("o", f"spirv.Constant dense<[1.5]> : {ONE} : {ONE}"),
        ("o", f"spirv.ARM.GraphConstant id = 7 : {ONE}"),
        ("n", f"spirv.Constant dense<[7, -1]> : {PAIR}"),
        ("n", f"spirv.Constant dense<7> : {PAIR} loc(#here)"),
        ("n", "spirv.ARM.GraphConstant id = 1 : !spirv.arm.tensor<1x2x3xi8>"),
        ("n", "spirv.ARM.GraphConstant id = 7 : !spirv.arm.tensor<7x1xi8>"),
        ("t", f"spirv.Tosa.Clamp {RANGE}, nan_mode = <Ignore>, %t : {T} -> {T}"),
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
        ("n", "arith.constant dense<[7, 1]> : tensor<2xi32>"),
        ("n", "arith.constant dense<1> : tensor<3x2xi32>"),
        ("n", "arith.constant #seven"),
        ("n", "arith.constant 0.0 : f32"),
        ("n", "arith.extsi %i : i32 to i64"),
        ("i", "arith.constant 1 : i32"),
    ],
    "return %i : i32\n}",
)
DAMAGE = [
    (r"%\w+", ["%t", "%i", "%o", "%3", "%29", "%nowhere", "%3#0", "%3#1", "%1x"]),
    (
        r"0\.0|\b7\b|\b1\b",
        ["1.0", "0", "300", "-0.0", "-0", "01", "0x1", "9" * 19, "1, 1"],
    ),
    (
        r"i32|x2x|x3x",
        ["i8", "i1", "ui8", "index", "f32", "x2x", "x3x", "x0x", "x?x", "x02x"],
    ),
    (
        r"\n",
        [
            " ",
            "\r\n",
            "\n\n",
            "\n loc(unknown)\n",
            "\n^bb1:\n",
            "\n{a}\n",
            "\n: i8\n",
            " loc(\n",
        ],
    ),
    (r"[ ,]", ["", "  ", ", ", " // note\n"]),
]


def program(rng):
    head, lines, end = rng.choice([GRAPH, FUNCTION])
    values = {letter: [f"%{letter}"] for letter in "towicvn"}
    text = f'#seven = 7 : i32\n#here = loc("a":2:3)\n{head}\n'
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


@pytest.mark.parametrize("seed", range(4))
def test_fast_and_general_agree(seed, monkeypatch):
    rng = random.Random(seed)
    texts = [program(rng) for _ in range(300)]
    fast = list(map(outcome, texts))
    turn_off(monkeypatch)
    for text, found in zip(texts, fast, strict=True):
        assert found == outcome(text), text
    assert 60 < sum(isinstance(found, str) for found in fast) < 240


@pytest.mark.parametrize("ending", ["\n", "\r\n", ' loc("a":1:2)\n'])
@pytest.mark.parametrize("name", ["mobilenet_v2_int8", "vww_mobilenetv1_f32"])
def test_a_printed_network_takes_the_fast_path(shared, monkeypatch, name, ending):
    text = (shared / f"cases/models/{name}.mlir").read_text()
    text, count = re.subn(r"(?m)^( +%.*)\n", lambda m: m[1] + ending, text)
    taken = count_lines_taken(monkeypatch)
    fast = outcome(text)
    # The last is followed by the terminator.
    assert count > 100 and len(taken) >= count - 1
    turn_off(monkeypatch)
    assert fast == outcome(text) and not isinstance(fast, str)


@pytest.mark.parametrize("room", [20, 10, 8, 3, 2, 1, 0])
def test_the_nesting_limit_is_the_same_on_both_paths(monkeypatch, room):
    depth = limits.NESTING - room
    lines = "".join(
        f"%{n} = arith.constant dense<1> : tensor<{n}xi8>\n" for n in (1, 2, 3)
    )
    text = "module {\n" * depth + lines + "}\n" * depth
    fast = outcome(text)
    turn_off(monkeypatch)
    assert fast == outcome(text)
    assert isinstance(fast, str) == (room < 3)


def test_single_floats_round_as_exact_arithmetic_does():
    rng, exact = random.Random(0), Format(8, 23)
    texts = [f"{rng.uniform(-9, 9):.12f}e{rng.randint(-50, 45)}" for _ in range(3000)]
    # Each is a tie for f32 once it has been rounded to f64.
    texts += ["16777217.0", "16777217.0000000001", "16777218.9999999999", "-0.0"]
    for text in texts:
        assert FORMATS["f32"].from_decimal(text) == exact.from_decimal(text), text
    assert ir.parse_attribute("16777217.0000000001 : f32").value == 16777218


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


def test_a_line_may_go_on_below(make_dialect):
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


@pytest.mark.parametrize("format_first", ["true", "false"])
def test_a_parse_hook_is_skipped_only_if_the_spec_allows_it(make_dialect, format_first):
    spec = f"""
        opgen: 1
        dialect: toy
        ops:
          make:
            results: {{out: AnyType}}
            format: attr-dict `:` type($out)
            parse: parse_make
            format_first: {format_first}
        """
    hooks = """
        from opgen import ir

        def parse_make(p, cls):
            p.expect(":")
            p.type()
            return p.create(cls, result_types=[ir.i1])
        """
    toy = make_dialect({"ops.yaml": spec, "hooks.py": hooks})
    module = ir.parse("%0 = toy.make : i8\n%1 = toy.make : i8")
    first, last = (op.out.type for op in module.walk() if isinstance(op, toy.Make))
    assert (first, last) == (ir.i8 if format_first == "true" else ir.i1, ir.i1)

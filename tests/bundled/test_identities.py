"""arith's identities make programs simpler, and keep what they compute."""

import random

import pytest

from opgen import ir, passes
from opgen.ir.rewriting.folding import fold


def function(type, lines, result):
    body = "\n".join(lines)
    head = f"func.func @f(%x: {type}, %y: {type}, %t: i1) -> {type}"
    return ir.parse(f"{head} {{\n{body}\nreturn {result} : {type}\n}}")


def block_of(module):
    return (
        next(op for op in module.walk() if op.name == "func.func").regions[0].blocks[0]
    )


def expression(value):
    op = value.defining_op
    if op is None:
        return "xyt"[list(value.block.arguments).index(value)]
    if op.name == "arith.constant":
        return str(op.properties["value"]).partition(" :")[0]
    return f"{op.name[6:]}({', '.join(map(expression, op.operands))})"


def simplified(type, text):
    """`text` has ops between semicolons, which are called %0, %1 and so on."""
    ops = [op if " : " in op else f"{op} : {type}" for op in text.split("; ")]
    lines = [f"%{i} = arith.{op}" for i, op in enumerate(ops)]
    module = function(type, lines, f"%{len(ops) - 1}")
    passes.canonicalize(module)
    module.verify()
    return expression(list(block_of(module))[-1].operands[0])


@pytest.mark.parametrize(
    ("type", "text", "result"),
    [
        ("i32", "constant 0; addi %0, %x", "x"),
        ("index", "constant 1; muli %x, %0", "x"),
        ("vector<[4]xi8>", "constant dense<0>; muli %x, %0", "dense<0>"),
        (
            "vector<2xi8>",
            "constant dense<[1, 2]>; muli %x, %0",
            "muli(x, dense<[1, 2]>)",
        ),
        ("tensor<4xi8>", "subi %x, %x", "dense<0>"),
        ("tensor<?xi8>", "subi %x, %x", "subi(x, x)"),
        ("i8", "constant 100; addi %x, %0; addi %0, %1", "addi(x, -56)"),
        ("i8", "xori %y, %x; xori %y, %0", "x"),
        ("i8", "constant -128; maxsi %x, %0", "x"),
        ("i5000", "constant 3; maxsi %x, %0", "maxsi(x, 3)"),
        ("i8", "cmpi ule, %x, %x; select %0, %x, %y", "x"),
        (
            "i8",
            "extsi %x : i8 to i16; extsi %0 : i16 to i32; trunci %1 : i32 to i8",
            "x",
        ),
        (
            "index",
            "index_cast %x : index to i8; index_cast %0 : i8 to index",
            "index_cast(index_cast(x))",
        ),
        ("f32", "negf %x; negf %0", "x"),
        ("f32", "constant -0.0; addf %x, %0", "x"),
        ("f32", "constant 0.0; addf %x, %0", "addf(x, 0.000000e+00)"),
        ("f32", "constant -0.0; addf %x, %0 downward", "addf(x, -0.000000e+00)"),
        ("f32", "constant 0.0; subf %x, %0", "x"),
        ("f32", "constant -0.0; subf %x, %0", "subf(x, -0.000000e+00)"),
        ("f32", "subf %x, %x", "subf(x, x)"),
        ("f32", "negf %y; addf %0, %x", "subf(x, y)"),
        ("vector<2xf16>", "constant dense<1.0>; mulf %x, %0", "x"),
        (
            "f128",
            "constant 0x3FFF0000000000000000000000000001; mulf %x, %0",
            "mulf(x, 1.00000000000000000000000000000000019)",
        ),
        ("tensor<1000000x1000000xi8>", "constant dense<0>; addi %x, %0", "x"),
        ("tensor<2xi5000>", "subi %x, %x", "subi(x, x)"),
        ("i8", "cmpi ult, %x, %y; select %0, %x, %y", "minui(x, y)"),
        ("i8", "constant 1; constant 0; select %t, %0, %1", "extui(t)"),
        ("i8", "muli %x, %y overflow<nsw>; divsi %0, %y", "x"),
        ("i8", "muli %x, %y overflow<nuw>; divsi %0, %y", "divsi(muli(x, y), y)"),
    ],
)
def test_an_identity(type, text, result):
    assert simplified(type, text) == result


@pytest.mark.parametrize(
    ("name", "second", "result"),
    [
        ("shli", "[8, 1]", "dense<[0, 12]>"),
        ("shrui", "[-1, 1]", "dense<[0, 3]>"),
        ("shrsi", "[8, 1]", "dense<[-1, 3]>"),
        ("floordivsi", "[0, 2]", "dense<[-7, 3]>"),
        ("shli", "[1, 8]", None),
        ("floordivsi", "[2, 0]", None),
        ("divsi", "[0, 2]", None),
    ],
)
def test_a_partly_defined_result(name, second, result):
    text = f"constant dense<[-7, 6]>; constant dense<{second}>; {name} %0, %1"
    unchanged = f"{name}(dense<[-7, 6]>, dense<{second}>)"
    assert simplified("vector<2xi8>", text) == (result or unchanged)


COMMON = "addi subi addi subi muli andi ori xori xori".split()
RARE = "divsi divui ceildivsi floordivsi remsi remui shli shrsi maxsi minsi maxui minui"
ORDERS = "eq ne slt sle sgt sge ult ule ugt uge".split()


def random_program(width, rng):
    type, top = f"i{width}", 1 << width - 1
    values, tests = ["%x", "%y"], ["%t"]
    lines = ["%true = arith.constant true"]
    for i in range(2):
        number = rng.choice([0, 1, -1, -top, top - 1, rng.randrange(top)])
        lines.append(f"%c{i} = arith.constant {number} : {type}")
        values.append(f"%c{i}")
    for i in range(rng.randrange(1, 5)):
        a, b = rng.sample([values[-1] if i else "%x", rng.choice(values)], 2)
        kind = rng.random()
        if kind < 0.2:
            lines.append(f"%p{i} = arith.cmpi {rng.choice(ORDERS)}, {a}, {b} : {type}")
            lines.append(f"%n{i} = arith.xori %p{i}, %true : i1")
            tests += [f"%p{i}", f"%n{i}"]
            op = f"select {rng.choice(tests)}, {a}, {b} : {type}"
        elif kind < 0.3:
            first, second = rng.choices(["extsi", "extui"], k=2)
            lines.append(f"%w{i} = arith.{first} {a} : {type} to i9")
            lines.append(f"%z{i} = arith.{second} %w{i} : i9 to i12")
            op = f"trunci %z{i} : i12 to {type}"
        else:
            name = rng.choice(COMMON if kind < 0.8 else RARE.split())
            op = f"{name} {a}, {b} : {type}"
        lines.append(f"%v{i} = arith.{op}")
        values.append(f"%v{i}")
    return function(type, lines, values[-1])


def run(module, inputs):
    block = block_of(module)
    known = dict(zip(block.arguments, inputs, strict=True))
    *ops, end = block
    for op in ops:
        if op.name == "arith.constant":
            results = [op.properties["value"]]
        elif not (results := fold(op, [known[each] for each in op.operands])):
            return None
        known.update(zip(op.results, results, strict=True))
    return known[end.operands[0]]


@pytest.mark.parametrize("width", [1, 4])
def test_random_programs_compute_what_they_did(width):
    rng, type, compared = random.Random(width), ir.IntegerType(width), 0
    for _ in range(1000):
        module = random_program(width, rng)
        text = str(module)
        inputs = [
            [ir.IntegerAttr(rng.getrandbits(t.width), t) for t in (type, type, ir.i1)]
            for _ in range(6)
        ]
        before = [run(module, each) for each in inputs]
        passes.canonicalize(module)
        module.verify()
        for given, wanted in zip(inputs, before, strict=True):
            if wanted is not None:
                compared += 1
                assert run(module, given) == wanted, f"{text}\n{module}\n{given}"
    assert compared > 4000

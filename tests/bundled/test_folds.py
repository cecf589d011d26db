"""What the arith ops compute: known answers at the edges, and MLIR's on random input."""

import math
import random

import pytest
from folds import fold_constants, folded, last_op, program
from mlir_opt import mlir_prints

from opgen import ir
from opgen.dialects import arith
from opgen.ir.rewriting.folding import can_fold
from opgen.ir.support.floats import FORMATS, ROUNDING_MODES

WIDTHS = [1, 2, 3, 7, 8, 16, 31, 32, 33, 64, 65, 128, 1000]


def binary(name, a, b, type, flags=""):
    return folded(
        f"arith.{name} %a, %b {flags} : {type}", typed(a, type), typed(b, type)
    )


def cast(name, a, source, target, flags=""):
    return folded(f"arith.{name} %a {flags} : {source} to {target}", typed(a, source))


def typed(value, type):
    if type == "i1":
        return "true" if int(value) & 1 else "false"
    return f"{value} : {type}"


def pattern(bits, name):
    return str(ir.FloatAttr.from_bits(bits, ir.FloatType(name)))


def test_every_op_but_the_constant_folds():
    classes = [getattr(arith, name) for name in arith.__all__]
    ops = [c for c in classes if isinstance(c, type) and issubclass(c, ir.Operation)]
    assert [op.name for op in ops if not can_fold(op)] == ["arith.constant"]


@pytest.mark.parametrize("width", WIDTHS)
def test_integers_at_their_edges(width):
    type, least = f"i{width}", -(1 << width - 1)
    most = -least - 1
    assert binary("addi", most, 1, type) == typed(least, type)
    assert binary("subi", least, 1, type) == typed(most, type)
    assert binary("muli", least, -1, type) == typed(least, type)
    assert binary("remsi", least, -1, type) == typed(0, type)
    assert binary("maxui", least, most, type) == typed(least, type)
    assert binary("maxsi", least, most, type) == typed(most, type)
    assert binary("shrsi", least, width - 1, type) == typed(-1, type)
    assert binary("shrui", least, width - 1, type) == typed(1, type)
    assert binary("shli", 1, width - 1, type) == typed(least, type)
    halves = binary("mului_extended", -1, -1, type)
    assert halves == f"{typed(1, type)}, {typed(-2, type)}"
    for name in ("divsi", "ceildivsi", "floordivsi"):
        assert binary(name, least, -1, type) is None
    for name in "divsi divui ceildivsi ceildivui floordivsi remsi remui".split():
        assert binary(name, 1, 0, type) is None
    for name in ("shli", "shrsi", "shrui"):
        assert binary(name, 1, width, type) is None
        assert binary(name, 1, -1, type) is None


@pytest.mark.parametrize("name", [n for n, each in FORMATS.items() if each.fraction])
def test_floats_at_their_edges(name):
    format = FORMATS[name]
    one, largest = format.from_float(1.0), format._largest(False)

    def result(op, a, b, mode=""):
        return binary(op, hex(a), hex(b), name, mode)

    two, half = format.from_float(2.0), format.from_float(0.5)
    assert result("addf", one, one) == pattern(two, name)
    assert result("addf", one, 1, "upward") == pattern(one + 1, name)
    assert result("mulf", largest, two, "toward_zero") == pattern(largest, name)
    beyond = {"ieee": "inf", "none": str(format.to_float(largest))}
    overflow = ir.parse_attribute(result("mulf", largest, two))
    assert str(overflow.value).lstrip("-") == beyond.get(format.specials, "nan")
    # Half of the smallest number is a tie, and zero is even.
    assert result("mulf", 1, half) == pattern(0, name)
    assert result("mulf", 1, half, "to_nearest_away") == pattern(1, name)
    minus_zero = format.from_float(-0.0)
    assert result("subf", one, one) == pattern(0, name)
    assert result("subf", one, one, "downward") == pattern(minus_zero, name)
    assert (result("divf", 0, 0) is None) == (format.specials == "none")
    assert (result("divf", one, 0) is None) == (format.specials == "none")
    assert (result("subf", one, two) is None) == (not format.is_signed)


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        # By way of a double, these two would round twice.
        (("sitofp", (1 << 60) + (1 << 36) + 1, "i64", "f32"), "0x5D800001 : f32"),
        (
            ("truncf", "0x3FFF0000010000000000000000000001", "f128", "f32"),
            "0x3F800001 : f32",
        ),
        (("extf", "0xFD01", "f16", "f32"), "0xFFE02000 : f32"),
        (("truncf", "0x7F800001", "f32", "f16"), "0x7E00 : f16"),
        (("extf", "0xFF", "f8E4M3FN", "f32"), "0xFFF00000 : f32"),
        (("extf", "0x80", "f8E4M3FNUZ", "f32"), "0x7FC00000 : f32"),
        (("convertf", "0x80", "f8E4M3FNUZ", "f8E4M3FN"), "0xFF : f8E4M3FN"),
        (("bitcast", "0x7F800001", "f32", "i32"), "0x7F800001 : i32"),
        (("bitcast", "0x7F800001", "i32", "f32"), "0x7F800001 : f32"),
        (("truncf", "0x7FC00000", "f32", "f4E2M1FN"), None),
        (("truncf", "0.0", "f32", "f8E8M0FNU"), None),
        (("truncf", "-2.0", "f32", "f8E8M0FNU"), None),
        (("truncf", "5.0", "f32", "f8E8M0FNU"), "4.0 : f8E8M0FNU"),
        (("fptosi", "-128.9", "f32", "i8"), "-128 : i8"),
        (("fptosi", "128.0", "f32", "i8"), None),
        (("fptoui", "255.9", "f32", "i8"), "255 : i8"),
        (("fptoui", "-0.9", "f32", "i8"), "0 : i8"),
        (("fptoui", "-1.0", "f32", "i8"), None),
        (("fptosi", "0x7FC00000", "f32", "i8"), None),
        (("sitofp", 1, "i1", "f32"), "-1.0 : f32"),
        (("index_castui", -1, "i32", "index"), "4294967295 : index"),
    ],
)
def test_a_cast(arguments, result):
    assert cast(*arguments) == (result and str(ir.parse_attribute(result)))


def test_the_scaling_casts():
    op = "arith.scaling_extf %a, %b : f4E2M1FN, f8E8M0FNU to f32"
    assert folded(op, "1.5 : f4E2M1FN", "4.0 : f8E8M0FNU") == "6.000000e+00 : f32"
    op = "arith.scaling_truncf %a, %b : f32, f8E8M0FNU to f4E2M1FN"
    assert folded(op, "6.1 : f32", "4.0 : f8E8M0FNU") == "1.500000e+00 : f4E2M1FN"


def test_a_splat_of_any_size_stays_one():
    type = "tensor<1000000x1000000xi8>"
    assert binary("muli", "dense<3>", "dense<5>", type) == f"dense<15> : {type}"


@pytest.mark.parametrize(("count", "folds"), [(65_536, True), (65_537, False)])
def test_the_size_limit(count, folds):
    data = f'dense<"0x{"00" * (count - 1)}01">'
    assert bool(binary("addi", data, "dense<1>", f"tensor<{count}xi8>")) == folds


def test_one_undefined_element_stops_the_fold():
    assert binary("divui", "dense<6>", "dense<[1, 0]>", "vector<2xi8>") is None


INTEGERS = {f"i{width}": width for width in WIDTHS} | {"index": 64}
# MLIR's arithmetic on the formats without a sign can stop on an assertion.
FLOATS = {name: each.width for name, each in FORMATS.items() if each.is_signed}
BITS = INTEGERS | FLOATS
ON_INTEGERS = """addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi
    ori xori shli shrsi shrui maxsi maxui minsi minui mulsi_extended mului_extended"""
ROUNDED = ["addf", "subf", "mulf", "divf"]
ON_FLOATS = "remf maximumf minimumf maxnumf minnumf maximumnumf minimumnumf".split()
ORDERS = {
    "cmpi": "eq ne slt sle sgt sge ult ule ugt uge".split(),
    "cmpf": "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(),
}


def random_constant(type, rng):
    top = 1 << BITS[type] - 1
    if type in INTEGERS:
        small = rng.randrange(min(top, BITS[type]))
        return typed(
            rng.choice([0, -1, -top, top - 1, small, rng.randrange(-top, top)]), type
        )
    format = FORMATS[type]
    ones = (1 << format.fraction) - 1
    near_one = min(format.bias + rng.randrange(4), format._top)
    exponent = rng.choice([0, format._top, format._top - 1, near_one, near_one])
    bits = format._join(exponent, rng.choice([0, 1, ones, rng.randint(0, ones)]))
    return f"{hex(bits | rng.choice([0, top]))} : {type}"


def random_cast(source, rng):
    """Return the op and its result type, or None if there is no such cast."""
    target = rng.choice(list(BITS))
    is_wider = BITS[target] > BITS[source]
    if "index" in (source, target):
        is_valid = source != target and {source, target} <= INTEGERS.keys()
        names = ["index_cast", "index_castui"] if is_valid else []
    elif BITS[source] == BITS[target]:
        are_floats = source != target and {source, target} <= FLOATS.keys()
        names = ["bitcast", "convertf"] if are_floats else ["bitcast"]
    elif source in FLOATS and target in FLOATS:
        names = ["extf" if is_wider else "truncf"]
    elif source in FLOATS or target in FLOATS:
        names = ["fptosi", "fptoui"] if source in FLOATS else ["sitofp", "uitofp"]
    else:
        names = ["extsi", "extui"] if is_wider else ["trunci"]
    return (
        (f"{rng.choice(names)} %a : {source} to {target}", [target]) if names else None
    )


def random_op(type, rng):
    kind = rng.random()
    if kind < 0.3 and (found := random_cast(type, rng)):
        return found
    if kind < 0.4:
        name = "cmpf" if type in FLOATS else "cmpi"
        return f"{name} {rng.choice(ORDERS[name])}, %a, %b : {type}", ["i1"]
    if type in INTEGERS and kind < 0.45:
        name = rng.choice(["addui_extended", "subui_extended"])
        return f"{name} %a, %b : {type}, i1", [type, "i1"]
    if type in INTEGERS:
        name = rng.choice(ON_INTEGERS.split())
        return f"{name} %a, %b : {type}", [type, type] if "_" in name else [type]
    if kind < 0.45:
        return f"{rng.choice(['negf', 'flush_denormals'])} %a : {type}", [type]
    if kind < 0.8:
        mode = rng.choice(["", *ROUNDING_MODES])
        return f"{rng.choice(ROUNDED)} %a, %b {mode} : {type}", [type]
    return f"{rng.choice(ON_FLOATS)} %a, %b : {type}", [type]


def random_cases(rng, count):
    for _ in range(count):
        type = rng.choice(list(BITS))
        op, results = random_op(type, rng)
        a, b = random_constant(type, rng), random_constant(type, rng)
        # Of one value twice, MLIR applies an identity before it computes.
        if a != b:
            body = program(f"%r:{len(results)} = arith.{op}", a, b)
            names = ", ".join(f"%r#{i}" for i in range(len(results)))
            types = ", ".join(results)
            yield body, f"func.func @f() -> ({types}) {{\n{body}\nreturn {names} : {types}\n}}"


def is_quieted(ours, theirs):
    """An identity such as x * 1 comes first in MLIR, and leaves a NaN signalling."""
    if not isinstance(theirs, ir.FloatAttr) or not math.isnan(theirs.value):
        return False
    return ours.bits == theirs.bits | 1 << FORMATS[theirs.type.name].fraction - 1


def disagreements(program, seed, count):
    """Return how many both folded, and the cases in which their bits differ."""
    cases = list(random_cases(random.Random(seed), count))
    answers = mlir_prints(program, [whole for _, whole in cases], "--canonicalize")
    compared, wrong = 0, []
    for (body, _), answer in zip(cases, answers, strict=True):
        assert answer, body
        ours = fold_constants(last_op(body))
        if ours and answer.count(" = ") == answer.count("arith.constant"):
            (end,) = (op for op in ir.parse(answer).walk() if op.name == "func.return")
            theirs = [value.defining_op.properties["value"] for value in end.operands]
            compared += 1
            if ours != theirs and not is_quieted(ours[0], theirs[0]):
                wrong.append(f"{body}\ngives {ours}, not {theirs}")
    return compared, wrong


def test_folds_give_the_bits_of_mlir(tool):
    compared, wrong = disagreements(tool("iree-opt"), seed=1, count=3000)
    assert not wrong, "\n\n".join(wrong[:10])
    assert compared > 2000

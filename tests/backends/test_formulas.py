"""`computes` in a user's dialect: formulas, inheritance and hooks."""

import json
import math

import pytest
from folds import folded

from opgen import ir
from opgen.ir import ods
from opgen.ir.exact.functions import Exact
from opgen.model.behaviour.formula_functions import FUNCTIONS

# The formula, the types of the operands and the result, the operands, and the result.
FORMULAS = [
    ("(unsigned(x) + unsigned(y) + 1) >> 1", "i8", "i8", (-1, -3), -2),
    ("x * y - 1", "f32", "f32", ("0x3F800800", "0x3F800800"), "0x3A000400"),
    ("rounded(x * y, x) - 1", "f32", "f32", ("0x3F800800", "0x3F800800"), "0x3A000000"),
    ("x / y", "i32", "f32", (1, 4), 0.25),
    ("x / y", "i32", "i32", (-7, 2), -3),
    ("x / y", "i32", "f32", (1, 0), None),
    ("x * (1 / 3) * 3", "f128", "f128", (5.0, 0.0), 5.0),
    ("0 if y == 0 else x // y", "i32", "i32", (1, 0), 0),
    ("x if y else 1 + 8 // (width(x) - 8)", "i8", "i8", (5, 1), 5),
    ("x if y else 1 + 8 // (width(x) - 8)", "i8", "i8", (5, 0), None),
    ("y != 0 and x % y == 0", "i32", "i8", (1, 0), 0),
    ("y == 0 or x % y == 0", "i32", "i8", (1, 0), 1),
    ("not x // y", "i32", "i8", (1, 0), None),
    ("x % y", "f32", "f32", (-7.5, 2.0), 0.5),
    ("x // y", "f32", "f32", (-7.5, 2.0), -4.0),
    ("x << y", "i32", "i32", (1, -1), None),
    ("x << y", "i64", "i64", (1, 1 << 62), None),
    ("x & y", "f32", "f32", (1.0, 1.0), None),
    ("~x ^ (x | y) & 6", "i8", "i8", (1, 2), -4),
    ("x - (y - 1) - -x", "i8", "i8", (5, 3), 8),
    ("(x < y) + (0 <= x < 2 < y)", "i8", "i8", (1, 3), 2),
    ("max(x, y, -0.0)", "f16", "f16", (-1.0, -2.0), -0.0),
    ("min(max(x + y, -128), 127)", "i8", "i8", (100, 100), 127),
    ("x + y if fits(x + y, result) else 0", "i16", "ui8", (200, 100), 0),
    ("x + y if fits(x + y, result) else 0", "i16", "ui8", (200, 55), 255),
    ("x if x in AnyFloat else -x", "i8", "i8", (3, 0), -3),
    ("leading_zeros(x) * 100 + trailing_zeros(y)", "i7", "i32", (1, 0), 607),
    ("popcount(x)", "i65", "i32", (-1, 0), 65),
    ("round_even(x) + 10 * round_away(y)", "f32", "f32", (2.5, 2.5), 32.0),
    ("ceil(x)", "f32", "f32", (-0.5, 0.0), -0.0),
    ('rounded(x, result, "upward")', "f32", "i8", (1.25, 0.0), 2),
    ("copysign(abs(x), y)", "f32", "f32", (2.0, -0.0), -2.0),
    ("is_inf(x / y)", "f32", "i8", (1.0, 0.0), 1),
    ("exp(x)", "f64", "f64", (1.0, 0.0), math.exp(1)),
    ("exp(x)", "f32", "f32", (1000.0, 0.0), "0x7F800000"),
    ("exp(x)", "f128", "f128", (1.0, 0.0), None),
    ("log(x)", "f32", "f32", (0.0, 0.0), "0xFF800000"),
    ("sqrt(x)", "f32", "f32", (-1.0, 0.0), "0x7FC00000"),
    ("pow(x, y)", "f32", "f32", (-0.0, -3.0), "0xFF800000"),
    ("pow(x, y)", "i64", "i64", (3, 39), 3**39),
    ("pow(x, y)", "i64", "i64", (3, 1 << 62), None),
]


def generic(name, types, result, properties=""):
    names = ", ".join(f"%{each}" for each in "abc"[: len(types)])
    properties = f"<{{{properties}}}>" if properties else ""
    return f'"toy.{name}"({names}) {properties} : ({", ".join(types)}) -> ({result})'


def test_formulas(make_dialect):
    ops = {
        f"op{i}": {
            "operands": {"x": "_", "y": "_"},
            "results": {"result": "_"},
            "computes": row[0],
        }
        for i, row in enumerate(FORMULAS)
    }
    make_dialect(f"opgen: 1\ndialect: toy\nops: {json.dumps(ops)}")
    for i, (formula, type, result, operands, wanted) in enumerate(FORMULAS):
        constants = [f"{each} : {type}" for each in operands]
        found = folded(generic(f"op{i}", [type, type], result), *constants)
        if wanted is not None:
            wanted = str(ir.parse_attribute(f"{wanted} : {result}"))
        assert found == wanted, formula


def test_each_function_is_in_the_protocol_and_implemented():
    members = [*vars(ods.Math), *ods.Math.__annotations__]
    declared = {name for name in members if not name.startswith("_")}
    assert FUNCTIONS.keys() <= declared
    assert declared == {name for name in vars(Exact) if not name.startswith("_")}


MEMBERS = """
    opgen: 1
    dialect: toy
    enums:
      Way: {storage: i32, cases: [up, down]}
    bases:
      Guarded:
        operands: {m: _, in: _}
        results: {out: _}
        computes:
          let: {total: m + in_}
          where: m != 13
          result: [total]
    ops:
      add: {extends: Guarded}
      twice:
        extends: Guarded
        computes: {where: in_ != 13, result: [2 * total]}
      step:
        extends: Guarded
        attributes: {way: Way}
        computes: {by: way, cases: {up: total + 1, down: total - 1}}
      scale:
        attributes:
          factor: Number[E]
          offset: Optional[I32]
          is_shifted: Unit
        operands:
          x: tensor[E, N]
        results:
          y: tensor[E, _]
        computes:
          let: {last: N - 1}
          result: x * factor + (offset if is_shifted else last)
    """


def test_broadcasting(make_dialect):
    make_dialect(MEMBERS)
    types = ["tensor<2x1xi8>", "tensor<3xi8>"]
    constants = [f"dense<[[10], [20]]> : {types[0]}", f"dense<[1, 2, 3]> : {types[1]}"]
    found = folded(generic("add", types, "tensor<2x3xi8>"), *constants)
    assert found == "dense<[[11, 12, 13], [21, 22, 23]]> : tensor<2x3xi8>"
    for result in ("tensor<2x4xi8>", "tensor<?x3xi8>", "i8", "tensor<2x3xcomplex<i8>>"):
        assert folded(generic("add", types, result), *constants) is None
    op = generic("add", ["i8", types[1]], types[1])
    assert folded(op, "1 : i8", constants[1]) == "dense<[2, 3, 4]> : tensor<3xi8>"
    op = generic("add", ["i8", "tensor<0xi8>"], "tensor<0xi8>")
    assert folded(op, "1 : i8", "dense<> : tensor<0xi8>") == "dense<> : tensor<0xi8>"


def test_names_and_conditions_are_inherited_and_results_replaced(make_dialect):
    make_dialect(MEMBERS)
    twice = generic("twice", ["i8", "i8"], "i8")
    assert folded(twice, "1 : i8", "2 : i8") == "6 : i8"
    assert folded(twice, "13 : i8", "2 : i8") is None
    assert folded(twice, "1 : i8", "13 : i8") is None
    step = generic("step", ["i8", "i8"], "i8", "way = 1 : i32")
    assert folded(step, "1 : i8", "2 : i8") == "2 : i8"


def test_attributes_and_variables(make_dialect):
    make_dialect(MEMBERS)

    def scaled(more):
        type = "tensor<2xf32>"
        op = generic("scale", [type], type, f"factor = 0.5 : f32{more}")
        found = folded(op, f"dense<[2.0, 4.0]> : {type}")
        return found and ir.parse_attribute(found).values

    assert scaled("") == (2, 3)
    assert scaled(", is_shifted, offset = 7 : i32") == (8, 9)
    assert scaled(", is_shifted") is None


HOOKED = """
    opgen: 1
    dialect: toy
    ops:
      join:
        operands:
          fill: i8
          parts: Variadic[tensor[i8, _]]
        results:
          whole: tensor[i8, _]
        computes: {hook: join}
      split:
        operands: {x: AnyFloat}
        results: {whole: i8, rest: f32}
        computes: {hook: split}
    """
HOOKS = """
    from opgen import ir

    def join(op, fill, parts):
        if not fill.value:
            raise ir.NoAnswer("no fill")
        return [n or fill.value for part in parts for n in part.values]

    def split(op, x):
        return int(x.value), ir.FloatAttr(x.value % 1, x.type)
    """


def test_hooks(make_dialect):
    make_dialect({"ops.yaml": HOOKED, "hooks.py": HOOKS})
    types = ["i8", "tensor<2xi8>", "tensor<1xi8>"]
    parts = ["dense<[1, 0]> : tensor<2xi8>", "dense<3> : tensor<1xi8>"]
    op = generic("join", types, "tensor<3xi8>")
    assert folded(op, "9 : i8", *parts) == "dense<[1, 9, 3]> : tensor<3xi8>"
    assert folded(op, "0 : i8", *parts) is None
    with pytest.raises(ir.Error, match="toy.join: .* has 4 values, not 3"):
        folded(generic("join", types, "tensor<4xi8>"), "9 : i8", *parts)
    found = folded(generic("split", ["f32"], "i8, f32"), "2.5 : f32")
    assert found == "2 : i8, 5.000000e-01 : f32"
    with pytest.raises(ir.Error, match="its type is f64, not f32"):
        folded(generic("split", ["f64"], "i8, f32"), "2.5 : f64")


def test_hooks_that_fail(make_dialect):
    hooks = """
        from opgen import ir

        def join(op, fill, parts):
            raise ir.Error("nothing to join")

        def split(op, x):
            import a_package_that_is_not_installed
        """
    make_dialect({"ops.yaml": HOOKED, "hooks.py": hooks})
    assert folded(generic("split", ["f32"], "i8, f32"), "2.5 : f32") is None
    with pytest.raises(ir.Error, match=r":\d+:\d+: error: toy.join: nothing to join"):
        folded(generic("join", ["i8"], "tensor<0xi8>"), "9 : i8")


def test_a_stub_is_typed_and_asks_to_be_filled_in(make_dialect, tmp_path):
    make_dialect(HOOKED)
    stubs = (tmp_path / "defs/toy/hooks.py").read_text()
    assert "fill: ir.IntegerAttr, parts: tuple[ir.DenseElementsAttr, ...]" in stubs
    assert "def split(op: Split, x: ir.FloatAttr)" in stubs
    with pytest.raises(ir.UnfilledHook):
        folded(generic("split", ["f32"], "i8, f32"), "2.5 : f32")

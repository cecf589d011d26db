"""Rules that refine a type or swap operands, and `canonicalize` on a user's dialect."""

import pytest

from opgen import ir, passes

SPEC = """
opgen: 1
dialect: toy
bases:
  Value:
    traits: [pure, allows_unranked]
    format: operands attr-dict `:` functional-type(operands, results)
ops:
  flip:
    extends: Value
    operands: {input: "tensor[T, R, C]"}
    results: {output: "tensor[T, C, R]"}
  add:
    extends: Value
    traits: [commutative]
    operands: {lhs: T, rhs: T}
    results: {sum: T}
  neg: {extends: Value, operands: {input: T}, results: {output: T}}
  show: {operands: {input: tensor}}
rewrites:
  identities:
    canonical: true
    rules:
      flip_back: {match: flip(flip(x)), replace: x}
  either:
    rules:
      cancel: {match: "add(neg(x), add(x, y))", either_order: true, replace: y}
  as_written:
    rules:
      cancel: {match: "add(neg(x), add(x, y))", replace: y}
"""
CAST = """
opgen: 1
dialect: toy
ops:
  cast:
    traits: [pure, cast]
    operands: {input: tensor}
    results: {output: tensor}
"""
FLIPS = """
func.func @f(%x: tensor<2x3xf32>) -> (RESULTS) {
  %0 = toy.flip %x : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = toy.flip %0 : (tensor<*xf32>) -> tensor<*xf32>
"""
SHOWN = (
    FLIPS.replace("RESULTS", "") + '"toy.show"(%1) : (tensor<*xf32>) -> ()\nreturn }'
)
RETURNED = FLIPS.replace("RESULTS", "tensor<*xf32>") + "return %1 : tensor<*xf32> }"


def canonical_names(text):
    module = ir.parse(text)
    passes.canonicalize(module)
    module.verify()
    return [op.name for op in module.walk()][2:-1]


def test_a_more_exact_value_serves_where_its_users_allow_it(make_dialect):
    make_dialect(SPEC)
    assert canonical_names(SHOWN) == ["toy.show"]


def test_a_user_that_needs_the_old_type_keeps_the_ops(make_dialect):
    make_dialect(SPEC)
    assert canonical_names(RETURNED) == ["toy.flip", "toy.flip"]


def test_the_cast_of_the_dialect_bridges_the_gap(make_dialect):
    make_dialect({"ops.yaml": SPEC, "cast.yaml": CAST})
    assert canonical_names(RETURNED) == ["toy.cast"]


@pytest.mark.parametrize("outer", ["%n, %s", "%s, %n"])
@pytest.mark.parametrize("inner", ["%x, %y", "%y, %x"])
def test_commutative_operands_match_in_either_order(make_dialect, outer, inner):
    make_dialect(SPEC)
    text = f"""
    func.func @f(%x: i8, %y: i8) -> i8 {{
      %n = toy.neg %x : (i8) -> i8
      %s = toy.add {inner} : (i8, i8) -> i8
      %0 = toy.add {outer} : (i8, i8) -> i8
      return %0 : i8
    }}"""
    module = ir.parse(text)
    assert ir.rewrite(module, "either") == 1
    assert "{\n    return %arg1" in str(module)
    is_as_written = (outer, inner) == ("%n, %s", "%x, %y")
    assert ir.rewrite(ir.parse(text), "as_written") == is_as_written


def test_a_long_chain_does_not_recurse(make_dialect):
    make_dialect(SPEC)
    type = "tensor<2x2xf32>"
    flips = [f"%{i + 1} = toy.flip %{i} : ({type}) -> {type}" for i in range(5001)]
    body = "\n".join(flips)
    text = f"func.func @f(%0: {type}) -> {type} {{ {body} return %5001 : {type} }}"
    assert canonical_names(text) == ["toy.flip"]


def test_ops_outside_the_given_one_stay(make_dialect):
    make_dialect(SPEC)
    module = ir.parse(SHOWN + SHOWN.replace("@f", "@g"))
    passes.canonicalize(module.body.entry.first)
    assert str(module).count("toy.flip") == 2

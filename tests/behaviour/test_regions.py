"""What regions yield, how control moves between them, and rules that build them."""

import pytest

from opgen import ir

SPEC = """
opgen: 1
dialect: toy
ops:
  yield:
    traits: [pure, terminator]
    operands: {values: "Variadic[AnyType]"}
    format: attr-dict ($values^ `:` type($values))?
  map:
    traits: [pure]
    operands: {input: "vector[T, N]"}
    results: {output: "vector[T, N]"}
    regions:
      body: {blocks: one, arguments: [T], yields: [T]}
    format: $input attr-dict `:` type($input) $body
  repeat:
    operands: {inits: "Variadic[AnyType]"}
    results: {outputs: "Variadic[AnyType]"}
    regions:
      body: {blocks: one}
    control_flow:
      - {to: [body, results], passes: inits}
      - {from: body, to: [body, results]}
  once:
    operands: {input: T}
    results: {output: T}
    regions:
      body: {blocks: one, arguments: [T], yields: [T]}
    format: $input attr-dict `:` type($input) $body
  negate:
    operands: {input: T & vector}
    results: {output: T}
    format: $input attr-dict `:` type($input)
rewrites:
  expand:
    rules:
      negate:
        match: negate(x)
        replace: "map(x, body=lambda y: yield_([arith.negf(y)]))"
  fuse:
    rules:
      maps:
        match: map(map(x, body=first), body=second)
        replace: "map(x, body=lambda y: yield_(inline(second, inline(first, [y]))))"
  unwrap:
    rules:
      once:
        match: once(x, body=body)
        replace: inline(body, [x])
  wrong:
    rules:
      negate:
        match: negate(x)
        replace: "map(x, body=lambda y: yield_([y, y]))"
"""
NEGATIONS = """
func.func @f(%x: vector<4xf32>) -> vector<4xf32> {
  %0 = toy.negate %x : vector<4xf32>
  %1 = toy.negate %0 : vector<4xf32>
  return %1 : vector<4xf32>
}"""


@pytest.fixture
def toy(make_dialect):
    return make_dialect(SPEC)


def names(module):
    return [op.name for op in module.walk()][2:-1]


def repeat(init, argument, yielded, result):
    return f"""
    func.func @f(%x: {init}, %y: {yielded}) {{
      %0 = "toy.repeat"(%x) ({{
      ^bb0(%i: {argument}):
        toy.yield %y : {yielded}
      }}) : ({init}) -> {result}
      return
    }}"""


def test_a_region_must_yield_what_its_op_says(toy):
    text = """
    func.func @f(%x: vector<4xf32>, %wide: f64) {
      %0 = toy.map %x : vector<4xf32> {
      ^bb0(%y: f32):
        toy.yield %wide : f64
      }
      return
    }"""
    with pytest.raises(ir.Error, match=r"5:9: .*f32.*f64"):
        ir.parse(text)
    ir.parse(text.replace("f64", "f32"))


@pytest.mark.parametrize("odd", range(4))
def test_types_must_agree_along_each_edge(toy, odd):
    types = ["i32"] * 4
    ir.parse(repeat(*types))
    types[odd] = "i64"
    with pytest.raises(ir.Error, match="i64"):
        ir.parse(repeat(*types))


def test_the_edges_pair_values_with_their_receivers(toy):
    _, _, op, *_ = ir.parse(repeat(*["i32"] * 4)).walk()
    end, arguments = op.body.entry.terminator, tuple(op.body.arguments)
    assert op.region_edges() == (
        (op, op.body, op.operands, arguments),
        (op, None, op.operands, op.results),
        (end, op.body, end.operands, arguments),
        (end, None, end.operands, op.results),
    )


def test_a_rule_builds_a_region(toy):
    module = ir.parse(NEGATIONS)
    assert ir.rewrite(module, "expand") == 2
    module.verify()
    assert names(module) == ["toy.map", "arith.negf", "toy.yield"] * 2


def test_a_rule_inlines_regions_into_a_new_one(toy):
    module = ir.parse(NEGATIONS)
    ir.rewrite(module, "expand", "fuse")
    module.verify()
    assert names(module) == ["toy.map", "arith.negf", "arith.negf", "toy.yield"]


def test_a_rule_replaces_an_op_with_its_body(toy):
    module = ir.parse("""
        func.func @f(%x: f32) -> f32 {
          %0 = toy.once %x : f32 {
          ^bb0(%y: f32):
            %1 = arith.addf %y, %x : f32
            toy.yield %1 : f32
          }
          return %0 : f32
        }""")
    ir.rewrite(module, "unwrap")
    assert "%0 = arith.addf %arg0, %arg0 : f32\n    return %0" in str(module)


def test_a_wrong_region_names_the_rule_and_changes_nothing(toy):
    module = ir.parse(NEGATIONS)
    before = str(module)
    with pytest.raises(ir.Error, match="wrong/negate"):
        ir.rewrite(module, "wrong")
    assert str(module) == before

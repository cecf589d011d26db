"""Interfaces of ops, types and attributes: declared, implemented and attached."""

import pytest

from opgen import ir
from opgen.dialects import arith

SPEC = """
opgen: 1
dialect: toy
interfaces:
  Costed:
    summary: What an op costs.
    methods:
      cycles: {arguments: {lanes: int}, returns: int}
      is_cheap: {returns: bool, default: cycles(1) <= 4}
  Sized:
    for: types
    methods:
      bytes: {returns: int}
      scalar: {returns: type, default: element(self)}
  Ranked:
    for: attributes
    methods:
      level: {returns: int}
types:
  Row:
    mnemonic: row
    parameters: {length: Int, sample: AnyFloat}
    implements:
      Sized: {bytes: length * width(sample) // 8, scalar: sample}
attributes:
  Tier:
    mnemonic: tier
    parameters: {number: Int}
    implements:
      Ranked: {level: number + 1}
ops:
  sum:
    operands: {row: "Row[N, T]"}
    results: {total: T}
    implements:
      Costed: {cycles: "ceil_div(N, lanes)"}
  sort:
    operands: {row: Row}
    implements:
      Costed: {is_cheap: "false"}
  send:
    operands: {data: Sized}
attach:
  arith.muli:
    Costed: {cycles: width(T) // 8}
  vector:
    Sized: {bytes: "product(shape(self)) * width(self) // 8"}
"""


@pytest.fixture
def toy(make_dialect):
    return make_dialect(SPEC)


def value(type):
    return ir.Block([type]).arguments[0]


def test_an_expression_sees_the_variables_and_the_arguments(toy):
    op = toy.Sum(value(toy.Row(10, ir.f32)))
    assert isinstance(op, toy.Costed)
    assert (op.cycles(1), op.cycles(4)) == (10, 3)


def test_a_default_calls_the_other_methods(toy):
    assert toy.Sum(value(toy.Row(4, ir.f32))).is_cheap()
    assert not toy.Sum(value(toy.Row(5, ir.f32))).is_cheap()


def test_a_method_that_is_left_out_gets_a_typed_stub(toy, tmp_path):
    hooks = (tmp_path / "defs/toy/hooks.py").read_text()
    assert "def sort_cycles(self: Sort, lanes: int) -> int:" in hooks
    op = toy.Sort(value(toy.Row(1, ir.f32)))
    assert op.is_cheap() is False
    with pytest.raises(ir.UnfilledHook, match="sort_cycles"):
        op.cycles(1)


def test_a_filled_stub_is_the_method(make_dialect):
    hooks = "def sort_cycles(op, lanes):\n    return 100 // lanes\n"
    toy = make_dialect({"ops.yaml": SPEC, "hooks.py": hooks})
    assert toy.Sort(value(toy.Row(1, ir.f32))).cycles(4) == 25


def test_types_and_attributes_implement_them(toy):
    row, tier = toy.Row(6, ir.f16), toy.Tier(2)
    assert isinstance(row, toy.Sized) and isinstance(tier, toy.Ranked)
    assert (row.bytes(), row.scalar(), tier.level()) == (12, ir.f16, 3)
    assert not isinstance(ir.f16, toy.Sized)


def test_another_dialect_gets_an_attached_one(toy):
    x = value(ir.i64)
    product = arith.MulI(x, x)
    assert isinstance(product, toy.Costed)
    assert (product.cycles(1), product.is_cheap()) == (8, False)
    assert not isinstance(arith.AddI(x, x), toy.Costed)


def test_a_builtin_type_gets_an_attached_one(toy):
    vector = ir.VectorType([2, 4], ir.f32)
    assert isinstance(vector, toy.Sized)
    assert (vector.bytes(), vector.scalar()) == (32, ir.f32)


def test_a_type_interface_is_a_pattern(toy):
    toy.Send(value(toy.Row(1, ir.f32)))
    toy.Send(value(ir.VectorType([2], ir.i8)))
    with pytest.raises(ir.Error, match="data must be Sized, not i32"):
        toy.Send(value(ir.i32))


def test_the_bundled_ops_have_the_builtin_interfaces():
    module = ir.parse("""
        func.func @f(%x: i32, %c: i1) -> i32 {
          %0 = call @f(%x, %c) : (i32, i1) -> i32
          cf.cond_br %c, ^a(%0 : i32), ^a(%x : i32)
        ^a(%y: i32):
          return %y : i32
        }""")
    _, function, call, branch, _ = module.walk()
    assert isinstance(function, ir.CallableInterface)
    assert function.callable_region() is function.body
    assert (call.call_target(), call.call_arguments()) == ("f", call.operands)
    assert branch.successor_operands() == (call.results, call.operands[:1])


def test_the_generator_knows_the_methods_of_the_runtime():
    from opgen.model.behaviour.interfaces import BUILTIN

    for name, interface in BUILTIN.items():
        methods = [each for each in vars(getattr(ir, name)) if each[0] != "_"]
        assert methods == [method.name for method in interface.methods]

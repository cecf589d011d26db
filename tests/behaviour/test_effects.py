"""What ops do to memory, and what passes make of it."""

import pytest

from opgen import ir, passes

SPEC = """
opgen: 1
dialect: toy
ops:
  new: {results: {cell: "memref[f32]"}, effects: [allocate(cell)]}
  load: {operands: {cell: "memref[T]"}, results: {value: T}, effects: [read(cell)]}
  move:
    operands: {source: memref, targets: "Variadic[memref]"}
    effects: [read(source), write(targets)]
  flush: {effects: [write]}
  unknown: {}
  scope: {traits: [recursive_effects, no_terminator], regions: {body: {blocks: one}}}
"""


@pytest.fixture
def toy(make_dialect):
    return make_dialect(SPEC)


def test_an_op_lists_its_effects_with_their_values(toy):
    a, b, c = (toy.New().cell for _ in range(3))
    assert ir.effects_of(toy.Move(a, [b, c])) == [
        ("read", a),
        ("write", b),
        ("write", c),
    ]
    assert ir.effects_of(toy.Flush()) == [ir.Effect("write")]
    assert ir.effects_of(toy.Unknown()) is None


def test_an_op_may_have_the_effects_of_those_inside(toy):
    cell, scope = toy.New().cell, toy.Scope()
    assert ir.effects_of(scope) == []
    with ir.InsertionPoint(scope.body):
        toy.Load(cell)
        assert ir.effects_of(scope) == [("read", cell)]
        toy.Unknown()
        assert ir.effects_of(scope) is None


def test_unused_reads_and_allocations_go_and_writes_stay(toy):
    module = ir.parse("""
        %a = "toy.new"() : () -> memref<f32>
        %b = "toy.new"() : () -> memref<f32>
        %0 = "toy.load"(%b) : (memref<f32>) -> f32
        "toy.scope"() ({ %1 = "toy.load"(%b) : (memref<f32>) -> f32 }) : () -> ()
        "toy.move"(%a, %a) : (memref<f32>, memref<f32>) -> ()
        "toy.unknown"() : () -> ()""")
    passes.canonicalize(module)
    names = [op.name for op in module.walk()][1:]
    assert names == ["toy.new", "toy.move", "toy.unknown"]

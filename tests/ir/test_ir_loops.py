"""Loops and questions that stay right while the IR is edited."""

import random

import pytest

from opgen import ir
from opgen.dialects import arith, cf, func
from opgen.ir.core.flow import DominatorTree


def constant(number=0):
    return arith.Constant(value=number, result_type=ir.i32)


def filled(count):
    block = ir.Block()
    return block, [block.append(constant(i)) for i in range(count)]


@pytest.mark.parametrize("seed", range(40))
def test_a_loop_meets_each_op_that_stays_once(seed):
    chance, (block, ops), met = random.Random(seed), filled(12), []
    for op in block:
        assert op.block is block
        met.append(op)
        for _ in range(chance.randrange(3)):
            if present := block.operations:
                chosen, place = chance.choice(present), chance.choice([*present, None])
                if chance.random() < 0.3:
                    chosen.erase()
                else:
                    block.insert(chosen, before=place)
    assert len(set(met)) == len(met)
    assert set(block.operations) <= set(met) <= set(ops)


def test_moving_every_op_to_the_end_ends():
    block, ops = filled(3)
    assert [block.append(op) for op in block] == ops


def test_a_loop_meets_new_ops_only_beyond_the_next():
    block, (a, b, c) = filled(3)
    met = []
    for op in block:
        met.append(op)
        if op is a:
            block.insert(constant(), before=b)
            far = block.insert(constant(), before=c)
    assert met == [a, b, far, c]


def test_a_loop_meets_the_replacement_of_the_next_op():
    block, (a, b, c) = filled(3)
    met = []
    for op in block:
        met.append(op)
        if op is a:
            new = block.insert(constant(), before=b)
            b.erase()
    assert met == [a, new, c]


def test_a_loop_that_is_left_is_forgotten():
    block, ops = filled(3)
    first = next(iter(block))
    assert first is ops[0] and not block._loops


def test_blocks_may_be_removed_and_moved_in_a_loop():
    blocks = [ir.Block() for _ in range(5)]
    region, other = ir.Region(blocks), ir.Region()
    assert [region.append(block) for block in region.blocks] == blocks
    assert [other.append(block) for block in region.blocks] == blocks
    assert (region.blocks, other.blocks) == ([], blocks)


def test_a_walk_meets_a_moved_op_once():
    module = ir.parse("module {}\nmodule {}")
    first, second = module.body.entry
    met = []
    for op in module.walk():
        met.append(op)
        if op is first:
            first.body.entry.append(second)
    assert met == [module, first, second]


@pytest.mark.parametrize("place", ["front", "after first", "before last", "anywhere"])
def test_order_follows_insertions(place):
    chance, (block, ops) = random.Random(0), filled(2)
    for _ in range(400):
        assert ir.dominates(ops[0], ops[1])
        places = {"front": 0, "after first": 1, "before last": len(ops) - 1}
        index = places.get(place, chance.randrange(len(ops)))
        ops.insert(index, block.insert(constant(), before=ops[index]))
        assert all(map(ir.dominates, ops, ops[1:]))


@pytest.mark.parametrize("seed", range(20))
def test_dominance_and_predecessors_follow_edits(seed):
    chance = random.Random(seed)
    flag = ir.Block([ir.i1]).arguments[0]
    blocks = [ir.Block([ir.i32]) for _ in range(7)]
    region = ir.Region(blocks)

    def branch(block):
        yes, no = chance.choices(blocks, k=2)
        block.append(cf.CondBranch(flag, [flag], [flag], trueDest=yes, falseDest=no))

    for block in blocks:
        block.append(constant())
        branch(block)
    for _ in range(30):
        block, choice = chance.choice(blocks), chance.randrange(3)
        if choice == 0:
            block.last.trueDest = chance.choice(blocks)
        elif choice == 1:
            block.last.erase()
            branch(block)
        else:
            region.append(block)
        tree = DominatorTree(region)
        for _ in range(chance.randrange(8)):
            above, below = chance.sample(blocks, 2)
            found = ir.dominates(above.arguments[0], below.first)
            assert found == tree.dominates(above, below)
            assert below.predecessors == [
                each for each in region.blocks if below in each.successors
            ]


CALLS = """
func.func private @g()
func.func @f() {
  call @g() : () -> ()
  return
}
"""


def test_verifying_one_function_follows_the_symbols():
    module = ir.parse(CALLS)
    g, f = module.body.entry
    before = ir.SymbolTable(module)
    g.sym_name = "h"
    with pytest.raises(ir.Error, match="@g is not defined"):
        f.verify()
    twin = module.body.entry.insert(g.clone(), before=g)
    with pytest.raises(ir.Error, match="@h is defined twice"):
        f.verify()
    twin.sym_name = "g"
    f.verify()
    assert list(ir.SymbolTable(module)) == ["g", "h", "f"]
    assert dict(before) == {"g": g, "f": f}
    twin.erase()
    with pytest.raises(ir.Error, match="@g is not defined"):
        f.verify()


def test_printing_one_op_follows_edits():
    module = ir.parse("func.func @f() {\n%0 = arith.constant 1 : i32\nreturn\n}")
    _, function, one, _ = module.walk()
    with ir.InsertionPoint.after(one):
        add = arith.AddI(one, one)
    assert str(add) == "%0 = arith.addi %c1_i32, %c1_i32 : i32"
    one.value = 2
    assert str(add) == "%0 = arith.addi %c2_i32, %c2_i32 : i32"
    with ir.InsertionPoint.before(add):
        arith.SubI(one, one)
    assert str(add).startswith("%1 = ")
    module.verify()
    add.result.set_type(ir.i8)
    assert '"arith.addi"' in str(function)


def test_a_wide_op_still_has_a_tuple_of_operands():
    old, new = (ir.Block([ir.i32] * 1100).arguments for _ in range(2))
    op, expected = func.Return(old), list(old)
    chance, earlier = random.Random(0), []
    for _ in range(300):
        index, value = chance.randrange(-1100, 1100), chance.choice(new[:5])
        op.set_operand(index, value)
        expected[index] = value
        earlier.append((op.operands, tuple(expected)))
    for found, wanted in earlier:
        assert isinstance(found, tuple) and found == wanted and wanted == found
        assert (found[-1], found[3:40:2], found[:]) == (
            wanted[-1],
            wanted[3:40:2],
            wanted,
        )
        assert found + old == wanted + old and old + found == old + wanted
        assert found + found == wanted * 2 and hash(found) == hash(wanted)
        assert [*reversed(found)] == [*reversed(wanted)]
    new[0].replace_all_uses_with(new[1])
    assert not new[0].has_uses and new[0] not in op.operands
    assert new[1].uses == [(op, i) for i, v in enumerate(expected) if v in new[:2]]
    op.erase()
    assert not any(value.has_uses for value in old + new)

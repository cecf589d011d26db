"""A loop of edits or questions takes steps and memory in proportion to its length."""

import sys
import tracemalloc

import pytest

from opgen import ir
from opgen.dialects import arith, cf, func


def body(lines):
    text = "func.func @f(%a: i32) {\n" + "\n".join(lines) + "\nreturn\n}"
    return ir.parse(text).body.entry.first.body


def adds(size):
    lines = [f"%{i + 1} = arith.addi %{i}, %a : i32" for i in range(size)]
    return body(["%0 = arith.addi %a, %a : i32", *lines]).entry.operations[1:-1]


def chain(size):
    lines = [
        f"cf.br ^b{i}\n^b{i}:\n%{i + 1} = arith.addi %{i}, %a : i32"
        for i in range(size)
    ]
    return body(["%0 = arith.addi %a, %a : i32", *lines]).blocks[1:]


def functions(size):
    text = "func.func @f{} () {{\ncall @f0() : () -> ()\nreturn\n}}\n"
    return ir.parse("".join(map(text.format, range(size)))).body.entry.operations


def wide(size):
    old, new = (ir.Block([ir.i32] * size).arguments for _ in range(2))
    op = func.Return(old)
    return [(op, index, new[index]) for index in range(size)]


def insert_and_verify(op):
    with ir.InsertionPoint.before(op):
        arith.SubI(op.lhs, op.rhs).verify()


def insert_at_one_place_and_verify(op):
    first = op.block.first
    with ir.InsertionPoint.after(first):
        arith.SubI(first, first).verify()


def edit_and_print(op):
    op.overflowFlags = "nsw"
    assert "nsw" in str(op)


def parse_elsewhere_and_print(op):
    ir.parse("module {}")
    assert "addi" in str(op)


def dominates(block):
    assert ir.dominates(block.first.lhs, block.first)


def dominates_from_afar(block):
    assert ir.dominates(block.region.blocks[1].first, block.last)


def insert_in_each_block(block):
    insert_and_verify(block.first)


def split_edge_and_verify(block):
    (source,) = block.predecessors
    between = block.region.append(ir.Block())
    between.append(cf.Branch([], dest=block))
    source.last.dest = between
    block.first.verify()


def predecessors(block):
    assert len(block.predecessors) == 1


def remove_block(block):
    assert len(block.predecessors) <= 1
    block.region.remove(block)


def verify(function):
    function.verify()


def clone_and_verify(function):
    twin = function.block.insert(function.clone(), before=function)
    twin.sym_name += "_twin"
    twin.verify()


def look_up(function):
    assert ir.SymbolTable.around(function).lookup(function.sym_name) is function


def set_operand(item):
    op, index, value = item
    op.set_operand(index, value)


def replace_uses(item):
    op, index, value = item
    op.operands[index].replace_all_uses_with(value)
    assert value.uses == [(op, index)]


def add_argument(op):
    op.block.add_argument(ir.i32)


def steps(act, items):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        for item in items:
            act(item)
    finally:
        sys.settrace(outer)
    return count


@pytest.mark.parametrize(
    ("make", "act"),
    [
        (adds, insert_and_verify),
        (adds, insert_at_one_place_and_verify),
        (adds, edit_and_print),
        (adds, parse_elsewhere_and_print),
        (chain, dominates),
        (chain, dominates_from_afar),
        (chain, insert_in_each_block),
        (chain, split_edge_and_verify),
        (chain, predecessors),
        (chain, remove_block),
        (functions, verify),
        (functions, clone_and_verify),
        (functions, look_up),
        (wide, set_operand),
        (wide, replace_uses),
    ],
    ids=lambda function: function.__name__,
)
def test_ten_times_the_size_takes_ten_times_the_steps(make, act):
    steps(act, make(70))
    assert steps(act, make(700)) <= 13 * steps(act, make(70))


@pytest.mark.parametrize(
    ("make", "act"), [(wide, set_operand), (wide, replace_uses), (adds, add_argument)]
)
def test_no_step_copies_the_whole(make, act):
    """A copy is one step to a trace, but shows in what is allocated."""

    def allocated(size):
        first, *rest = make(size)
        act(first)
        total = 0
        tracemalloc.start()
        for item in rest:
            tracemalloc.reset_peak()
            before, _ = tracemalloc.get_traced_memory()
            act(item)
            total += tracemalloc.get_traced_memory()[1] - before
        tracemalloc.stop()
        return total

    assert allocated(2000) <= 20 * allocated(200)

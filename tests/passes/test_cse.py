"""Common subexpression elimination."""

import pytest
from mlir_opt import mlir_prints
from pass_checks import (
    LONG,
    after,
    assert_becomes,
    assert_linear,
    assert_stays,
    lines,
    named,
    parsed,
)
from random_programs import behaviour, program

from opgen import ir
from opgen.passes import cse

pytestmark = pytest.mark.usefixtures("lab")


def function(body):
    return f"""func.func @f(%x: i32, %y: i32, %c: i1, %m: memref<i32>) {{
        {body}
        func.return
    }}"""


def is_merged(first, second, between=""):
    use = "lab.any %a, %b : (i32, i32) -> ()"
    module = after(cse, function(f"%a = {first}\n{between}\n%b = {second}\n{use}"))
    a, b = named(module, "lab.any")[-1].operands
    return a is b


def scope(*ops):
    body = "\n".join(ops)
    return f"lab.scope() : () -> i32 {{\n{body}\nlab.yield %r : i32\n}}"


ADD, LOAD, STORE = "lab.add %x, %y : i32", "lab.load %m", "lab.store %x, %m"
TWICE = "%t = lab.add %x, %x : i32"


@pytest.mark.parametrize(
    "first, second",
    [
        (ADD, ADD),
        (ADD, "lab.add %y, %x : i32"),
        (ADD + ' loc("one")', ADD + ' loc("other")'),
        ("lab.add %x, %y {a, b = 1} : i32", "lab.add %x, %y {b = 1, a} : i32"),
        ("arith.constant 1 : i32", "arith.constant 1 : i32"),
        (LOAD, LOAD),
        (scope(f"%r = {ADD}"), scope("%r = lab.add %y, %x : i32")),
        (scope(TWICE, "%r = lab.add %t, %y : i32"),) * 2,
    ],
)
def test_equal_ops_merge(first, second):
    assert is_merged(first, second)


@pytest.mark.parametrize(
    "first, second",
    [
        (ADD, "lab.add %x, %x : i32"),
        (ADD, "arith.addi %x, %y : i32"),
        (ADD, "lab.add %x, %y {tag} : i32"),
        ("arith.subi %x, %y : i32", "arith.subi %y, %x : i32"),
        ("arith.addi %x, %y : i32", "arith.addi %x, %y overflow<nsw> : i32"),
        ("lab.add %x, %y {k = 1 : i8} : i32", "lab.add %x, %y {k = 1 : i16} : i32"),
        ("lab.add %x, %y {k = 0.0} : i32", "lab.add %x, %y {k = -0.0} : i32"),
        ("lab.any %x : (i32) -> i32",) * 2,
        ('"other.op"(%x) : (i32) -> i32',) * 2,
        (scope(f"%r = {ADD}"), scope("%r = lab.add %x, %x : i32")),
        (
            scope(TWICE, "%r = arith.subi %t, %y : i32"),
            scope(TWICE, "%r = arith.subi %y, %t : i32"),
        ),
        (scope(STORE, f"%r = {ADD}"),) * 2,
    ],
)
def test_other_ops_stay_apart(first, second):
    assert not is_merged(first, second)


def test_allocations_and_results_of_other_types_stay_apart():
    body = """
        %a = lab.alloc
        %b = lab.alloc
        %p = arith.extsi %c : i1 to i8
        %q = arith.extsi %c : i1 to i16
        lab.any %a, %b, %p, %q : (memref<i32>, memref<i32>, i8, i16) -> ()"""
    assert_stays(cse, function(body))


@pytest.mark.parametrize(
    "between, may_write",
    [
        (STORE, True),
        ("lab.any : () -> ()", True),
        ('"other.op"() : () -> ()', True),
        (f"lab.scope() : () -> () {{ {STORE}\nlab.yield }}", True),
        ("%n = lab.alloc\nlab.store %x, %n", True),
        ("%n = lab.alloc\nlab.free %n", False),
        ("%s = " + scope(f"%r = {LOAD}"), False),
    ],
)
def test_only_a_write_separates_two_reads(between, may_write):
    assert is_merged(LOAD, LOAD, between) is not may_write
    assert is_merged(ADD, ADD, between)


def test_a_read_in_a_loop_is_not_the_read_before_it():
    body = """
        %a = lab.load %m
        lab.loop() : () -> () {
          %b = lab.load %m
          %sum = lab.add %a, %b : i32
          lab.store %sum, %m
          lab.yield
        }"""
    assert_stays(cse, function(body))


@pytest.mark.parametrize(
    "op",
    [f"%a = {ADD}", f"%a = {LOAD}", "%a = lab.alloc", "%a = " + scope(f"%r = {LOAD}")],
)
def test_an_unused_op_that_nobody_would_miss_goes(op):
    assert_becomes(cse, function(op), function(""))


@pytest.mark.parametrize("op", [STORE, "lab.free %m", "%a = lab.any : () -> i32"])
def test_an_unused_op_with_an_effect_stays(op):
    assert_stays(cse, function(op))


@pytest.mark.parametrize(
    "holder, left",
    [
        ("lab.scope() : () -> () {{{}}}", 1),
        ("lab.island() : () -> () {{{}}}", 2),
        ('"other.op"() ({{{}}}) : () -> ()', 2),
    ],
)
def test_an_outer_op_serves_a_region_that_may_use_it(holder, left):
    def one(name):
        return f"{name} = arith.constant 1 : i32\nlab.any {name} : (i32) -> ()\n"

    source = function(one("%a") + holder.format(one("%b") + "lab.yield"))
    assert len(named(after(cse, source), "arith.constant")) == left


def test_an_inner_op_serves_nothing_outside():
    inner = f"%a = {ADD}\nlab.store %a, %m\nlab.yield"
    body = f"lab.scope() : () -> () {{ {inner} }}\n%b = {ADD}\nlab.store %b, %m"
    assert_stays(cse, function(body))


def test_only_a_dominating_block_serves():
    body = f"""
        cf.cond_br %c, ^left, ^right
      ^last:
        %e = {ADD}
        lab.store %e, %m
        func.return
      ^left:
        %a = {ADD}
        lab.store %a, %m
        cf.br ^join
      ^right:
        %b = {ADD}
        lab.store %b, %m
        cf.br ^join
      ^join:
        %d = {ADD}
        lab.store %d, %m
        cf.br ^last
      ^unreached:"""
    last, *others = (op.value for op in named(after(cse, function(body)), "lab.store"))
    assert len(set(others)) == 3 and last is others[-1]


def test_a_graph_may_have_cycles():
    graph = """lab.graph() : () -> () {{
        %a = lab.add %b, %x : i32
        %b = lab.add %a, %y : i32
        {}
    }}"""
    repeated = graph.format("%d = lab.add %x, %b : i32\nlab.store %d, %m")
    assert_becomes(cse, function(repeated), function(graph.format("lab.store %a, %m")))


def test_nothing_outside_the_given_op_changes():
    body = function(f"%a = {ADD}")
    module = parsed(body + body.replace("@f", "@g"))
    first, second = named(module, "func.func")
    cse(first)
    assert [op.parent for op in named(module, "lab.add")] == [second]


def test_what_is_no_op_is_refused():
    with pytest.raises(ir.Error, match="expected an op"):
        cse("module {}")


def two_chains(size):
    step = "%a{j} = lab.add %a{i}, %x : i32\n%b{j} = lab.add %x, %b{i} : i32"
    end = f"lab.any %a{size}, %b{size} : (i32, i32) -> ()"
    return function(f"%a0 = {ADD}\n%b0 = {ADD}\n{lines(step, size)}\n{end}")


def many_blocks(size):
    step = f"%v{{i}} = {ADD}\nlab.store %v{{i}}, %m\ncf.br ^b{{i}}\n^b{{i}}:"
    return function(lines(step, size))


def one_wide_user(size):
    names, types = ", ".join(f"%v{i}" for i in range(size)), ", ".join(["i32"] * size)
    return function(
        lines(f"%v{{i}} = {ADD}", size) + f"\nlab.any {names} : ({types}) -> ()"
    )


def reads_and_writes(size):
    return function(lines("%v{i} = lab.load %m\nlab.store %v{i}, %m", size))


@pytest.mark.parametrize(
    "make, left", [(two_chains, LONG + 1), (many_blocks, 1), (one_wide_user, 1)]
)
def test_nothing_recurses(make, left):
    assert len(named(after(cse, make(LONG)), "lab.add")) == left


@pytest.mark.parametrize(
    "make", [two_chains, many_blocks, one_wide_user, reads_and_writes]
)
def test_the_work_is_linear(make):
    assert_linear(cse, make)


def test_random_programs_behave_as_before():
    for source in map(program, range(40)):
        assert behaviour(after(cse, source)) == behaviour(parsed(source)), source


def test_random_programs_become_what_mlir_makes_of_them(tool):
    sources = [program(seed) for seed in range(60)]
    answers = mlir_prints(tool("iree-opt"), sources, "--cse")
    for source, answer in zip(sources, answers, strict=True):
        assert str(after(cse, source)).strip() == answer, source


def test_the_counters_of_two_loop_nests_stay_apart():
    nest = """linalg.map outs(%m : memref<4xindex>) (%{0}: index) {{
        %{0}1 = linalg.index 0 : index
        %{0}2 = linalg.index 0 : index
        {1}
        %{0}3 = arith.addi %{0}1, %{0}2 : index
        linalg.yield %{0}3 : index
    }}"""
    body = nest.format("outer", nest.format("inner", ""))
    module = after(cse, f"func.func @f(%m: memref<4xindex>) {{\n{body}\nreturn\n}}")
    outer, inner = named(module, "linalg.index")
    assert outer.parent is not inner.parent

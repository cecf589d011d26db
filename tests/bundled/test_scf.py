"""The scf dialect."""

from dialect_checks import assert_complete, assert_mutants_agree, assert_variants
from mlir_opt import assert_agree
from pass_checks import after, named

from opgen import ir, passes
from opgen.dialects import arith, func, scf

ARGUMENTS = "%a: f32, %i: index, %n: i32, %c: i1, %x: tensor<8xf32>, %m: memref<f32>"
VALID = """
scf.for %k = %i to %i step %i {}
scf.for %k = %i to %i step %i : index { scf.yield }
scf.for unsigned %k = %n to %n step %n : i32 {} {note}
scf.for %k = %i to %i step %i iter_args() -> () {} {unsignedCmp}
%0 = scf.for %k = %i to %i step %i iter_args(%p = %a) -> f32 { scf.yield %p : f32 }
%0:2 = scf.for %k = %c to %c step %c iter_args(%p = %a, %q = %i) -> (f32, index) : i1 { scf.yield %p, %q : f32, index }
scf.if %c {}
scf.if %c -> () { scf.yield } else {} {note}
%0 = scf.if %c -> f32 { scf.yield %a : f32 } else { scf.yield {note} %a : f32 }
scf.execute_region { scf.yield } {no_inline, note}
%0:2 = scf.execute_region -> (f32, f32) { cf.cond_br %c, ^a, ^b;^a: ub.unreachable;^b: scf.yield %a, %a : f32, f32 }
scf.index_switch %i default {}
scf.index_switch %i {note} case 1 { scf.yield } case -2 { scf.yield } default { scf.yield }
%0:2 = scf.index_switch %i -> f32, i32 default { scf.yield %a, %n : f32, i32 }
scf.while () : () -> () { scf.condition(%c) {note} } do { scf.yield } attributes {note}
%0:2 = scf.while (%p = %a) : (f32) -> (i32, i1) { scf.condition(%c) %n, %c : i32, i1 } do { ^b(%q: i32, %r: i1): scf.yield %a : f32 }
scf.parallel unsigned (%k) = (%i) to (%i) step (%i) {} {note}
%0:2 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a, %n) -> (f32, i32) { scf.reduce(%a, %n : f32, i32) { ^b(%p: f32, %q: f32): scf.reduce.return %p : f32 }, { ^b(%p: i32, %q: i32): scf.reduce.return %q {note} : i32 } {note} }
scf.forall () in () {}
scf.forall (%k, %l) = (0, 0) to (%i, 4) step (1, 1) {} {mapping = []}
scf.forall (%k) = (%i) to (-4) step (%i) shared_outs() -> () { scf.forall.in_parallel {} }
%0 = scf.forall (%k) in (%i) shared_outs(%o = %x) -> tensor<8xf32> {}
%0 = scf.forall (%k) in (%i) shared_outs(%o = %x) -> tensor<8xf32> { scf.forall.in_parallel { tensor.parallel_insert_slice %x into %o[0] [8] [1] : tensor<8xf32> into tensor<8xf32> } {note} }
"""
INVALID = """
scf.for %k = %i to %i step %n {}
scf.for %k = %a to %a step %a : f32 {}
scf.for %k, %l = %i to %i step %i {}
scf.for = %i to %i step %i {}
%0 = scf.for %k = %i to %i step %i iter_args(%p = %a) -> f32 {;scf.yield %i : index }
%0 = scf.for %k = %i to %i step %i iter_args(%p = %a) -> f32 {;}
%0 = scf.if %c -> f32 {;scf.yield %a : f32 }
%0 = scf.if %c -> f32 {;scf.yield %a : f32 } else {;scf.yield %i : index }
scf.if %c {;ub.unreachable }
scf.execute_region {}
%0 = scf.execute_region -> f32 {;scf.yield %i : index }
scf.index_switch %i case 1 {} default {}
scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default {}
scf.index_switch %i {cases = array<i64>} default {}
%0 = scf.index_switch %i -> f32 default {;scf.yield %i : index }
scf.while : () -> () {;scf.condition(%c) } do {;ub.unreachable }
scf.while : () -> () {;scf.yield } do {;scf.yield }
%0 = scf.while : () -> f32 {;scf.condition(%c) %i : index } do { ^b(%q: f32):;scf.yield }
scf.parallel () = () to () step () {}
%0 = arith.constant 0 : index;scf.parallel (%k) = (%i) to (%i) step (%0) {}
%0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> f32 {;scf.reduce }
%0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> f32 {;scf.reduce(%i : index) { ^b(%p: index, %q: index):;scf.reduce.return %p : index } }
%0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> f32 {;scf.reduce(%a : f32) { ^b(%p: f32, %q: f32):;scf.reduce.return %i : index } }
%0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> f32 {;scf.reduce(%a : f32) { ^b(%p: f32):;scf.reduce.return %p : f32 } }
scf.forall (%k) in (%i, 2) {}
scf.forall (%k) in (%i) {} {mapping = [1]}
scf.forall (%k) in (%i) { scf.forall.in_parallel {;%0 = arith.constant 1 } }
%0 = scf.forall (%k) in (%i) shared_outs(%o = %a) -> f32 {}
%0 = scf.forall (%k) in (%i) shared_outs(%o = %x) -> tensor<8xf32> { scf.forall.in_parallel {;tensor.parallel_insert_slice %o into %x[0] [8] [1] : tensor<8xf32> into tensor<8xf32> } }
"""


def test_no_op_of_mlir_is_missing(needs_module):
    assert_complete("scf", needs_module)


def test_syntax_variants(tool):
    assert_variants(tool("iree-opt"), ARGUMENTS, VALID, INVALID)


def test_mutants_get_the_verdict_of_mlir(tool):
    assert_mutants_agree(tool("iree-opt"), "scf", each=3)


def test_builders_make_blocks_results_and_terminators(tool):
    type = ir.FunctionType([ir.index, ir.f32, ir.i1], [])
    function = func.Func(sym_name="f", function_type=type)
    n, x, condition = function.body.arguments
    with ir.InsertionPoint(function.body):
        loop = scf.For(n, n, n, [x])
        with ir.InsertionPoint(loop.body):
            scf.Yield([arith.NegF(loop.body.arguments[1])])
        scf.If(condition, else_region=ir.Region())
        grid = scf.Forall([0, 0], [n, 4], [1, 1])
        with ir.InsertionPoint(scf.Parallel([n], [n], [n], [x]).body):
            (combiner,) = scf.Reduce.of(x).reductions
            with ir.InsertionPoint(combiner):
                scf.ReduceReturn(arith.AddF(*combiner.arguments))
        func.Return()
    function.verify()
    assert loop.outputs[0].type is ir.f32 and len(grid.body.arguments) == 2
    assert "in (%arg0, 4)" in str(function)
    assert assert_agree(tool("iree-opt"), [str(function)]) == 1


def test_an_unused_loop_goes_unless_its_body_has_effects():
    source = """func.func @f(%i: index, %c: i1) {
      scf.for %k = %i to %i step %i { scf.if %c { %0 = arith.addi %k, %k : index } }
      scf.forall (%k) in (4) { scf.if %c { cf.assert %c, "kept" } }
      return
    }"""
    module = after(passes.canonicalize, source)
    assert not named(module, "scf.for") and named(module, "cf.assert")


def test_a_terminator_that_holds_more_is_printed():
    text = "scf.forall () in () {\n  scf.forall.in_parallel {\n  } {note}\n}"
    (loop,) = named(ir.parse(text), "scf.forall")
    assert str(loop) == text

"""The affine dialect."""

import pytest
from dialect_checks import assert_complete, assert_mutants_agree, assert_variants
from folds import folded
from mlir_opt import assert_agree
from pass_checks import LONG, after, assert_linear, lines, named

from opgen import ir, passes
from opgen.dialects import affine, func, math

ARGUMENTS = """%a: f32, %i: index, %j: index, %n: i32, %m: memref<8x8xf32>, \
%t: memref<1xi32>, %v: vector<4xf32>, %x: tensor<?xf32>, %w: vector<4xindex>"""
VALID = """
%0 = affine.apply affine_map<() -> (3)>() {note}
%0 = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%i, %j) {note}
%0 = affine.max affine_map<()[s0] -> (1, s0)>()[%j]
%0 = affine.load %m[%j + %i, %j ceildiv 2] {alignment = 8, note} : memref<8x8xf32>
affine.vector_store %v, %m[symbol(%i), -1] {alignment = 4} : memref<8x8xf32>, vector<4xf32>
affine.prefetch %m[%i, 1], write, locality<0>, instr {note} : memref<8x8xf32>
affine.dma_start %m[%i, 0], %m[symbol(%j), 1], %t[0], %i, %j, %j : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
%0:2 = affine.delinearize_index %w into (4, %i) {note} : vector<4xindex>, vector<4xindex>
%0 = affine.delinearize_index %i into () : index
%0 = affine.linearize_index [%w, %w] by (4) : vector<4xindex>
%0 = affine.linearize_index [%i, %j] by (-4, %j) {note} : index
%0 = affine.linearize_index [] by () : index
affine.for %k = -1 to affine_map<() -> (4)>() step 1 {} {note}
affine.for %k = max 0 to min %i iter_args() -> () {}
affine.for %k = affine_map<(d0) -> (2)>(%i) to affine_map<()[s0] -> (s0)>()[%i] {}
%0 = affine.for %k = max affine_map<(d0)[s0] -> (d0, s0)>(%i)[%j] to %j step 2 iter_args(%p = %a) -> f32 { affine.yield %p : f32 }
affine.if affine_set<(d0) : (d0 >= 0)>(%i) {}
affine.if affine_set<()[s0] : (s0 == 0)>()[%i] {} else {} {note}
affine.parallel () = () to () {}
affine.parallel (%k) = (0) to (4) step (1 + 1) {} {note}
affine.parallel (%k, %l) = (max(0, %i), symbol(%i)) to (min(%j + 1, symbol(%i), %j), %i + %j) step (1, 1) {}
%0:3 = affine.parallel (%k) = (0) to (min(4)) reduce ("maxs", "assign", "maxnumf") -> (i32, index, f32) { affine.yield %n, %i, %a : i32, index, f32 }
"""
INVALID = """
%0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i, %j)
%0 = affine.min affine_map<(d0) -> ()>(%i)
%0 = affine.load %m[0, 0] {alignment = 3} : memref<8x8xf32>
%0 = affine.load %m[0, 0] {alignment = 0} : memref<8x8xf32>
%0 = affine.load %m[0] : memref<8x8xf32>
%0 = affine.vector_load %m[0, 0] : memref<8x8xf32>, vector<f32>
affine.dma_start %m[0, 0], %m[0, 0], %t[0], %i, %j : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
affine.dma_wait %x[0], %i : tensor<?xf32>
%0:2 = affine.delinearize_index %i into (0, 2) : index, index
%0:3 = affine.delinearize_index %i into (2) : index, index, index
%0 = affine.linearize_index [%i] by (2, 2) : index
affine.for %k = 0 to 4 step 0 {}
affine.for %k = affine_map<() -> ()>() to 4 {}
affine.for %k = 0 to affine_map<() -> ()>() {}
affine.for %k = affine_map<() -> (1, 2)>() to 4 {}
affine.for %k = affine_map<() -> ()>() to 4 {}
%0 = affine.for %k = 0 to 4 iter_args(%p = %i) -> index {;affine.yield %a : f32 }
%0 = affine.for %k = 0 to 4 iter_args(%p = %i) -> index {;}
%0 = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> f32 {;affine.yield %a : f32 }
affine.parallel (%k) = (max()) to (4) {}
affine.parallel (%k) = (0) to (4) step (%i) {}
affine.parallel (%k) = (0) to (4) reduce ("addf") {}
%0 = affine.parallel (%k) = (0) to (4) reduce ("addi") -> index { affine.yield %i : index }
%0 = affine.parallel (%k) = (0) to (4) reduce ("sum") -> f32 { affine.yield %a : f32 }
"""
# Each defines %d inside a loop whose counter is %k.
DEFINITIONS = """
%d = arith.addi %i, %j : index
%d = arith.addi %k, %j : index
%d = arith.index_cast %n : i32 to index
%d = arith.divsi %i, %j : index
%d = arith.remsi %i, %j : index
%d = arith.remui %i, %j : index
%d = arith.floordivsi %i, %j : index
%d = arith.ceildivui %i, %j : index
%c = arith.constant 2 : index;%d = arith.divsi %i, %c : index
%c = arith.constant -1 : index;%d = arith.divsi %i, %c : index
%d = ub.poison : index
%d = affine.apply affine_map<(d0) -> (d0 + 1)>(%k)
%d = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
%d = affine.apply affine_map<(d0) -> (d0 + 1)>(%p)
%d = affine.min affine_map<(d0) -> (d0, 1)>(%k)
%d = affine.min affine_map<(d0) -> (d0, 1)>(%i)
%d, %e = affine.delinearize_index %k into (2, 2) : index, index
%d = affine.linearize_index [%k, %k] by (2, 2) : index
%c = arith.constant 1 : index;%e = memref.alloc(%j, %i) : memref<?x?xf32>;%d = memref.dim %e, %c : memref<?x?xf32>
%c = arith.constant 1 : index;%e = memref.alloc(%j, %k) : memref<?x?xf32>;%d = memref.dim %e, %c : memref<?x?xf32>
%c = arith.constant 1 : index;%e = memref.alloc(%k) : memref<?x4xf32>;%f = memref.cast %e : memref<?x4xf32> to memref<?x?xf32>;%d = memref.dim %f, %c : memref<?x?xf32>
%c = arith.constant 1 : index;%e = memref.alloca() : memref<4x4xf32>;%d = memref.dim %e, %c : memref<4x4xf32>
%c = arith.constant 1 : index;%e = memref.subview %m[%k, 0] [2, %i] [1, 1] : memref<8x8xf32> to memref<2x?xf32, strided<[8, 1], offset: ?>>;%d = memref.dim %e, %c : memref<2x?xf32, strided<[8, 1], offset: ?>>
%c = arith.constant 1 : index;%e = memref.subview %m[%k, 0] [2, %k] [1, 1] : memref<8x8xf32> to memref<2x?xf32, strided<[8, 1], offset: ?>>;%d = memref.dim %e, %c : memref<2x?xf32, strided<[8, 1], offset: ?>>
%c = arith.constant 1 : index;%b = memref.alloc() : memref<64xi8>;%e = memref.view %b[%k][%i] : memref<64xi8> to memref<2x?xf32>;%d = memref.dim %e, %c : memref<2x?xf32>
%d = tensor.dim %x, %k : tensor<?xf32>
%c = arith.constant 0 : index;%e = tensor.empty(%i) : tensor<?xf32>;%d = tensor.dim %e, %c : tensor<?xf32>
%d = affine.if affine_set<() : (0 == 0)>() -> index { affine.yield %k : index } else { affine.yield %k : index }
%d = scf.execute_region -> index { scf.yield %i : index }
"""
USES = """
%0 = affine.load %t[%d] : memref<1xi32>
%0 = affine.load %t[symbol(%d)] : memref<1xi32>
%0 = affine.apply affine_map<()[s0] -> (s0)>()[%d]
affine.for %l = 0 to %d {}
affine.parallel (%l) = (0) to (%d) { affine.store %n, %t[%l] : memref<1xi32> }
affine.if affine_set<()[s0] : (s0 >= 0)>()[%d] {}
affine.prefetch %t[symbol(%d)], read, locality<1>, data : memref<1xi32>
affine.dma_wait %t[symbol(%d)], %i : memref<1xi32>
"""


def in_loop(body):
    return f"""func.func @f({ARGUMENTS}) {{
      %r = affine.for %k = 0 to 4 iter_args(%p = %i) -> index {{
        {body}
        affine.yield %p : index
      }}
      return
    }}"""


def test_no_op_of_mlir_is_missing(needs_module):
    assert_complete("affine", needs_module)


def test_syntax_variants(tool):
    assert_variants(tool("iree-opt"), ARGUMENTS, VALID, INVALID)


def test_mutants_get_the_verdict_of_mlir(tool):
    assert_mutants_agree(tool("iree-opt"), "affine", each=3)


def test_dimensions_and_symbols_are_those_of_mlir(tool):
    sources = [
        in_loop(f"{definition}\n{use}".replace(";", "\n"))
        for definition in DEFINITIONS.strip().splitlines()
        for use in USES.strip().splitlines()
    ]
    assert 50 < assert_agree(tool("iree-opt"), sources) < len(sources) - 50


def chain(size):
    step = """%d{j} = affine.linearize_index [%d{i}, %d{i}] by (2) : index
    affine.store %n, %t[%d{j}] : memref<1xi32>"""
    return in_loop(
        f"%d0 = affine.linearize_index [%k] by () : index\n{lines(step, size)}"
    )


def test_chains_verify_in_linear_time():
    assert_linear(lambda module: module.verify(), chain)
    named(ir.parse(chain(LONG)), "affine.store")[-1].verify()


def test_an_edit_is_seen_by_the_next_verification():
    module = ir.parse(chain(3))
    (loop,) = named(module, "affine.for")
    loop.body.entry.first.set_operand(0, loop.body.arguments[1])
    with pytest.raises(ir.Error, match="index 0 is not a valid dimension"):
        module.verify()


def test_an_index_that_depends_on_itself_is_refused():
    use = "affine.store %n, %t[%d] : memref<1xi32>"
    with pytest.raises(ir.Error, match="not a valid dimension"):
        ir.parse(in_loop(f"{use}\n%d = arith.addi %d, %d : index"))


def test_maps_of_constants_fold():
    def result(name, results):
        op = f"affine.{name} affine_map<(d0)[s0] -> ({results})>(%a)[%b]"
        return folded(op, "-7 : index", "0 : index")

    assert result("apply", "d0 mod 4 + s0") == "1 : index"
    assert result("min", "d0, s0") == "-7 : index"
    assert result("max", "d0, s0") == "0 : index"
    assert result("apply", "d0 floordiv s0") is None


def test_loads_merge_unless_a_store_lies_between():
    load = "%{0} = affine.load %t[%k] : memref<1xi32>"
    store = "affine.store %{0}, %t[0] : memref<1xi32>"
    body = [load.format(0), load.format(1), store.format(1), load.format(2)]
    source = in_loop("\n".join([*body, store.format(0), store.format(2)]))
    assert len(named(after(passes.cse, source), "affine.load")) == 2


def test_builders(tool):
    type = ir.FunctionType([ir.MemRefType([None], ir.f32), ir.index], [])
    function = func.Func(sym_name="f", function_type=type)
    memory, size = function.body.arguments
    with ir.InsertionPoint(function.body):
        loop = affine.For.between(0, size, step=2)
        with ir.InsertionPoint(loop.body):
            (i,) = loop.body.arguments
            root = math.Sqrt(affine.Load.read(memory, i))
            affine.Store.write(root.result, memory, i)
        func.Return()
    function.verify()
    assert "affine.for %arg2 = 0 to %arg1 step 2 {" in str(function)
    assert assert_agree(tool("iree-opt"), [str(function)]) == 1

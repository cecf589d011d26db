"""The memref dialect."""

import pytest
from dialect_checks import (
    assert_complete,
    assert_mutants_agree,
    assert_variants,
    examples_of,
)
from mlir_opt import assert_agree
from mutants import disagreements
from views import changed, inferred

from opgen import ir
from opgen.dialects import memref

ARGUMENTS = (
    "%i: index, %f: f32, %b: i1, %m: memref<4xf32>, "
    "%d: memref<?xf32>, %u: memref<*xf32>, %g: memref<1xi32>, %v: memref<4xvector<2xf32>>, %vv: vector<2xf32>"
)
VALID = """
"memref.prefetch"(%m, %i) <{isWrite = true, localityHint = 1 : i32, isDataCache = false}> {a} : (memref<4xf32>, index) -> ()
"memref.dma_start"(%m, %i, %m, %i, %i, %g, %i) {a} : (memref<4xf32>, index, memref<4xf32>, index, index, memref<1xi32>, index) -> ()
%0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> { ^bb0(%x: f32): memref.atomic_yield %x : f32 } {a}
%0 = memref.atomic_rmw "addf" %f, %m[%i] : (f32, memref<4xf32>) -> f32
%0 = memref.alloca_scope -> f32 { memref.alloca_scope.return %f : f32 } {a}
%0:2 = memref.distinct_objects %m, %d : memref<4xf32>, memref<?xf32>
%0 = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index {a}
%0 = memref.reshape %m(%g) : (memref<4xf32>, memref<1xi32>) -> memref<5xf32>
%0 = memref.cast %u : memref<*xf32> to memref<*xf32>
%0 = memref.cast %m : memref<4xf32> to memref<4xf32>
%0 = memref.rank %u : memref<*xf32>
%0 = memref.load %m[%i] invariant(true) nontemporal(false) alignment(4) {a} : memref<4xf32>
memref.store %f, %m[%i] nontemporal(true) alignment(8) : memref<4xf32>
%0 = memref.alloc()[%i] alignment = 8 {a} : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
%0 = memref.realloc %m alignment = 8 {a} : memref<4xf32> to memref<8xf32>
memref.prefetch %m[%i], write, locality<0>, instr : memref<4xf32>
memref.dma_start %m[%i], %d[%i], %i, %g[%i], %i, %i : memref<4xf32>, memref<?xf32>, memref<1xi32>
%0 = memref.atomic_rmw assign %f, %m[%i] : (f32, memref<4xf32>) -> f32
%0 = memref.atomic_rmw maxnumf %f, %m[%i] : (f32, memref<4xf32>) -> f32
memref.alloca_scope { }
%0 = memref.cast %m : memref<4xf32> to memref<*xf32>
%0 = memref.cast %u : memref<*xf32> to memref<2xf32, strided<[3]>>
%0 = memref.cast %g : memref<1xi32> to memref<1xi32, strided<[2]>>
%0 = memref.cast %g : memref<1xi32> to memref<?xi32, strided<[2]>>
%0 = memref.cast %m : memref<4xf32> to memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
%0 = memref.memory_space_cast %u : memref<*xf32> to memref<*xf32, 1>
%0 = memref.reshape %m(%g) : (memref<4xf32>, memref<1xi32>) -> memref<4xf32, 1>
%0 = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32>
%0 = memref.subview %m[1] [1] [1] : memref<4xf32> to memref<f32, strided<[], offset: 1>>
%0 = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32, affine_map<(d0) -> (d0 + 1)>>
%0 = memref.subview %m[3] [2] [-1] : memref<4xf32> to memref<2xf32, strided<[-1], offset: 3>>
%0 = memref.reinterpret_cast %u to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<*xf32> to memref<2x2xf32>
%0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i, %i], strides: [%i, 1] : memref<4xf32> to memref<?x?xf32>
%0 = memref.reinterpret_cast %m to offset: [0], sizes: [], strides: [] : memref<4xf32> to memref<f32>
%0 = memref.collapse_shape %g [] : memref<1xi32> into memref<i32>
%0 = memref.transpose %m (i) -> (i) {a} : memref<4xf32> to memref<4xf32, strided<[1]>>
%0 = memref.dim %u, %i : memref<*xf32>
%0 = memref.dim {a} %m, %i : memref<4xf32>
memref.copy %m, %u : memref<4xf32> to memref<*xf32>
"""
INVALID = """
%0 = memref.generic_atomic_rmw %m[] : memref<4xf32> { ^bb0(%x: f32):;memref.atomic_yield %x : f32 }
%0 = memref.atomic_rmw addf %vv, %v[%i] : (vector<2xf32>, memref<4xvector<2xf32>>) -> vector<2xf32>
%0 = memref.atomic_rmw foo %f, %m[%i] : (f32, memref<4xf32>) -> f32
%0 = memref.transpose %m (i) -> (i) {a} : memref<4xf32> to memref<4xf32>
%0 = memref.transpose %m affine_map<(i) -> (i)> : memref<4xf32> to memref<4xf32>
%0 = memref.assume_alignment %m, 3 : memref<4xf32>
%0 = memref.expand_shape %d [[0, 1]] output_shape [2, 2] : memref<?xf32> into memref<?x2xf32>
%0 = memref.expand_shape %m [[0, 1]] output_shape [%i, 2] : memref<4xf32> into memref<2x2xf32>
%0 = memref.expand_shape %d [[0, 1]] output_shape [2, 2] : memref<?xf32> into memref<2x2xf32>
%0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>
%0 = memref.reinterpret_cast %m to offset: [%i], sizes: [%i], strides: [%i] : memref<4xf32> to memref<4xf32>
memref.global @a : memref<4xf32>
%0 = memref.load %m[%i] {nontemporal = true} : memref<4xf32>
%0 = memref.load %m[%i] alignment(3) : memref<4xf32>
%0 = memref.load %m[%i] alignment(4) alignment(4) : memref<4xf32>
%0 = memref.load %u[] : memref<*xf32>
%0 = memref.alloc() {alignment = 8} : memref<4xf32>
%0 = memref.alloc() alignment = 0 : memref<4xf32>
%0 = memref.alloc() : memref<4xf32, strided<[?], offset: ?>>
%0 = memref.alloc() : memref<*xf32>
%0 = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
%0 = memref.realloc %m : memref<4xf32> to memref<8xf32, strided<[2]>>
%0 = memref.get_global @missing : memref<3xf32>
%0 = memref.get_global @f : memref<3xf32>
memref.prefetch %m[%i], write, locality<4>, instr : memref<4xf32>
memref.prefetch %m[%i], data, locality<0>, read : memref<4xf32>
memref.dma_start %m[%i], %d[%i], %i, %g[%i], %i : memref<4xf32>, memref<?xf32>, memref<1xi32>
memref.dma_start %m[], %d[%i], %i, %g[%i] : memref<4xf32>, memref<?xf32>, memref<1xi32>
"memref.dma_start"() : () -> ()
%0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> { ^bb0(%x: f32):;%y = memref.load %m[%i] : memref<4xf32>;memref.atomic_yield %y : f32 }
%0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> { ^bb0(%x: f32):;memref.atomic_yield %b : i1 }
%0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> { ^bb0(%x: f32):;}
%0 = memref.atomic_rmw xori %f, %m[%i] : (f32, memref<4xf32>) -> f32
%0 = memref.alloca_scope -> (f32) { }
%0 = memref.cast %u : memref<*xf32> to memref<*xf32, 1>
%0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
%0 = memref.cast %m : memref<4xf32> to memref<4xf32, affine_map<(d0) -> (d0 floordiv 2)>>
%0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
%0 = memref.reshape %u(%g) : (memref<*xf32>, memref<1xi32>) -> memref<*xf32>
%0 = memref.reinterpret_cast %m to offset: [%i], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32>
%0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%i] : memref<4xf32> to memref<4xf32>
%0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
%0 = memref.collapse_shape %d [] : memref<?xf32> into memref<f32>
%0 = memref.collapse_shape %m [[0], []] : memref<4xf32> into memref<4x1xf32>
%0 = memref.transpose %m (i) -> (0) : memref<4xf32> to memref<4xf32, strided<[1]>>
%0:4 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32, 1>, index, index, index
%0:2 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index
"""
# Whole programs, valid or not.
MODULES = """
%0 = memref.alloca() : memref<4xf32>
memref.global constant @a : memref<4xf32> = uninitialized alignment = 64 {a}
memref.global @a : memref<4xf32> {alignment = 4}
memref.global "nested" @a : memref<4xf32, 3> = dense<1.0>
memref.global "foo" @a : memref<4xf32>
memref.global private @a : memref<4xf32>
memref.global @a : memref<?xf32>
memref.global @a : memref<f32> = 1.0
memref.global @a : memref<f32> = dense<1.0>
memref.global @a : memref<2xf32> = sparse<[[0]], [1.0]>
memref.global @a : memref<2xf32> = dense_resource<__elided__>
memref.global @a : memref<2xcomplex<f32>> = dense<(1.0, 2.0)>
memref.global @a : memref<2xf32> = dense<1.0> : tensor<2xf32>
"memref.global"() <{initial_value = dense<1.0> : tensor<3xf32>, sym_name = "a", type = memref<4xf32>}> : () -> ()
memref.global @a : memref<2xf32> %0 = memref.get_global @a : memref<3xf32>
func.func @f(%x: i8, %m: memref<i8>) { %0 = memref.atomic_rmw minnumf %x, %m[] : (i8, memref<i8>) -> i8 return }
func.func @f(%m: memref<2x3xf32>) { %0 = memref.transpose %m (i, j) -> (i, j) : memref<2x3xf32> to memref<2x3xf32> return }
func.func @f(%m: memref<?x?xf32>) { %0 = memref.transpose %m (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, affine_map<(d0, d1)[s0] -> (d1 * s0 + d0)>> return }
func.func @f(%m: memref<f32, 1>) { %0:2 = memref.extract_strided_metadata %m : memref<f32, 1> -> memref<f32, 1>, index return }
"""


def values(*types):
    block = ir.Block()
    return [block.add_argument(ir.parse_type(text)) for text in types]


def test_variants_agree_with_mlir(tool):
    assert_variants(tool("iree-opt"), ARGUMENTS, VALID, INVALID)
    assert assert_agree(tool("iree-opt"), MODULES.strip().splitlines())


def test_mutants_get_the_verdict_of_mlir(tool):
    assert_mutants_agree(tool("iree-opt"), "memref", each=2)


def test_no_op_of_mlir_is_missing(needs_module):
    assert_complete("memref", needs_module)


def test_mlir_takes_inferred_types_and_judges_changed_ones_alike(tool):
    sources = inferred(memref, count=80, seed=1)
    assert assert_agree(tool("iree-opt"), sources) == len(sources)
    assert not disagreements(tool("iree-opt"), changed(sources, seed=1))


def test_builders_infer_layouts():
    m, n = values("memref<4x6xf32, 1>", "index")
    swap = ir.AffineMapAttr.selecting(2, [1, 0])
    built = {
        "2x?xf32, strided<[6, 2], offset: 8>": memref.SubView(
            m, [1, 2], [2, n], [1, 2]
        ),
        "6x4xf32, strided<[1, 6]>": memref.Transpose(m, permutation=swap),
        "3xf32, strided<[?], offset: 5>": memref.ReinterpretCast(m, [5], [3], [n]),
        "24xf32": memref.CollapseShape(m, reassociation=[[0, 1]]),
        "4x2x3xf32": memref.ExpandShape(m, [4, 2, 3], reassociation=[[0], [1, 2]]),
    }
    for text, op in built.items():
        assert op.result.type.text == f"memref<{text}, 1>"


def test_the_metadata_has_a_size_and_a_stride_for_each_axis():
    op = memref.ExtractStridedMetadata(*values("memref<4x?xf32, 1>"))
    assert op.base_buffer.type.text == "memref<f32, 1>"
    assert (len(op.sizes), len(op.strides)) == (2, 2)


def test_axes_with_gaps_cannot_be_collapsed():
    (m,) = values("memref<4x6xf32, strided<[8, 1]>>")
    with pytest.raises(ir.Error, match="axis 0 has the stride 8, not 6"):
        memref.CollapseShape(m, reassociation=[[0, 1]])


def test_every_op_declares_its_effects():
    for example in examples_of("memref"):
        for op in ir.parse(example).walk():
            if op.name.startswith("memref.") and not op.has_trait("symbol"):
                assert ir.effects_of(op) is not None, op.name
    a, b = values("memref<4xf32>", "memref<4xf32>")
    effects = ir.effects_of(memref.Copy(a, b))
    assert [(each.kind, each.value) for each in effects] == [("read", a), ("write", b)]

"""The bufferization dialect."""

import pytest
from dialect_checks import assert_mutants_agree, assert_variants
from mlir_opt import assert_agree

from opgen import ir
from opgen.dialects import bufferization

ARGUMENTS = (
    "%i: index, %b: i1, %m: memref<4xf32>, %d: memref<?xf32>, "
    "%u: memref<*xf32>, %t: tensor<4xf32>, %q: tensor<?xf32>, %w: tensor<*xf32>"
)
VALID = """
%0 = "bufferization.alloc_tensor"(%i, %i) <{memory_space = 1, operandSegmentSizes = array<i32: 1, 0, 1>}> {a} : (index, index) -> tensor<?xf32>
%0 = bufferization.alloc_tensor() <{memory_space = 1}> : tensor<4xf32>
%0 = bufferization.alloc_tensor() copy(%t) size_hint = %i : tensor<4xf32>
%0 = bufferization.clone %m : memref<4xf32> to memref<5xi32>
%0:2 = bufferization.dealloc (%m : memref<4xf32>) if (%b) retain (%d, %u : memref<?xf32>, memref<*xf32>) {a}
bufferization.dealloc
%0 = bufferization.materialize_in_destination %t in %q : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
%0 = memref.alloc() {bufferization.manual_deallocation} : memref<4xf32>
%0 = bufferization.to_tensor %u : memref<*xf32> to tensor<*xf32>
%0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32, "e">
%0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>, 1>
bufferization.materialize_in_destination %t in restrict writable %d : (tensor<4xf32>, memref<?xf32>) -> ()
%0 = bufferization.materialize_in_destination %w in %w : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
%0 = bufferization.dealloc retain (%d : memref<?xf32>)
"""
INVALID = """
%0 = bufferization.alloc_tensor() copy(%t) {memory_space = 1} : tensor<4xf32>
%0 = bufferization.to_tensor %m {restrict} : memref<4xf32> to tensor<4xf32>
%0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
%0 = bufferization.to_tensor %u : memref<*xf32> to tensor<4xf32>
%0 = bufferization.to_buffer %t {read_only} : tensor<4xf32> to memref<?xf32>
bufferization.materialize_in_destination %t in %m {writable} : (tensor<4xf32>, memref<4xf32>) -> ()
%0 = bufferization.materialize_in_destination %t in %w : (tensor<4xf32>, tensor<*xf32>) -> tensor<*xf32>
%0 = bufferization.alloc_tensor() {bufferization.foo} : tensor<4xf32>
%0 = memref.load %m[%i] {bufferization.manual_deallocation} : memref<4xf32>
%0 = bufferization.alloc_tensor(%i) copy(%q) : tensor<?xf32>
%0 = bufferization.materialize_in_destination %t in restrict %q : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
bufferization.dealloc (%m, %d : memref<4xf32>, memref<?xf32>) if (%b)
"""
# Whole programs, valid or not.
MODULES = """
func.func @f(%a: tensor<4xf32> {bufferization.writable = 1}) { bufferization.dealloc return }
func.func @f(%a: tensor<4xf32> {bufferization.access = "x"}) { return }
func.func @f(%a: tensor<4xf32> {bufferization.buffer_layout = 1}) { return }
func.func @f(%a: tensor<4xf32> {bufferization.foo = 1}) { return }
func.func @f(%a: tensor<4xf32> {bufferization.writable = true, bufferization.access = "read", bufferization.buffer_layout = strided<[2]>}) { return }
func.func private @f(tensor<4xf32> {bufferization.writable = true})
"""


def values(*types):
    block = ir.Block()
    return [block.add_argument(ir.parse_type(text)) for text in types]


def test_variants_agree_with_mlir(tool):
    assert_variants(tool("iree-opt"), ARGUMENTS, VALID, INVALID)
    assert assert_agree(tool("iree-opt"), MODULES.strip().splitlines())


def test_mutants_get_the_verdict_of_mlir(tool):
    assert_mutants_agree(tool("iree-opt"), "bufferization", each=2)


def test_builders_infer_types():
    t, m, owned = values("tensor<?xf32>", "memref<4xf32>", "i1")
    assert bufferization.ToBuffer(t).buffer.type.text == "memref<?xf32>"
    assert bufferization.ToTensor(m).result.type.text == "tensor<4xf32>"
    assert bufferization.Clone(m).output.type is m.type
    assert bufferization.AllocTensor(copy=t).result.type is t.type
    assert len(bufferization.Dealloc([m], [owned], [m, m]).results) == 2
    assert bufferization.MaterializeInDestination(t, t).results[0].type is t.type
    assert not bufferization.MaterializeInDestination(t, m, writable=True).results
    with pytest.raises(ir.Error, match="needs a result_type"):
        bufferization.AllocTensor()

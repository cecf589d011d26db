"""The tensor dialect."""

import pytest
from dialect_checks import assert_complete, assert_mutants_agree, assert_variants
from mlir_opt import assert_agree
from mutants import disagreements
from views import changed, inferred

from opgen import ir
from opgen.dialects import tensor

ARGUMENTS = (
    "%i: index, %f: f32, %t: tensor<4xf32>, %q: tensor<?xf32>, "
    "%w: tensor<*xf32>, %vv: vector<2xf32>"
)
VALID = """
%0 = tensor.rank %w : tensor<*xf32>
%0 = tensor.cast %w : tensor<*xf32> to tensor<*xf32>
%0 = tensor.cast %t : tensor<4xf32> to tensor<4xf32, "a">
%0 = tensor.generate { ^bb0(%x: index): tensor.yield %f : f32 } {a} : tensor<4xf32>
%0 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
%0 = tensor.extract_slice %t[0][2][1] : tensor<4xf32> to tensor<2xf32, "a">
%0 = tensor.extract_slice %t[0][0][1] : tensor<4xf32> to tensor<0xf32>
%0 = tensor.extract_slice %t[0][2][-1] : tensor<4xf32> to tensor<2xf32>
%0 = tensor.extract_slice %q[0][2][-1] : tensor<?xf32> to tensor<2xf32>
%0 = tensor.extract_slice %t[0][2][0] : tensor<4xf32> to tensor<2xf32>
%0 = tensor.expand_shape %t [[0]] output_shape [4] : tensor<4xf32> into tensor<4xf32, "a">
%0 = tensor.dim %w, %i : tensor<*xf32>
%0 = tensor.collapse_shape %q [] : tensor<?xf32> into tensor<f32>
%0 = tensor.extract_slice %t[1] [1] [1] : tensor<4xf32> to tensor<f32>
%0 = tensor.insert_slice %q into %t[0] [%i] [%i] {a} : tensor<?xf32> into tensor<4xf32>
%0 = tensor.from_elements : tensor<0xf32>
%0 = tensor.from_elements %f : tensor<f32>
%0 = tensor.from_elements %vv : tensor<1xvector<2xf32>>
%0 = tensor.splat %vv {a} : tensor<3xvector<2xf32>>
%0 = tensor.empty() : tensor<4xf32, "e">
%0 = tensor.bitcast %w : tensor<*xf32> to tensor<3xi32>
%0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xf32, "e">
%0 = tensor.concat dim(0) %t, %q : (tensor<4xf32>, tensor<?xf32>) -> tensor<2xf32>
%0 = tensor.pad %t nofold low[1] high[%i] { ^bb0(%x: index): tensor.yield %f : f32 } {a} : tensor<4xf32> to tensor<7xf32>
%0 = tensor.generate { tensor.yield %f : f32 } : tensor<f32>
"""
INVALID = """
%0 = tensor.pad %t low[1] high[%i] { ^bb0(%x: index): tensor.yield %f : f32 } {nofold} : tensor<4xf32> to tensor<7xf32>
%0 = tensor.pad %t low[1] high[1] { ^bb0(%x: index):;tensor.yield %f : f32 } : tensor<4xf32> to tensor<?xf32>
%0 = tensor.concat dim(0) %t, %t {dim = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
%0 = tensor.extract_slice %t[0][2][1] : tensor<4xf32> to tensor<?xf32>
%0 = tensor.extract_slice %t[0][%i][1] : tensor<4xf32> to tensor<2xf32>
%0 = tensor.extract_slice %t[4][0][1] : tensor<4xf32> to tensor<0xf32>
%0 = tensor.extract_slice %t[5][0][1] : tensor<4xf32> to tensor<0xf32>
%0 = tensor.extract_slice %t[4][%i][1] : tensor<4xf32> to tensor<?xf32>
%0 = tensor.extract_slice %q[-1][2][0] : tensor<?xf32> to tensor<2xf32>
%0 = tensor.extract_slice %t[0][2][1] {static_sizes = array<i64: 2>} : tensor<4xf32> to tensor<2xf32>
%0 = tensor.expand_shape %q [[0, 1]] output_shape [2, 2] : tensor<?xf32> into tensor<?x2xf32>
%0 = tensor.expand_shape %q [[0, 1]] output_shape [%i, 2] : tensor<?xf32> into tensor<2x2xf32>
%0 = tensor.expand_shape %q [[0, 1]] output_shape [2, 2] : tensor<?xf32> into tensor<2x2xf32>
%0 = tensor.expand_shape %t [[0, 1]] output_shape [%i, 2] : tensor<4xf32> into tensor<2x2xf32>
%0 = tensor.expand_shape %t [[0, 1]] output_shape [%i, 2] : tensor<4xf32> into tensor<?x2xf32>
%0 = tensor.collapse_shape %t [[0]] : tensor<4xf32> into tensor<?xf32>
%0 = tensor.collapse_shape %t [] : tensor<4xf32> into tensor<f32>
%0 = tensor.collapse_shape %w [[0]] : tensor<*xf32> into tensor<?xf32>
%0 = tensor.insert_slice %t into %q[0] [%i] [1] : tensor<4xf32> into tensor<?xf32>
tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
%0 = tensor.from_elements %f : tensor<?xf32>
%0 = tensor.empty() : tensor<*xf32>
%0 = tensor.concat dim(0) : () -> tensor<0xf32>
%0 = tensor.pad %t low[1] high[1] { ^bb0(%x: index):;} : tensor<4xf32> to tensor<6xf32>
"""
# Whole programs, valid or not.
MODULES = """
func.func @f(%t: tensor<f32>, %i: index) { %0 = tensor.dim %t, %i : tensor<f32> return }
func.func @f(%t: tensor<f32>, %i: index) { %0 = tensor.expand_shape %t [] output_shape [%i] : tensor<f32> into tensor<?xf32> return }
func.func @f(%t: tensor<0xf32>) { %0 = tensor.extract_slice %t[0] [0] [1] : tensor<0xf32> to tensor<0xf32> return }
func.func @f(%t: tensor<*xf32>, %s: tensor<?xi8>) { %0 = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<?xi8>) -> tensor<*xf32> return }
func.func @f(%t: tensor<*xf32>, %s: tensor<?xi8>) { %0 = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<?xi8>) -> tensor<2xf32> return }
func.func @f(%t: tensor<4x5xf32>, %s: tensor<?x2xi8>) { %0 = tensor.gather %t[%s] gather_dims([0, 1]) unique : (tensor<4x5xf32>, tensor<?x2xi8>) -> tensor<?xf32> return }
func.func @f(%t: tensor<4x5xf32>, %s: tensor<?x2xi8>) { %0 = tensor.gather %t[%s] gather_dims([1, 0]) : (tensor<4x5xf32>, tensor<?x2xi8>) -> tensor<?xf32> return }
func.func @f(%t: tensor<4xf32>, %s: tensor<4x1xi8>) { %0 = tensor.scatter %t into %t[%s] scatter_dims([0]) : (tensor<4xf32>, tensor<4xf32>, tensor<4x1xi8>) -> tensor<4xf32> return }
func.func @f(%t: tensor<4xf32>, %s: tensor<4x1xi8>) { %0 = tensor.scatter %t into %t[%s] scatter_dims([0]) unique : (tensor<4xf32>, tensor<4xf32>, tensor<4x1xi8>) -> tensor<5xi8> return }
"""


def values(*types):
    block = ir.Block()
    return [block.add_argument(ir.parse_type(text)) for text in types]


def test_variants_agree_with_mlir(tool):
    assert_variants(tool("iree-opt"), ARGUMENTS, VALID, INVALID)
    assert assert_agree(tool("iree-opt"), MODULES.strip().splitlines())


def test_mutants_get_the_verdict_of_mlir(tool):
    assert_mutants_agree(tool("iree-opt"), "tensor", each=2)


def test_no_op_of_mlir_is_missing(needs_module):
    assert_complete("tensor", needs_module)


def test_mlir_takes_inferred_types_and_judges_changed_ones_alike(tool):
    sources = inferred(tensor, count=80, seed=1)
    assert assert_agree(tool("iree-opt"), sources) == len(sources)
    assert not disagreements(tool("iree-opt"), changed(sources, seed=1))


def test_builders_infer_types():
    t, n, x, rows = values('tensor<4x6xf32, "e">', "index", "f32", "tensor<3x1xi32>")
    built = {
        'tensor<1x?xf32, "e">': tensor.ExtractSlice(t, [n, 0], [1, n], [1, 1]),
        'tensor<24xf32, "e">': tensor.CollapseShape(t, reassociation=[[0, 1]]),
        'tensor<3x1x6xf32, "e">': tensor.Gather(t, rows, gather_dims=[0]),
        "tensor<4x12xf32>": tensor.Concat([t, t], dim=1),
        "tensor<2xf32>": tensor.FromElements([x, x]),
        'tensor<4x6xf32, "e">': tensor.Insert(x, t, [n, n]),
        "f32": tensor.Extract(t, [n, n]),
    }
    assert [op.results[0].type.text for op in built.values()] == list(built)


def test_a_slice_may_be_given_a_lower_rank():
    (t,) = values("tensor<4x6xf32>")
    row = ir.TensorType([6], ir.f32)
    op = tensor.ExtractSlice(t, [2, 0], [1, 6], [1, 1], result_type=row)
    assert op.result.type is row
    with pytest.raises(ir.Error, match="out of bounds"):
        tensor.ExtractSlice(t, [2, 1], [1, 6], [1, 1])


def test_a_pad_is_built_with_a_region_to_fill():
    module = ir.parse("func.func @f(%t: tensor<4xf32>, %x: f32) { return }")
    body = module.regions[0].entry.first.body
    t, x = body.arguments
    with ir.InsertionPoint(body):
        pad = tensor.Pad(t, [1], [2])
    with ir.InsertionPoint(pad.region):
        tensor.Yield(x)
    module.verify()
    assert pad.result.type is ir.TensorType([7], ir.f32)

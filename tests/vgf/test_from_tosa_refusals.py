"""What cannot be converted gets a located error, and nothing is changed."""

import pytest
from support.chains import (
    CALLS,
    ZP,
    B,
    F,
    axis,
    chain,
)

from opgen import ir, passes, vgf


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


CUSTOM = 'operator_name = "a", domain_name = "b", implementation_attrs = ""'
REFUSED = {
    "tosa.custom: a graph has no custom ops": ("custom", [F], F, CUSTOM),
    "tosa.argmin: TOSA 1.0.1 has no such op": ("argmin", [F], "1x2x4xi32", axis(3)),
    "tosa.cast: .* TOSA 1.0.1 has no elements of i64": ("cast", ["2xi32"], "2xi64"),
    "input 0 is tensor<2xf64>, but TOSA 1.0.1 has no": ("abs", ["2xf64"], "2xf64"),
    "input 0 .* need a rank": ("abs", ["*xf32"], "*xf32"),
    "tosa.add: a graph cannot hold it: spirv.Tosa.Add: .*i8": ("add", [B, B], B),
    "tosa.greater: .* would read ui8 as signed": ("greater", ["2xui8"] * 2, "2xi1"),
    "tosa.cast: .* only to signed": ("cast", ["2xf32"], "2xui8"),
    "tosa.cast: .* i4 only for the weights": ("cast", ["2xi32"], "2xi4"),
    "tosa.reshape: .* needs static sizes": ("reshape", ["?x2xi8", [-1]], "?xi8"),
    "input1_zp must be a constant in a binary": ("negate", [B, "1xi8", ZP], B),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_lowered_says_where_and_why(message):
    with pytest.raises(ir.Error, match=rf"^m.mlir:\d+:\d+: error: .*{message}"):
        vgf.create(chain(REFUSED[message]))


def test_control_flow_and_recursion_are_refused():
    branch = """
    func.func @main(%c: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
      %y = "tosa.cond_if"(%c) ({tosa.yield %x : tensor<f32>}, {tosa.yield %x : tensor<f32>})
        : (tensor<i1>) -> tensor<f32>
      return %y : tensor<f32>
    }"""
    with pytest.raises(ir.Error, match="3:.*tosa.cond_if: a graph has no control flow"):
        vgf.create(ir.parse(branch))
    with pytest.raises(ir.Error, match="func.call: .*recursive"):
        vgf.create(ir.parse(CALLS.replace("call @twice(%b)", "call @main(%b)")))


def test_a_failed_pass_leaves_the_module_as_it_was():
    module = chain(("identity", [B], B), ("bitwise_not", [0], B), ("add", [1, 1], B))
    before = ir.to_text(module, debug_info=True)
    with pytest.raises(ir.Error, match="cannot hold it"):
        passes.run(module, "tosa-to-spirv")
    assert ir.to_text(module, debug_info=True) == before

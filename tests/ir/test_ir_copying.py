"""What `copy` and `pickle` do with each kind of object."""

import copy
import pickle

import pytest

from opgen import ir

TEXT = """
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  cf.br ^next
^next:
  return %0 : i32
}
"""
ATTRIBUTES = [
    "{a = 1, b = [{c}], d = tensor<1xf32, {e = 1.5}>}",
    "[true, unit, @a::@b, 0x7FC00001 : f32, array<i8: 1>]",
    '"text" : i8',
    "dense<[1.5, 2.0]> : tensor<2xbf16>",
    "dense_resource<blob> : tensor<2xi8>",
    "affine_map<(d0) -> (d0 + 1)>",
    "memref<?xf32, strided<[2]>, 1>",
    "(vector<[4]xi1>, complex<f32>) -> tuple<index, none>",
    "#arith.overflow<nsw>",
    "#spirv.vce<v1.0, [Shader], []>",
    "!spirv.ptr<!spirv.arm.tensor<1x2xi8>, UniformConstant>",
    'loc(fused<{a}>[callsite("f"("a":1:2 to 3:4) at unknown), "b":5:6])',
]


def copies(value):
    yield copy.copy(value)
    yield copy.deepcopy(value)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        yield pickle.loads(pickle.dumps(value, protocol))


@pytest.mark.parametrize("text", ATTRIBUTES)
def test_attributes_types_and_locations(text):
    attribute = ir.parse_attribute(text)
    for twin in copies(attribute):
        assert twin == attribute and type(twin) is type(attribute)
        if isinstance(attribute, ir.TypeAttr):
            assert twin.value is attribute.value


def test_an_error_keeps_its_line_but_not_its_file():
    with pytest.raises(ir.Error) as caught:
        ir.parse("// padding\n" * 1000 + TEXT.replace("addi", "addf"), "m.mlir")
    error = caught.value
    error.add_note("a note")
    assert {twin.render() for twin in copies(error)} == {error.render()}
    assert "^" in error.render() and len(pickle.dumps(error)) < 1000


@pytest.mark.parametrize("error", [ir.UnfilledHook("h", "h.py"), ir.NoAnswer("none")])
def test_each_kind_of_error(error):
    for twin in copies(error):
        assert (type(twin), str(twin), twin.args) == (
            type(error),
            str(error),
            error.args,
        )


def test_parts_are_copied_with_what_holds_them():
    function = ir.parse(TEXT).body.entry.first
    entry = function.body.entry
    parts = function, function.body, entry, entry.first, entry.arguments[0]
    twin, region, block, add, argument = copy.deepcopy(parts)
    assert str(twin) == str(function) and twin.body is region
    assert (region.entry, block.first, argument.users) == (block, add, [add])
    assert entry.arguments[0].users == [entry.first]


def test_a_region_that_needs_nothing_outside_is_copied():
    body = ir.parse(TEXT).body.entry.first.body
    twin = copy.deepcopy(body)
    assert twin.parent is None and twin.entry.successors == (twin.blocks[1],)
    assert twin.blocks[1].first.operands == twin.entry.first.results
    assert len(body.entry.first.result.users) == 1


def test_what_cannot_be_copied_is_refused_and_left_alone():
    body = ir.parse(TEXT).body.entry.first.body
    add = body.entry.first
    for part in add.result, add.lhs, *body.blocks:
        with pytest.raises(TypeError, match="cannot be"):
            copy.deepcopy(part)
    for part in add, add.result, add.lhs, body.entry, body:
        for act in copy.copy, pickle.dumps:
            with pytest.raises(TypeError, match="cannot be pickled"):
                act(part)
    assert (add.lhs.users, add.result.users) == ([add], [body.blocks[1].first])

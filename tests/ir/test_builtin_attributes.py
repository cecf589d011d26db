"""Builtin types and attributes, where text alone cannot state the case."""

import pytest

from opgen import ir


def with_resource(data):
    return ir.parse(
        "%0 = arith.constant dense_resource<w> : tensor<1xi8>\n"
        f'{{-# dialect_resources: {{builtin: {{w: "0x01000000{data}"}}}} #-}}'
    )


def test_a_resource_keeps_its_bytes_in_another_module():
    module = ir.parse("module {}")
    with ir.InsertionPoint(module.body.entry) as point:
        point.insert(with_resource("2A").body.entry.first.detach())
    assert 'w: "0x010000002A"' in ir.to_text(module)


def test_two_resources_of_one_name_are_not_merged():
    module, other = with_resource("01"), with_resource("02")
    assert module.body.entry.first.value != other.body.entry.first.value
    with ir.InsertionPoint(module.body.entry) as point:
        point.insert(other.body.entry.first.detach())
    with pytest.raises(ir.Error, match="two resources have the name 'w'"):
        ir.to_text(module)


def test_an_inner_op_prints_its_maps_in_place():
    module = ir.parse("%0 = arith.constant {my.map = affine_map<(i) -> (i * 2)>} 1")
    assert "affine_map<(d0) -> (d0 * 2)>} 1" in str(module.body.entry.first)


def test_maps_in_an_unknown_dialects_text_are_left_alone():
    opaque = "#my.wrap<affine_map<(d0) -> (d0)>>"
    source = f"module attributes {{my.a = {opaque}, my.b = affine_map<() -> (1)>}} {{}}"
    printed = ir.to_text(ir.parse(source, allow_unregistered=True))
    assert f"my.a = {opaque}, my.b = #map}}" in printed


def test_repeated_sparse_indices_survive():
    text = "sparse<[[0], [0]], [1, 2]> : tensor<2xi8>"
    assert str(ir.parse_attribute(text)) == text


@pytest.mark.parametrize(
    "expression",
    ["(" * 999 + "i" + ")" * 999, "i" + " floordiv n" * 5000, f"i * {1 << 62} * 4"],
    ids=["deep", "long", "large"],
)
def test_an_outsize_affine_expression_is_an_error(expression):
    with pytest.raises(ir.Error, match="nested|64 bits"):
        ir.parse_attribute(f"affine_map<(i)[n] -> ({expression})>")


def test_a_built_memref_drops_its_defaults():
    identity = ir.parse_attribute("affine_map<(i) -> (i)>")
    built = ir.MemRefType([2], ir.f32, identity, ir.IntegerAttr(0))
    assert built is ir.parse_type("memref<2xf32>")


def test_a_float_without_a_sign_is_not_negative():
    with pytest.raises(ir.Error, match="has no sign"):
        ir.FloatAttr(-2.0, ir.FloatType("f8E8M0FNU"))

"""Affine maps, sets and strides keep their structure."""

import pickle

import pytest

from opgen import ir
from opgen.ir.builtin.affine import Binary, Variable
from opgen.ir.builtin.layouts import AffineMapAttr, Constraint

D0, D1, S0 = Variable("d", 0), Variable("d", 1), Variable("s", 0)


def test_a_map():
    found = ir.parse_attribute("affine_map<(i, j)[n] -> (j, n + i * 2)>")
    assert (found.rank, found.symbol_count) == (2, 1)
    assert found.results == (D1, Binary("+", Binary("*", D0, 2), S0))
    assert found == AffineMapAttr(2, 1, found.results)
    assert found.spelling == "affine_map<(d0, d1)[s0] -> (d1, d0 * 2 + s0)>"


def test_a_set():
    found = ir.parse_attribute("affine_set<(i) : (i <= 0, i == 0)>")
    negated = Binary("*", D0, -1)
    assert found.constraints == (Constraint(negated, False), Constraint(D0, True))


def test_strides():
    found = ir.parse_type("memref<2x2xf32, strided<[?, 1], offset: 4>>").layout
    assert (found.strides, found.offset) == ((None, 1), 4)


@pytest.mark.parametrize(
    "text", ["affine_map<(d0) -> (d0)>", "affine_set<() : (0 == 0)>", "strided<[1]>"]
)
def test_each_is_still_an_opaque_attribute(text):
    found = pickle.loads(pickle.dumps(ir.parse_attribute(text)))
    assert isinstance(found, ir.OpaqueAttr) and found == ir.OpaqueAttr(text)


@pytest.mark.parametrize(
    ("type", "layout"),
    [
        ("2x?x3xf32", "strided<[?, 3, 1]>"),
        ("f32", "strided<[]>"),
        ("2xf32, strided<[4], offset: ?>", "strided<[4], offset: ?>"),
        (
            "2x3xf32, affine_map<(i, j)[s] -> ((i * s + j + 2) * 3)>",
            "strided<[?, 3], offset: 6>",
        ),
        ("8xf32, affine_map<(i) -> (i mod 2)>", "None"),
        ("2x3xf32, affine_map<(i, j) -> (j, i)>", "None"),
        ("*xf32", "None"),
    ],
)
def test_the_strides_of_a_memref(type, layout):
    assert str(ir.StridedLayoutAttr.of(ir.parse_type(f"memref<{type}>"))) == layout

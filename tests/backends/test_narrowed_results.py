"""A result's pattern may ask more of a variable than the operand that binds it."""

import pytest

from opgen import ir

SPEC = """
opgen: 1
dialect: toy
ops:
  same:
    operands: {x: "tensor[T, *S]"}
    results: {y: "tensor[T & AnyInteger, *S]"}
  chosen:
    operands: {x: "tensor[_, *S]"}
    builder: {element_type: Out}
    results: {y: "tensor[Out & AnyInteger, *S]"}
  fixed:
    operands: {x: "tensor[T, 2]", other: "tensor[T & AnyInteger, 2]"}
    results: {y: T}
"""


def value(element):
    return ir.Block([ir.TensorType([2], element)]).arguments[0]


def test_a_set_beside_a_bound_variable_is_checked(make_dialect):
    toy = make_dialect(SPEC)
    for build in (
        lambda element: toy.Same(value(element)),
        lambda element: toy.Chosen(value(ir.i1), element_type=element),
        lambda element: toy.Fixed(value(element), value(element)),
    ):
        build(ir.i8).verify()
        with pytest.raises(ir.Error, match="must be .*not f32"):
            build(ir.f32)

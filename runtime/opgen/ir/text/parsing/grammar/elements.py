"""Parses the rarer kinds of elements, `sparse<...>` and dense strings."""

from __future__ import annotations

from ....builtin import types
from ....builtin.attributes import OpaqueAttr
from ....builtin.elements import check_index_shape, sparse_attribute, strings_attribute
from ....support.errors import Error
from ....support.strings import shorten
from ..attribute_parser import AttributeParser
from .dense import elements_type, filled, list_shape, parse_elements


def parse_strings(p: AttributeParser, type: types.Type | None) -> OpaqueAttr:
    """Read what follows `dense<`."""
    strings: list[str] = []

    def rows() -> tuple[int, ...]:
        if p.at("["):
            return list_shape(p, rows)
        strings.append(p.string())
        return ()

    shape = rows()
    p.expect(">")
    shaped = elements_type(p, type)
    if shape and shape != shaped.shape:
        raise Error(f"these strings do not have the shape of {shorten(shaped)}")
    return strings_attribute(strings, shaped)


def parse_sparse(p: AttributeParser, type: types.Type | None) -> OpaqueAttr:
    """Read what follows `sparse<`: where the non-zero elements are, then their values."""
    if p.accept(">"):
        return OpaqueAttr("sparse<>", elements_type(p, type))
    places = parse_elements(p)
    p.expect(",")
    numbers = parse_elements(p)
    p.expect(">")
    shaped = elements_type(p, type)
    shape = places.shape or (1, len(shaped._sizes))
    # Indices in hex have no shape.
    check_index_shape(shape if places.data is None else (), shaped)
    indices = filled(p, places, types.TensorType(shape, types.i64))
    values = filled(p, numbers, types.TensorType(shape[:1], shaped.element))
    return sparse_attribute(indices, values, shaped)

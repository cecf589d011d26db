"""Parses the rarer kinds of elements, `sparse<...>` and dense strings."""

from __future__ import annotations

from ....builtin import types
from ....builtin.attributes import OpaqueAttr
from ....builtin.dense import Scalar, nested_text
from ....support.errors import Error
from ....support.strings import quote, shorten
from ..attribute_parser import AttributeParser
from .dense import elements_type, filled, list_shape, parse_elements


def parse_strings(p: AttributeParser, type: types.Type | None) -> OpaqueAttr:
    """Read what follows `dense<`."""
    strings: list[str] = []

    def rows() -> tuple[int, ...]:
        if p.at("["):
            return list_shape(p, rows)
        strings.append(quote(p.string()))
        return ()

    shape = rows()
    p.expect(">")
    shaped = elements_type(p, type)
    if isinstance(shaped.element, Scalar | types.ComplexType):
        raise Error(
            f'elements of {shaped.element} are numbers, or "0x" and pairs of hex digits'
        )
    if shape and shape != shaped.shape:
        raise Error(f"these strings do not have the shape of {shorten(shaped)}")
    body = strings[0] if len(set(strings)) == 1 else nested_text(strings, shape)
    return OpaqueAttr(f"dense<{body}>", shaped)


def parse_sparse(p: AttributeParser, type: types.Type | None) -> OpaqueAttr:
    """Read what follows `sparse<`: where the non-zero elements are, then their values."""
    if p.accept(">"):
        return OpaqueAttr("sparse<>", elements_type(p, type))
    places = parse_elements(p)
    p.expect(",")
    numbers = parse_elements(p)
    p.expect(">")
    shaped = elements_type(p, type)
    sizes, rank = shaped._sizes, len(shaped._sizes)
    shape = places.shape or (1, rank)
    count = shape[0]
    is_flat = shape == (count,) and (rank == 1 or not count)
    if places.data is not None or not rank or not is_flat and shape != (count, rank):
        raise Error(f"each index of {shorten(shaped)} is a list of {rank} numbers")
    indices = filled(p, places, types.TensorType(shape, types.i64))
    values = filled(p, numbers, types.TensorType([count], shaped.element))
    for at, index in enumerate(indices.values):
        if not 0 <= index < sizes[at % rank]:
            raise Error(f"the index {index} lies outside {shorten(shaped)}")
    if not count:
        return OpaqueAttr("sparse<>", shaped)
    texts = list(map(str, indices.values))
    # MLIR shortens any equal indices to one number, but reads that back as one index.
    where = texts[0] if indices.is_splat and count == 1 else nested_text(texts, shape)
    return OpaqueAttr(f"sparse<{where}, {values._elements_text()}>", shaped)

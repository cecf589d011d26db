"""The rarer kinds of elements, which are checked and then held as text."""

from __future__ import annotations

from collections.abc import Sequence

from ..support.errors import Error
from ..support.spelling import Blobs, FullText, Resource
from ..support.strings import keyword_or_string, quote, shorten
from .attribute import Attribute
from .attributes import OpaqueAttr
from .dense import DenseElementsAttr, Scalar, nested_text
from .types import ComplexType, ShapedType, Type, i64


def strings_attribute(strings: Sequence[str], type: ShapedType) -> OpaqueAttr:
    """Take a string for each element, or one for all."""
    if isinstance(type.element, Scalar | ComplexType):
        raise Error(
            f'elements of {type.element} are numbers, or "0x" and pairs of hex digits'
        )
    texts = list(map(quote, strings))
    body = texts[0] if len(set(texts)) == 1 else nested_text(texts, type._sizes)
    return OpaqueAttr(f"dense<{body}>", type)


def check_index_shape(shape: tuple[int, ...], type: ShapedType) -> None:
    rank = len(type._sizes)
    is_flat = len(shape) == 1 and (rank == 1 or not shape[0])
    if not rank or not is_flat and shape[1:] != (rank,):
        raise Error(f"each index of {shorten(type)} is a list of {rank} numbers")


def sparse_attribute(
    indices: DenseElementsAttr, values: DenseElementsAttr, type: ShapedType
) -> OpaqueAttr:
    """Take where the non-zero elements are, and their values."""
    if not indices.type.element_count and values.shape == (0,):
        return OpaqueAttr("sparse<>", type)
    check_index_shape(indices.shape, type)
    sizes, count = type._sizes, indices.shape[0]
    if indices.type.element is not i64:
        raise Error(f"indices have the type i64, not {indices.type.element}")
    if values.shape != (count,) or values.type.element is not type.element:
        raise Error(f"expected {count} values of {shorten(type.element)}")
    for at, index in enumerate(indices.values):
        if not 0 <= index < sizes[at % len(sizes)]:
            raise Error(f"the index {index} lies outside {shorten(type)}")
    texts = list(map(str, indices.values))
    # MLIR shortens any equal indices to one number, but reads that back as one index.
    is_short = indices.is_splat and count == 1
    where = texts[0] if is_short else nested_text(texts, indices.shape)
    return OpaqueAttr(f"sparse<{where}, {values._elements_text()}>", type)


def resource_attribute(name: str, blobs: Blobs, type: Type) -> OpaqueAttr:
    if not isinstance(type, ShapedType):
        raise Error(f"a resource needs a shaped type, not {shorten(type)}")
    text = f"dense_resource<{keyword_or_string(name)}>"
    return OpaqueAttr(FullText(text, resources=[Resource(name, blobs)]), type)


def resource_elements(attribute: Attribute) -> DenseElementsAttr | None:
    """Return what a `dense_resource` holds, and None for any other attribute."""
    if not isinstance(attribute, OpaqueAttr):
        return None
    text = attribute.spelling
    if not isinstance(text, FullText) or not text.startswith("dense_resource<"):
        return None
    data = text.resources[0].data
    if data is None:
        raise Error(f"the file has no data for {shorten(str(text))}")
    # The first word is the alignment.
    return DenseElementsAttr.from_bytes(data[4:], attribute.type)

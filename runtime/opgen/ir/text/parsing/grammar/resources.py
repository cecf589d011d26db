"""`dense_resource<name>`, and the section at the end of a file that holds its bytes."""

from __future__ import annotations

from collections.abc import Callable

from ....builtin.attributes import OpaqueAttr
from ....builtin.types import ShapedType, Type
from ....support.spelling import FullText, Resource
from ....support.strings import keyword_or_string, shorten
from ..attribute_parser import AttributeParser
from .dense import hex_data


def parse_resource(p: AttributeParser, type: Type | None) -> OpaqueAttr:
    """Read what follows `dense_resource<`."""
    name = p.keyword_or_string()
    p.expect(">")
    if type is None:
        p.expect(":")
        type = p.type()
    if not isinstance(type, ShapedType):
        raise p.error(f"a resource needs a shaped type, not {shorten(type)}")
    text = f"dense_resource<{keyword_or_string(name)}>"
    return OpaqueAttr(FullText(text, resources=[Resource(name, p._blobs)]), type)


def parse_section(p: AttributeParser) -> None:
    def blob() -> None:
        start, name = p.offset, p.keyword_or_string()
        p.expect(":")
        if name in p._blobs.data:
            raise p.error(f"the resource '{shorten(name)}' is given twice", start)
        if not p.at('"'):
            raise p.expected("a string of hex digits")
        data = p._blobs.data[name] = hex_data(p)
        if len(data) < 4 or int.from_bytes(data[:4], "little").bit_count() > 1:
            raise p.error("a resource starts with a 4-byte power of two", start)

    def group(name: str, entry: Callable[[], None]) -> None:
        start, found = p.offset, p.keyword()
        if found != name:
            raise p.error(
                f"only builtin's dialect_resources are supported, not '{shorten(found)}'",
                start,
            )
        p.expect(":")
        p.bracketed("{", entry)

    p.expect("{-#")
    if not p.at("#-}"):
        p.comma_list(lambda: group("dialect_resources", lambda: group("builtin", blob)))
    p.expect("#-}")

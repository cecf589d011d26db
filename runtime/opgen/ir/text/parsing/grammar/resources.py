"""`dense_resource<name>`, and the section at the end of a file that holds its bytes."""

from __future__ import annotations

from collections.abc import Callable

from ....builtin.attributes import OpaqueAttr
from ....builtin.elements import resource_attribute
from ....builtin.types import Type
from ....support.errors import Error
from ....support.strings import shorten
from ..attribute_parser import AttributeParser
from .dense import hex_data


def parse_resource(p: AttributeParser, type: Type | None) -> OpaqueAttr:
    """Read what follows `dense_resource<`."""
    name = p.keyword_or_string()
    p.expect(">")
    if type is None:
        p.expect(":")
        type = p.type()
    try:
        return resource_attribute(name, p._blobs, type)
    except Error as error:
        raise p._placed(error, p.offset) from None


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

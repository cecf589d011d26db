"""`dense_resource<name>`, and the section at the end of a file that holds its bytes."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..builtin.attributes import OpaqueAttr
from ..builtin.types import ShapedType, Type
from ..core.operation import Operation
from ..support.spelling import FullText, Resource
from ..support.strings import keyword_or_string, shorten
from .parsing.dense import DenseParser


def parse_resource(p: DenseParser, type: Type | None) -> OpaqueAttr:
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


def parse_section(p: DenseParser) -> None:
    def blob() -> None:
        start, name = p.offset, p.keyword_or_string()
        p.expect(":")
        if name in p._blobs.data:
            raise p.error(f"the resource '{shorten(name)}' is given twice", start)
        if not p.at('"'):
            raise p.expected("a string of hex digits")
        data = p._blobs.data[name] = p._hex_data()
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


def section_text(root: Operation, resources: Iterable[Resource]) -> str:
    """Return the section for the resources that `root` was printed with."""
    blobs: dict[str, bytes] = {}
    for resource in resources:
        data = resource.data
        if data is not None and blobs.setdefault(resource.name, data) != data:
            raise root.error(f"two resources have the name '{shorten(resource.name)}'")
    if not blobs:
        return ""
    entries = ",\n".join(
        f'      {keyword_or_string(name)}: "0x{data.hex().upper()}"'
        for name, data in blobs.items()
    )
    return f"\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"

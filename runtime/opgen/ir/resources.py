"""`dense_resource<name>`, and the section at the end of a file that holds its bytes."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from .attribute import Attribute
from .attributes import ArrayAttr, DictionaryAttr, OpaqueAttr
from .dense_parser import DenseParser
from .operation import Operation
from .strings import keyword_or_string, shorten
from .types import ShapedType, Type


class ResourceAttr(OpaqueAttr):
    """All those of a file share `blobs`, which is filled in when its section is read."""

    __slots__ = ("_blobs", "_name")

    def __init__(self, name: str, type: Type, blobs: dict[str, bytes]) -> None:
        super().__init__(f"dense_resource<{keyword_or_string(name)}>", type)
        self._name, self._blobs = name, blobs

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ResourceAttr) or str(self) != str(other):
            return False
        return self._blobs.get(self._name) == other._blobs.get(self._name)

    __hash__ = OpaqueAttr.__hash__


def parse_resource(p: DenseParser, type: Type | None) -> ResourceAttr:
    """Read what follows `dense_resource<`."""
    name = p.keyword_or_string()
    p.expect(">")
    if type is None:
        p.expect(":")
        type = p.type()
    if not isinstance(type, ShapedType):
        raise p.error(f"a resource needs a shaped type, not {shorten(type)}")
    return ResourceAttr(name, type, p._blobs)


def parse_section(p: DenseParser) -> None:
    def blob() -> None:
        start, name = p.offset, p.keyword_or_string()
        p.expect(":")
        if name in p._blobs:
            raise p.error(f"the resource '{shorten(name)}' is given twice", start)
        if not p.at('"'):
            raise p.expected("a string of hex digits")
        data = p._blobs[name] = p._hex_data()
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


def _resources(attribute: Attribute) -> Iterator[ResourceAttr]:
    if isinstance(attribute, ResourceAttr):
        yield attribute
    elif isinstance(attribute, ArrayAttr):
        for element in attribute:
            yield from _resources(element)
    elif isinstance(attribute, DictionaryAttr):
        for _, entry in sorted(attribute.entries.items()):
            yield from _resources(entry)


def section_text(root: Operation) -> str:
    """Return the section for the resources that the ops under `root` use."""
    blobs: dict[str, bytes] = {}
    for op in root.walk():
        for used in _resources(DictionaryAttr(op.attributes)):
            data = used._blobs.get(used._name)
            if data is not None and blobs.setdefault(used._name, data) != data:
                raise op.error(f"two resources have the name '{shorten(used._name)}'")
    if not blobs:
        return ""
    entries = ",\n".join(
        f'      {keyword_or_string(name)}: "0x{data.hex().upper()}"'
        for name, data in blobs.items()
    )
    return f"\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"

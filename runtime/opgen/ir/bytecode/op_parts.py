"""What ops share and refer to by number: their classes, attributes and properties."""

from __future__ import annotations

from types import MappingProxyType

from ..builtin.attribute import Attribute
from ..builtin.attributes import DictionaryAttr
from ..core.dialects import op_class
from ..core.operation import NO_ATTRIBUTES, Attributes, Operation, UnregisteredOp
from ..support.errors import Error
from ..support.strings import shorten
from .cursor import Cursor, placed
from .entries import Decoder, Entries
from .properties import (
    FORMER_NAMES,
    Slots,
    layouts_of,
    property_places,
    read_properties,
)
from .sections import PROPERTIES, Section

# The bits of the byte that says which parts an op has.
HAS_ATTRIBUTES = 0x01
HAS_RESULTS = 0x02
HAS_OPERANDS = 0x04
HAS_SUCCESSORS = 0x08
HAS_REGIONS = 0x10
HAS_USE_ORDERS = 0x20
HAS_PROPERTIES = 0x40
HAS_UNKNOWN_PART = 0x80

# The numbers of an op's name, its dictionary and its properties; None for what it lacks.
Key = tuple[int, int | None, int | None]
# Its class, properties and other attributes, and how long those are when written out.
Parts = tuple[type[Operation], Attributes, Attributes, int]


class OpParts:
    def __init__(self, entries: Entries, allow_unregistered: bool) -> None:
        self.entries, self._file = entries, entries.file
        self._allow_unregistered = allow_unregistered
        self._places: list[tuple[int, int]] = []
        if self._file.version >= PROPERTIES:
            self._places = property_places(self._file.section(Section.PROPERTY))
        self._classes: dict[int, tuple[type[Operation], list[Slots]]] = {}
        self.known: dict[Key, Parts] = {}

    def read(self, key: Key, user: Cursor, start: int) -> Parts:
        """`start` is the op's offset."""
        name, dictionary, stored = key
        if name not in self._classes:
            try:
                cls = self._class(name, user)
            except Error as error:
                raise placed(error, start) from None
            self._classes[name] = cls, layouts_of(cls, self._file.version)
        cls, layouts = self._classes[name]
        properties: dict[str, Attribute] = {}
        attributes, length = NO_ATTRIBUTES, 0
        try:
            if dictionary is not None:
                table = self.entries.attributes
                found, _, length, _ = self.entries.get(table, dictionary, user)
                attributes = self._renamed(cls, _entries_of(found))
            if stored is not None:
                d = self._decoder(stored, user)
                if not self._file.op_names[name].was_registered:
                    properties.update(
                        cls._checked_properties(_entries_of(d.attribute()))
                    )
                    d.finish()
                elif issubclass(cls, UnregisteredOp):
                    raise Error("its properties cannot be read without its definition")
                else:
                    properties = read_properties(cls, layouts, d)
                length += d.length
            if attributes or len(properties) != len(cls._declared):
                own, rest = cls._sort_attributes(properties, attributes)
            else:
                own, rest = MappingProxyType(properties), NO_ATTRIBUTES
        except Error as error:
            raise placed(error, start, cls.name) from None
        parts = self.known[key] = cls, own, rest, length
        return parts

    def _class(self, index: int, user: Cursor) -> type[Operation]:
        names = self._file.op_names
        if index >= len(names):
            raise user.missing("op name", index, len(names))
        dialect, mnemonic, _ = names[index]
        name = f"{dialect}.{mnemonic}" if mnemonic else dialect
        self.entries.expand(len(name), user.at)
        return op_class(name, self._allow_unregistered)

    def _decoder(self, index: int, user: Cursor) -> Decoder:
        if index >= len(self._places):
            raise user.missing("set of properties", index, len(self._places))
        return Decoder(self.entries, *self._places[index], "its property list", 0)

    def _renamed(self, cls: type[Operation], attributes: Attributes) -> Attributes:
        """Files from before there were properties may have the former names."""
        if self._file.version >= PROPERTIES:
            return attributes
        names = {old: new for new, old in FORMER_NAMES.items() if new in cls._declared}
        return {names.get(name, name): value for name, value in attributes.items()}


def _entries_of(attribute: Attribute) -> Attributes:
    if not isinstance(attribute, DictionaryAttr):
        raise Error(f"expected a dictionary, not {shorten(attribute)}")
    return attribute.entries

"""The file's header and sections, and the names that the rest refers to by number."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from ..support.source import BYTECODE_MAGIC
from .cursor import Cursor, Fault

# The version of the format that brought each change.
DIALECT_VERSIONS = 1
REGION_SECTIONS = 2
USE_ORDERS = 3
OPTIONAL_LOCATIONS = COUNTED_OP_NAMES = 4
PROPERTIES = 5
PACKED_SEGMENTS = 6
NEWEST = 6

# The builtin dialect counts its own encodings apart from the format.
_NEWEST_BUILTIN = 1
_IS_ALIGNED = 0x80


class Section(IntEnum):
    STRING = 0
    DIALECT = 1
    ENTRY = 2
    ENTRY_OFFSET = 3
    OP = 4
    RESOURCE = 5
    RESOURCE_OFFSET = 6
    DIALECT_VERSION = 7
    PROPERTY = 8

    @property
    def title(self) -> str:
        return f"the {self.name.lower().replace('_', ' ')} section"


_SECTIONS = tuple(Section)


class OpName(NamedTuple):
    dialect: str
    mnemonic: str
    # Whether the writer knew the op. If not, its properties are one attribute.
    was_registered: bool


def read_section(c: Cursor, expected: Section | None = None) -> tuple[Section, Cursor]:
    start, first = c.at, c.byte()
    number = first & ~_IS_ALIGNED
    if expected is not None and number != expected:
        raise Fault(f"expected {expected.title}", start)
    if number >= len(_SECTIONS):
        raise Fault(f"unknown section {number}", start)
    kind, size = _SECTIONS[number], c.unsigned()
    if first & _IS_ALIGNED:
        c.align(c.unsigned())
    if size > c.end - c.at:
        left = f"{c.name} has only {c.end - c.at} more"
        raise Fault(f"{kind.title} takes {size} bytes, but {left}", start)
    return kind, c.part(size, kind.title)


class File:
    """All that can be read without knowing a type or an op."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        c = Cursor(data, len(BYTECODE_MAGIC), len(data), "the file")
        self.version = c.unsigned()
        if self.version > NEWEST:
            raise Fault(
                f"this is bytecode of version {self.version}, and opgen reads up to "
                f"{NEWEST}; write it with --emit-bytecode-version={NEWEST}",
                len(BYTECODE_MAGIC),
            )
        # The name of the program that wrote it.
        while c.byte():
            pass
        self.sections: dict[Section, Cursor] = {}
        while c.at < c.end:
            start = c.at
            kind, section = read_section(c)
            if self.sections.setdefault(kind, section) is not section:
                raise Fault(f"{kind.title} is given twice", start)
        self.strings = _strings(self.section(Section.STRING))
        names = self.section(Section.DIALECT)
        self.dialects = [self._dialect(names) for _ in range(names.count())]
        self.op_names = self._op_names(names)

    def section(self, kind: Section) -> Cursor:
        if kind not in self.sections:
            raise Fault(f"the file ends without {kind.title}", len(self.data))
        return self.sections[kind]

    def string(self, c: Cursor) -> str:
        return self.strings[c.index("string", len(self.strings))]

    def dialect(self, c: Cursor) -> str:
        return self.dialects[c.index("dialect", len(self.dialects))]

    def _flagged_string(self, c: Cursor) -> tuple[str, bool]:
        index, flag = c.flagged()
        if index >= len(self.strings):
            raise c.missing("string", index, len(self.strings))
        return self.strings[index], flag

    def _dialect(self, c: Cursor) -> str:
        if self.version < DIALECT_VERSIONS:
            return self.string(c)
        name, has_version = self._flagged_string(c)
        if has_version:
            # Only a dialect knows how it writes its version.
            _, stated = read_section(c, Section.DIALECT_VERSION)
            start = stated.at
            if name == "builtin" and (version := stated.unsigned()) > _NEWEST_BUILTIN:
                raise Fault(
                    f"the builtin dialect has version {version} here, "
                    f"and opgen reads up to {_NEWEST_BUILTIN}",
                    start,
                )
        return name

    def _op_names(self, c: Cursor) -> list[OpName]:
        if self.version >= COUNTED_OP_NAMES:
            c.count()
        names = []
        while c.at < c.end:
            dialect = self.dialect(c)
            for _ in range(c.count()):
                if self.version >= PROPERTIES:
                    names.append(OpName(dialect, *self._flagged_string(c)))
                else:
                    names.append(OpName(dialect, self.string(c), False))
        return names


def _strings(c: Cursor) -> list[str]:
    """The sizes come first, last string first. Each counts a zero at the end."""
    sizes = c.numbers(c.count())
    strings = []
    for size in reversed(sizes):
        if not size:
            raise c.error("a string lacks the zero at its end")
        start = c.skip(size)
        strings.append(c.data[start : c.at - 1].decode("utf-8", "surrogateescape"))
    c.finish()
    return strings

"""Decodes one type or attribute: a builtin one, a dialect's own, or one stored as text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ..builtin.types import Type
from ..core.dialects import find_dialect
from ..support.errors import Error
from ..support.source import Source
from ..support.strings import shorten
from ..text.parsing.attribute_parser import AttributeParser
from .builtin_attributes import ATTRIBUTES
from .builtin_types import TYPES
from .entries import Decoder
from .fields import FIELDS

Codes = Mapping[int, Callable[[Decoder], Any]]


class _EntryParser(AttributeParser):
    """Reads one text after another, and so remembers the types that it has seen."""

    def start(self, text: str, d: Decoder) -> None:
        self._text, self.offset = text, 0
        self._blobs, self._distinct = d.entries.blobs, d.entries.distinct
        # The parser counts this entry as a level too.
        self._depth, self._deepest = d.depth - 1, d.depth


class Decoding:
    """Serves one table of one file. `noun` is "type" or "attribute"."""

    def __init__(self, noun: str, allow_unregistered: bool) -> None:
        self._noun = noun
        self._parser = _EntryParser(Source("", "<bytecode>"), allow_unregistered)
        self._codes: dict[str, Codes] = {
            "builtin": TYPES if noun == "type" else ATTRIBUTES
        }

    def decode(self, d: Decoder, dialect: str, is_binary: bool) -> Any:
        if not is_binary:
            return self._parse(d)
        if dialect not in self._codes:
            self._codes[dialect] = self._declared_codes(dialect)
        code = d.unsigned()
        read = self._codes[dialect].get(code)
        if read is None:
            advice = "" if dialect == "builtin" else " under `bytecode` in its spec"
            raise Error(
                f"the dialect '{dialect}' has no {self._noun} with the code {code}{advice}"
            )
        return read(d)

    def _declared_codes(self, name: str) -> Codes:
        dialect = find_dialect(name)
        if dialect is None:
            raise Error(
                f"unknown dialect '{shorten(name, 100)}'; load it, "
                f"since this {self._noun} is in an encoding of its own"
            )
        places = dialect.types if self._noun == "type" else dialect.attributes
        return {
            code: partial(_build, cls, fields, make)
            for cls in map(dialect._load, places.values())
            for code, fields, make in getattr(cls, "_encodings", ())
        }

    def _parse(self, d: Decoder) -> Any:
        start = d.skip(d.end - d.at)
        if not d.data.endswith(b"\0", start, d.end):
            raise Error(f"the text of this {self._noun} lacks the zero at its end")
        text = d.data[start : d.end - 1].decode("utf-8", "surrogateescape")
        p = self._parser
        p.start(text, d)
        value = p.type() if self._noun == "type" else p.attribute()
        if p.offset < len(text):
            raise p.expected(f"the end of the {self._noun}")
        d.height = p._deepest - d.depth
        return value


def _build(
    cls: type, fields: tuple[str, ...], make: Callable[..., Any], d: Decoder
) -> Any:
    value = make(cls, *[FIELDS[field](d) for field in fields])
    if isinstance(value, Type):
        # A hook may make much of a few bytes.
        d.length = max(d.length, len(value._in_full()))
    return value

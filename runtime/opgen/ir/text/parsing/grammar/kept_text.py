"""Reads the body of a type or attribute that opgen keeps as text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ....builtin.locations import Location, nested_text
from ....support.spelling import FullText, Resource, Spelled, full_text
from ....support.strings import unescape
from ..scanner import BLANK, SUFFIX_ID

if TYPE_CHECKING:
    from ..attribute_parser import AttributeParser

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_WORD = r"[A-Za-z_][\w$.]*+"
_tokens = re.compile(
    rf"(?P<name>[#!](?>{SUFFIX_ID})<?)"
    rf"|dense_resource(?>{BLANK})<(?>{BLANK})(?P<resource>{_WORD}|{_STRING})"
    rf"|(?P<location>loc(?>{BLANK})\()"
    rf"|{_STRING}|{_WORD}|->|>=|[<>()]",
    re.ASCII | re.DOTALL,
).finditer


class _Reference:
    """An alias that a printer must spell anew, since MLIR refuses `>=` in such text."""

    def __init__(self, value: Spelled, is_bare: bool) -> None:
        self._value, self._is_bare = value, is_bare

    def __str__(self) -> str:
        if self._is_bare and isinstance(self._value, Location):
            return nested_text(self._value)
        return str(self._value)


class _KeptText(FullText):
    pieces: Iterable[str | _Reference]

    def _format(self) -> str:
        return "".join(map(str, self.pieces))


def read_kept_text(p: AttributeParser, head: str = "") -> str:
    """Read `<...>`, and return it behind `head` with its aliases written out.

    An alias means something only in the file that defines it, and the text may leave that.
    """
    start, body = p.offset, p._balanced()
    pieces: list[str | _Reference] = [head]
    copied = 0
    parts: list[Spelled] = []
    resources: list[Resource] = []
    free_names: set[str] = set()
    # For each open bracket, whether it is inside `loc(...)`, where locations are bare.
    in_location = [False]
    for token in _tokens(body):
        text, at = token[0], start + token.start()
        if token["resource"]:
            resources.append(
                Resource(_resource_name(p, token["resource"], at), p._blobs)
            )
            in_location.append(False)
        elif text.endswith("<"):
            in_location.append(False)
        elif text.endswith("("):
            in_location.append(in_location[-1] or bool(token["location"]))
        elif text in (")", ">") and len(in_location) > 1:
            in_location.pop()
        elif token["name"] and "." not in text:
            value = p._aliases.use_in_text(text, at)
            if value is None:
                free_names.add(text)
                continue
            written = full_text(value)
            resources += written.resources
            free_names |= written.free_names
            pieces.append(body[copied : token.start()])
            copied = token.end()
            reference = _Reference(value, is_bare=in_location[-1])
            if ">=" in written:
                parts.append(value)
                pieces.append(reference)
            else:
                pieces.append(str(reference))
    pieces.append(body[copied:])
    text = "".join(map(str, pieces))
    if not parts and not resources and not free_names:
        return text
    kept = _KeptText(text, parts, resources, free_names)
    kept.pieces = pieces
    return kept


def _resource_name(p: AttributeParser, spelled: str, offset: int) -> str:
    if not spelled.startswith('"'):
        return spelled
    try:
        return unescape(spelled[1:-1])
    except ValueError:
        raise p.error("unknown escape in this resource's name", offset) from None

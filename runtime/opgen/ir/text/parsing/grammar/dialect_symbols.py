"""Parses what starts with `!` or `#`: an alias, or a type or attribute of a dialect."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from ....core.dialects import find_dialect, unknown_dialect
from ....support.errors import Error, suggestion
from ....support.strings import shorten
from ..aliases import at_alias, prefixed_name
from .kept_text import read_kept_text

if TYPE_CHECKING:
    from ..attribute_parser import AttributeParser

T = TypeVar("T")


def parse_symbol(p: AttributeParser, noun: str, opaque: Callable[[str], T]) -> Any:
    """Read an alias, `!dialect.name<...>` or `!dialect<name<...>>`, or those with `#`."""
    start, is_alias = p.offset, at_alias(p)
    spelled = prefixed_name(p)
    if is_alias:
        return p._aliases.use(spelled, start)
    prefix, dot, mnemonic = spelled[1:].partition(".")
    dialect = find_dialect(prefix)
    if dialect is None:
        if not p._allow_unregistered:
            raise unknown_dialect(prefix)
        has_body = p._text.startswith("<", start + len(spelled))
        return opaque(read_kept_text(p, spelled) if has_body else spelled)
    if not dot:
        p.expect("<")
        mnemonic = p.keyword()
    places: Mapping[str, str] = dialect.types if noun == "type" else dialect.attributes
    definition = dialect._load(places.get(mnemonic))
    if definition is None and f"{noun}s" in dialect._opaque:
        p._skip_to(start + len(spelled))
        has_body = p._text.startswith("<", start + len(spelled))
        return opaque(read_kept_text(p, spelled) if has_body else spelled)
    if definition is None:
        hint = suggestion(mnemonic, places)
        raise Error(f"the dialect '{prefix}' has no {noun} '{shorten(mnemonic)}'{hint}")
    body = p.offset
    is_apart = dot and start + len(spelled) < body
    if is_apart and (value := _without_body(p, definition)) is not None:
        return value
    value = definition._parse(p)
    if is_apart and body < p.offset:
        raise p.error(f"no space may follow '{shorten(spelled)}'", start)
    if not dot:
        p.expect(">")
    return value


def _without_body(p: AttributeParser, definition: Any) -> Any:
    """Return what a name alone means, or None. As in MLIR, a blank ends the name."""
    outer = p.offset, p._depth
    p.offset = len(p._text)
    try:
        return definition._parse(p)
    except Error:
        return None
    finally:
        p.offset, p._depth = outer

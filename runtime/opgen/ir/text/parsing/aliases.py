"""The aliases, such as `#map` and `!tensor`, that a file has defined so far."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ...support import limits
from ...support.errors import suggestion
from ...support.spelling import Spelled, full_text
from ...support.strings import shorten
from .scanner import SUFFIX_ID, Scanner

_prefixed = re.compile(rf"[!#]({SUFFIX_ID})", re.ASCII).match


def at_alias(p: Scanner) -> bool:
    match = _prefixed(p._text, p.offset)
    return bool(
        match and "." not in match[1] and not p._text.startswith("<", match.end())
    )


def prefixed_name(p: Scanner) -> str:
    match = _prefixed(p._text, p.offset)
    if match is None:
        raise p.error("expected a name after this sign")
    p._skip_to(match.end())
    return match[0]


class _Alias(NamedTuple):
    value: Any
    # How long and how deep it is when written out.
    length: int
    depth: int


class Aliases:
    """Names are held with their sigil. The limits apply to the text as if written out."""

    def __init__(self, scanner: Scanner) -> None:
        self._p = scanner
        self._defined: dict[str, _Alias] = {}
        # The characters that aliases have added so far.
        self.expansion = 0
        # Names in kept text that were no alias yet, and what a first reading found for them.
        self._free_names: set[str] = set()
        self.late: dict[str, Spelled] = {}

    def define(
        self, parse_type: Callable[[], Any], parse_attribute: Callable[[], Any]
    ) -> None:
        """Read `name = value`."""
        p = self._p
        start, name = p.offset, prefixed_name(p)
        if "." in name:
            raise p.error("an alias has no dot; those names belong to dialects", start)
        if name in self._defined:
            raise p.error(f"the alias '{shorten(name)}' is defined twice", start)
        p.expect("=")
        expansion, p._deepest = self.expansion, 0
        value = parse_type() if name[0] == "!" else parse_attribute()
        length = p.offset - start + self.expansion - expansion
        self._defined[name] = _Alias(value, length, max(p._deepest - 1, 0))

    def use(self, name: str, offset: int) -> Any:
        p = self._p
        if name not in self._defined:
            hint = suggestion(name, self._defined)
            raise p.error(f"the alias '{shorten(name)}' is not defined{hint}", offset)
        value, length, depth = self._defined[name]
        self.expand(length, offset)
        p._deepest = max(p._deepest, p._depth + depth)
        if p._deepest > limits.NESTING:
            raise p.error(f"nested more than {limits.NESTING} levels deep", offset)
        return value

    def use_in_text(self, name: str, offset: int) -> Spelled | None:
        """Return what a name in kept text stands for. As in MLIR, it may be undefined."""
        if name in self._defined:
            value: Spelled = self._defined[name].value
        elif name in self.late:
            value = self.late[name]
            if any(each in self.late for each in full_text(value).free_names):
                raise self._p.error(
                    f"the alias '{shorten(name)}' depends on itself or on a later one, "
                    "so it must be defined before it is used",
                    offset,
                )
        else:
            self._free_names.add(name)
            return None
        self.expand(len(value._in_full()), offset)
        return value

    def defined_too_late(self) -> dict[str, Spelled]:
        """Return the aliases that kept text has named ahead of their definitions."""
        names = self._free_names & self._defined.keys()
        return {name: self._defined[name].value for name in names}

    def expand(self, length: int, offset: int) -> None:
        self.expansion += length
        most = limits.ALIAS_EXPANSION + limits.ALIAS_EXPANSION_FACTOR * len(
            self._p._text
        )
        if self.expansion > most:
            raise self._p.error(
                f"aliases expand to more than {most} characters", offset
            )

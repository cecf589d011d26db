"""How a type or attribute tells the printer of the aliases and resources inside it.

Generated code and hooks print with `str(attribute)` and `type.text`. Most values have one
text, which is cached. A value that may get an alias, names a resource or holds such a
value *varies*: it asks the current speller for its text each time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, Self


class Spelled(Protocol):
    """A type, an attribute, or text that was read without being understood."""

    def _format(self) -> str:
        """Return the text, with the parts as the current speller has them."""

    def _in_full(self) -> str:
        """Return the text without aliases: a `FullText` if the value varies."""

    def _alias_stem(self) -> str:
        """Return the name of MLIR's first alias for such a value, or nothing."""


Speller = Callable[[Spelled], str]
_speller: ContextVar[Speller | None] = ContextVar("speller", default=None)


class Blobs:
    """The bytes of a file's resources, which are pending until its end is read."""

    def __init__(self) -> None:
        self.data: dict[str, bytes] = {}
        self.is_pending = False


class Resource:
    """What a `dense_resource<name>` refers to."""

    def __init__(self, name: str, blobs: Blobs) -> None:
        self.name, self._blobs = name, blobs

    @property
    def data(self) -> bytes | None:
        return self._blobs.data.get(self.name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Resource) or self.name != other.name:
            return False
        # Types are interned as they are read, and must not take another file's bytes.
        if self._blobs.is_pending or other._blobs.is_pending:
            return self._blobs is other._blobs
        return self.data == other.data

    def __hash__(self) -> int:
        return hash(self.name)


class FullText(str):
    """Text without aliases, and what it refers to."""

    # The values directly inside that vary, in the order of the text.
    parts: tuple[Spelled, ...]
    resources: tuple[Resource, ...]
    # Names such as `#map` that nothing defined, and that no alias may take.
    free_names: frozenset[str]

    def __new__(
        cls,
        text: str,
        parts: Iterable[Spelled] = (),
        resources: Iterable[Resource] = (),
        free_names: Iterable[str] = (),
    ) -> Self:
        self = super().__new__(cls, text)
        self.parts = tuple(parts)
        self.resources = tuple(dict.fromkeys(resources))
        self.free_names = frozenset(free_names)
        return self

    def _format(self) -> str:
        return str.__str__(self)

    def _in_full(self) -> str:
        return self

    def _alias_stem(self) -> str:
        return ""

    def __str__(self) -> str:
        return spell(self)

    def __format__(self, format: str) -> str:
        return spell(self).__format__(format)

    def __eq__(self, other: object) -> bool:
        if str.__eq__(self, other) is not True:
            return False
        return not isinstance(other, FullText) or self.resources == other.resources

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Mentions(list[Spelled]):
    """A speller that writes values in full, and lists them."""

    __slots__ = ()

    def __call__(self, value: Spelled) -> str:
        self.append(value)
        return str.__str__(value._in_full())


def spell(value: Spelled) -> str:
    """Return the text of a value that varies."""
    speller = _speller.get()
    return str.__str__(value._in_full()) if speller is None else speller(value)


@contextmanager
def spelled_by(speller: Speller | None) -> Iterator[None]:
    token = _speller.set(speller)
    try:
        yield
    finally:
        _speller.reset(token)


def write_out(value: Spelled) -> str:
    """Format `value` without aliases, and learn on the way whether it varies."""
    parts = Mentions()
    token = _speller.set(parts)
    try:
        text = value._format()
    finally:
        _speller.reset(token)
    if not parts and not value._alias_stem():
        return text
    resources: list[Resource] = []
    free_names: set[str] = set()
    for part in parts:
        inner = full_text(part)
        resources += inner.resources
        free_names |= inner.free_names
    return FullText(text, parts, resources, free_names)


def full_text(value: Spelled) -> FullText:
    text = value._in_full()
    return text if isinstance(text, FullText) else FullText(text)

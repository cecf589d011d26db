"""Keeps the start of an op apart from the optional parts at the end of the op before it."""

from __future__ import annotations

from functools import cache

from ...core.operation import Operation
from ..parsing.grammar.attributes import starts_attribute


def spelling(op: Operation, default_dialect: str) -> str | None:
    """Return the name that starts the op's custom form, or None if none is safe."""
    before = None if op.results else op._previous
    words = () if before is None else before._last_words
    return _spelling(op.name, default_dialect, before is not None, words)


@cache
def _spelling(
    name: str, default_dialect: str, follows_op: bool, words: tuple[str, ...]
) -> str | None:
    dialect, _, mnemonic = name.partition(".")
    if dialect == default_dialect and "." not in mnemonic:
        if not follows_op or not _is_taken(mnemonic, words):
            return mnemonic
    return None if name in words else name


def _is_taken(word: str, words: tuple[str, ...]) -> bool:
    # Any op may end in a location.
    if word == "loc" or word in words:
        return True
    return "#" in words and starts_attribute(word)

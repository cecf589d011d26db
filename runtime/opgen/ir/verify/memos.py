"""What verify hooks remember from one op to the next."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_memos: ContextVar[dict[Hashable, dict[Any, Any]] | None] = ContextVar(
    "memos", default=None
)


def verifier_memo(key: Hashable) -> dict[Any, Any]:
    """Return the dictionary for `key` that lasts until the running `verify()` ends.

    The IR does not change in that time. Outside it, each call gives a new one.
    """
    memos = _memos.get()
    return {} if memos is None else memos.setdefault(key, {})


@contextmanager
def remembering() -> Iterator[None]:
    token = _memos.set({})
    try:
        yield
    finally:
        _memos.reset(token)

"""Whether a function should refuse what it can compute, but no device must."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_checks = ContextVar("checks", default=False)


def is_checking() -> bool:
    return _checks.get()


@contextmanager
def checking(checks: bool) -> Iterator[None]:
    token = _checks.set(checks)
    try:
        yield
    finally:
        _checks.reset(token)

"""Lets a command clear up before a signal ends it."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class _Terminated(KeyboardInterrupt):
    """Unwinds as Ctrl-C does, which all of opgen is ready for."""


@contextmanager
def ending_tidily() -> Iterator[None]:
    """On SIGTERM or SIGHUP, unwind the block and then die of that signal."""
    process = os.getpid()
    received: list[int] = []

    def unwind(number: int, _: object) -> None:
        if os.getpid() != process:
            # A forked worker has nothing of its own to clear up.
            _die_of(number)
        received.append(number)
        raise _Terminated

    caught = []
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) == signal.SIG_DFL:
            # Only the main thread may set a handler.
            with suppress(ValueError):
                signal.signal(number, unwind)
                caught.append(number)
    try:
        yield
    finally:
        if received:
            _die_of(received[0])
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _die_of(number: int) -> None:
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)

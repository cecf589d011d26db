"""Computes one result in a forked process, while this one does other work."""

from __future__ import annotations

import os
import pickle
import signal
import threading
from collections.abc import Callable
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def both(first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
    """Return both results. `second` must have no effect but its result.

    If the other process fails for any reason, `second` runs here, where its error shows.
    """
    is_possible = hasattr(os, "fork") and threading.active_count() == 1
    if not is_possible or (os.cpu_count() or 1) == 1:
        return first(), second()
    source, sink = os.pipe()
    try:
        child = os.fork()
    except OSError:
        os.close(source)
        os.close(sink)
        return first(), second()
    if not child:
        try:
            os.close(source)
            with open(sink, "wb") as pipe:
                pickle.dump(second(), pipe)
            os._exit(0)
        finally:
            os._exit(1)
    os.close(sink)
    try:
        with open(source, "rb") as answer:
            own, data = first(), answer.read()
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        status = os.waitpid(child, 0)[1]
    return own, second() if status else pickle.loads(data)

"""Keeps the garbage collector from scanning a new module again and again.

It is only put off, and left as it was found. Its generations are the program's business.
"""

from __future__ import annotations

import gc
from _thread import allocate_lock


class _Pause:
    """Counts its users, so that the last thread out restores what the first one found."""

    def __init__(self) -> None:
        self._lock = allocate_lock()
        self._users = 0
        self._was_enabled = False

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._was_enabled = gc.isenabled()
                gc.disable()
            self._users += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users and self._was_enabled:
                gc.enable()


paused = _Pause()

"""Keeps the garbage collector from scanning a new module again and again."""

from __future__ import annotations

import gc
from _thread import allocate_lock
from sys import getallocatedblocks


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


class _Promotion:
    """Puts a large new module straight into the oldest generation.

    All of it is alive, so scanning it in each younger one is wasted: a sixth of the time
    to read it. The collector does not count objects that skip ahead, so this does, and
    runs the full collection that they would have caused once the next module is read.
    """

    _FEWEST = 10_000
    _BETWEEN_COLLECTIONS = 250_000

    def __init__(self) -> None:
        self._recent = self._earlier = 0

    def prepare(self) -> None:
        if not gc.isenabled():
            return
        if self._recent > max(self._BETWEEN_COLLECTIONS, self._earlier // 4):
            gc.collect()
            self._recent, self._earlier = 0, min(
                self._earlier + self._recent, getallocatedblocks()
            )
        else:
            # The program's own young garbage must not be promoted along.
            gc.collect(1)

    def promote(self) -> None:
        """Call this during the pause. Thawing would also thaw what the program froze."""
        count = gc.get_count()[0]
        if count > self._FEWEST and paused._was_enabled and not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
            self._recent += count


promotion = _Promotion()

"""One line on a terminal that says what a long run is doing."""

from __future__ import annotations

import sys
import time

# A run shorter than this shows nothing, and a longer one redraws at this pace.
_PAUSE_SECONDS = 0.2
_WIDTH = 72
_CLEAR_LINE = "\r\x1b[K"


class Progress:
    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._is_shown = False
        self._last = time.monotonic()

    def __enter__(self) -> Progress:
        return self

    def __call__(self, message: str) -> None:
        if self._is_terminal and time.monotonic() - self._last >= _PAUSE_SECONDS:
            self._last, self._is_shown = time.monotonic(), True
            print(_CLEAR_LINE + message[:_WIDTH], end="", file=sys.stderr, flush=True)

    def __exit__(self, *exception: object) -> None:
        if self._is_shown:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

"""Finds the hand-written line behind an exception that came out of a dialect."""

from __future__ import annotations

import linecache
import sys
import traceback
from itertools import dropwhile
from types import FrameType

from opgen import ir
from opgen.backends.marks import has_header
from opgen.ir.support.source import Source


def blame_hook(error: Exception) -> ir.Error | None:
    """Return `error` placed in the hook that raised it, or None if no hook did."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return _at(error.filename, error.lineno, error.offset or 1, error.msg)
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    # A crash in a library of the generator has no frame of the runtime above it.
    inner = dropwhile(lambda frame: not _module(frame).startswith("opgen.ir."), frames)
    hook = next((frame.f_code for frame in inner if _is_hand_written(frame)), None)
    if hook is None:
        return None
    places = traceback.extract_tb(error.__traceback__)
    place = [p for p in places if p.filename == hook.co_filename][-1]
    who = "this module" if hook.co_name == "<module>" else f"the hook '{hook.co_name}'"
    message = f"{who} raised {type(error).__name__}: {error}".removesuffix(": ")
    return _at(place.filename, place.lineno or 1, (place.colno or 0) + 1, message)


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_hand_written(frame: FrameType) -> bool:
    package = _module(frame).partition(".")[0]
    if package == "opgen" or package in sys.stdlib_module_names:
        return False
    first_line = linecache.getline(frame.f_code.co_filename, 1)
    return bool(first_line) and not has_header(first_line.encode())


def _at(file: str, line: int, column: int, message: str) -> ir.Error:
    location = ir.FileLocation(file, line, column)
    location._source = Source(linecache.getline(file, line), file, line)
    return ir.Error(message, location)

"""Words for an exception that ended a command."""

from __future__ import annotations

import linecache
import sys
import traceback
from types import FrameType

from opgen.emit.marks import has_header
from opgen.ir.source import excerpt


def describe(error: Exception) -> str | None:
    """Return the report of a user's mistake, or None for a bug of opgen's own."""
    if render := getattr(error, "render", None):
        return str(render())
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return _at(error.filename, error.lineno, error.offset or 1, error.msg)
    if report := _in_hook(error):
        return report
    if isinstance(error, OSError):
        return f"{error.filename or 'opgen'}: error: {error.strerror or error}"
    if isinstance(error, MemoryError):
        return "opgen: error: out of memory"
    return None


def _in_hook(error: Exception) -> str | None:
    """The first foreign frame is the hook; the last one in its file is the mistake."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    hook = next((frame.f_code for frame in frames if _is_foreign(frame)), None)
    if hook is None:
        return None
    places = traceback.extract_tb(error.__traceback__)
    place = [p for p in places if p.filename == hook.co_filename][-1]
    who = f"the hook '{hook.co_name}'" if hook.co_name != "<module>" else "this module"
    message = f"{who} raised {type(error).__name__}: {error}".removesuffix(": ")
    return _at(place.filename, place.lineno or 1, (place.colno or 0) + 1, message)


def _is_foreign(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    if package == "opgen" or package in sys.stdlib_module_names:
        return False
    first_line = linecache.getline(frame.f_code.co_filename, 1)
    is_generated = has_header(first_line.encode())
    return bool(first_line) and not is_generated and _is_called_by_dialect(frame)


def _is_called_by_dialect(frame: FrameType) -> bool:
    """A crash in a library that the generator uses is not a hook's fault."""
    caller = frame.f_back
    while caller is not None:
        if str(caller.f_globals.get("__name__")).startswith("opgen.ir."):
            return True
        caller = caller.f_back
    return False


def _at(file: str, line: int, column: int, message: str) -> str:
    shown = excerpt(linecache.getline(file, line), column)
    return f"{file}:{line}:{column}: error: {message}\n{shown}"

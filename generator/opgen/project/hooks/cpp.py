"""Adds stubs to a dialect's hooks.cpp. No line that is there is changed or removed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from opgen.backends.interface import Target
from opgen.backends.ods.files import hooks_file, stubs
from opgen.model.dialects import Dialect

from ..changes import Change, read_if_present

_NOT_CODE = re.compile(rb'//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"', re.DOTALL)
# A name behind a type or a namespace, but not behind `return`, `.` or `->`.
_DEFINED = re.compile(rb"(?:(?<!return)(?<=[\w>&*])(?<!->)\s+|hooks::)(\w+)\s*\(")


def cpp_hook_changes(dialects: Sequence[Dialect], target: Target) -> Iterator[Change]:
    """Yield one entry for each dialect that has hooks, changed or not."""
    for dialect in dialects:
        start, functions = stubs(dialect, target)
        if not functions:
            continue
        path = hooks_file(dialect)
        old = read_if_present(path)
        content = old if old and old.strip() else start.encode()
        defined = set(_DEFINED.findall(_NOT_CODE.sub(b" ", content)))
        added = (
            text for name, text in functions.items() if name.encode() not in defined
        )
        yield Change(path, old, content + "".join(added).encode(), is_hand_written=True)

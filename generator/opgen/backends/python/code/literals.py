"""Text from a spec enters Python source only through these."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Iterable

from opgen import ir
from opgen.model.characters import UNPRINTABLE, is_printable, stable_repr

from ..modules import Module

_WIDTH = 84


def literal(value: object) -> str:
    if isinstance(value, tuple):
        return tuple_of(map(literal, value))
    text = stable_repr(str(value) if isinstance(value, str) else value)
    return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in text else text


def bare_tuple(items: Iterable[str]) -> str:
    listed = list(items)
    return f"{listed[0]}," if len(listed) == 1 else ", ".join(listed)


def tuple_of(items: Iterable[str]) -> str:
    return f"({bare_tuple(items)})"


def list_of(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def docstring(paragraphs: str | Iterable[str], indent: int = 0) -> str:
    """Return a docstring. Long lines are wrapped, unless they are indented code."""
    if not isinstance(paragraphs, str):
        paragraphs = "\n\n".join(filter(None, paragraphs))
    lines: list[str] = []
    for line in paragraphs.split("\n"):
        safe = line.rstrip().replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
        safe = UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], safe)
        wrapped = textwrap.wrap(
            safe, _WIDTH - indent, break_long_words=False, break_on_hyphens=False
        )
        lines += [safe] if line.startswith(" ") or not wrapped else wrapped
    line_break = "\n" + " " * indent
    body = line_break.join(lines)
    is_long = len(lines) > 1 or body.endswith(('"', "\\"))
    return f'"""{body}{line_break if is_long else ""}"""'


def comment(text: str) -> str:
    """Python would obey a `coding:` or `coding=` in a first line's comment."""
    text = os.fsencode(text).decode(errors="replace")
    return "".join(c if is_printable(c) and c not in ":=" else "?" for c in text)


def scalar_type(module: Module, name: str) -> str:
    if name in ir.__all__:
        return f"{module.ir}.{name}"
    type = ir.parse_type(name)
    if not isinstance(type, ir.IntegerType):
        return f"{module.ir}.FloatType({literal(name)})"
    sign = "" if type.signedness == "signless" else f", {literal(type.signedness)}"
    return f"{module.ir}.IntegerType({type.width}{sign})"

"""Summaries, descriptions and formats, without the layout that they have in the source."""

from __future__ import annotations

import inspect
import re

from .catalog import Node
from .records import Record

# A literal, or a custom directive with arguments as deep as `ref(type($x))`.
_literal_or_custom = re.compile(
    r"`[^`]*`|(\bcustom\s*<\s*\w+\s*>\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))"
)


def description(record: Record) -> str:
    lines = inspect.cleandoc(record.text("description")).splitlines()
    return "\n".join(line.rstrip() for line in lines).strip()


def documentation(record: Record) -> Node:
    summary = " ".join(record.text("summary").split())
    return {"summary": summary, "description": description(record)}


def format_of(record: Record) -> str:
    """Return the assembly format on one line."""
    text = record.text("assemblyFormat").replace("`\n`", r"`\n`")
    return re.sub(r"(`[^`]*`)|\s+", lambda match: match[1] or " ", text).strip()


def custom_directives(format: str) -> list[str]:
    names = re.findall(r"\bcustom\s*<\s*(\w+)", re.sub("`[^`]*`", "", format))
    return [f"custom<{name}>" for name in dict.fromkeys(names)]


def split_at_custom(format: str) -> list[str]:
    """Cut a format into pieces, of which every second is a custom directive."""
    pieces, start = [], 0
    for match in _literal_or_custom.finditer(format):
        if match[1]:
            pieces += [format[start : match.start()], match[1]]
            start = match.end()
    return [*pieces, format[start:]]

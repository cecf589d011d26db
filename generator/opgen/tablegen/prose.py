"""Summaries, descriptions and formats, without the layout that they have in the source."""

from __future__ import annotations

import inspect
import re

from .catalog import Node
from .records import Record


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

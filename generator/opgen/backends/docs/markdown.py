"""Puts spec text into Markdown so that it stays text."""

from __future__ import annotations

import re
from functools import lru_cache

_CODE_SPAN = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)")
# An underscore within a word has no meaning.
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# These would turn the line above into a heading, or be a rule.
_UNDERLINE = re.compile(r"^(?=[-=][-= ]*$)")


def prose(text: str) -> str:
    """Keep paragraphs, lists and `code`; show all other markup as it is written."""
    lines = (_escaped(line.strip()) for line in _printable(text).splitlines())
    return "\n".join(_UNDERLINE.sub(r"\\", line) for line in lines)


def cell(text: str) -> str:
    """Like `prose`, on one line of a table."""
    pieces = _CODE_SPAN.split(prose(" ".join(text.split())))
    return "".join(p.replace("|", "\\|") if i % 2 else p for i, p in enumerate(pieces))


def code(value: object) -> str:
    return _code_span(str(value).lower() if isinstance(value, bool) else str(value))


@lru_cache(maxsize=1024)
def _code_span(text: str) -> str:
    text = " ".join(_printable(text).split()) or " "
    mark = _longer_mark(text, 1)
    return f"{mark} {text} {mark}" if len(mark) > 1 else f"`{text}`"


def code_cell(value: object) -> str:
    return code(value).replace("|", "\\|")


def fenced(text: str, language: str = "text") -> str:
    mark = _longer_mark(text, 3)
    return f"{mark}{language}\n{_printable(text).rstrip()}\n{mark}"


def anchor(heading: str) -> str:
    """Return the fragment that GitHub gives a heading."""
    return re.sub(r"[^\w-]", "", heading.lower())


def _escaped(line: str) -> str:
    return "".join(
        piece if index % 2 else _MARKUP.sub(r"\\\g<0>", piece).translate(_ENTITIES)
        for index, piece in enumerate(_CODE_SPAN.split(line))
    )


def _longer_mark(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _printable(text: str) -> str:
    return re.sub("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]", "\ufffd", text)

"""Tells an optional part at the end of an op from what follows the op."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ...core.dialects import find_dialect
from ...text.parsing.parser import Parser
from ...text.printing.printer import Printer

# An op's results or quoted name, a block's label, an alias, or a trailing location.
_next_thing = re.compile(
    r"""%[\w$.:-]+(?:\s*,\s*%[\w$.:-]+)*\s*=|"[^"\n]*"\(|\^[\w$.-]+\s*[(:]"""
    r"""|[#!][\w$]+\s*=|loc\(|(?P<word>[A-Za-z_][\w$.]*)"""
).match
_indentation = re.compile(r"[ \t]*")
_is_location = re.compile(r"loc(?:\(|\Z)").match


def at_end(p: Parser) -> bool:
    """Whether the next token belongs to what follows the op that is being read."""
    text, offset = p._text, p.offset
    match = _next_thing(text, offset)
    if match is None:
        return False
    if match[0] == "loc(":
        return True
    start = offset
    while start and text[start - 1] in " \t\r":
        start -= 1
    if start and text[start - 1] != "\n":
        return False
    if match["word"] is None:
        return True
    if not _names_op(match["word"], p._default_dialect):
        return False
    # A line that is indented further goes on with the op.
    own = _indentation.match(text, text.rfind("\n", 0, p._op_start) + 1)
    return own is not None and offset - start <= len(own[0])


def _names_op(word: str, default_dialect: str) -> bool:
    name = word if "." in word else f"{default_dialect}.{word}"
    prefix, _, mnemonic = name.partition(".")
    dialect = find_dialect(prefix) if prefix else None
    return dialect is not None and mnemonic in dialect.ops


def need_no_location(p: Printer, text: str) -> None:
    """At the end of an op, `loc(...)` is read as the op's own location."""
    if _is_location(text):
        p.use_generic_form()


@contextmanager
def own_lines(p: Printer) -> Iterator[None]:
    """Use the generic form if a line of the op looks like the start of another."""
    mark = len(p._parts)
    yield
    for line in "".join(p._parts[mark:]).split("\n")[1:]:
        # The ops of its regions are indented further than an op's own lines.
        own = line.removeprefix(p._indent).removeprefix(" ")
        match = _next_thing(own)
        if match and (
            match["word"] is None or _names_op(match["word"], p._default_dialect)
        ):
            p.use_generic_form()

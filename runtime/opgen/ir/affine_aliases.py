"""The `#map` and `#set` aliases that MLIR prints in place of affine maps and sets."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .attributes import entries_text
from .dialects import find_dialect
from .operation import Operation
from .scanner import Scanner
from .source import Source

# Types keep their text, so maps are found in what was printed. Strings are passed over.
_AFFINE = re.compile(
    r'"(?:[^"\\\n]++|\\.)*+"'
    r"|[#!](?P<dialect>\w+)[\w$.]*(?=<)"
    r"|(?<![\w$.#!@%])affine_(?P<kind>map|set)<\([\w, ]*\)(?:\[[\w, ]*\])? (?:->|:) "
    r"\((?:[^<>\n]|>=)*+>"
)


def _generic_parts(op: Operation) -> Iterator[str]:
    """The order in which MLIR meets the types and attributes of a generic op."""
    for region in op.regions:
        for block in region.blocks:
            yield from (argument.type.text for argument in block.arguments)
            for inner in block:
                yield from _generic_parts(inner)
    yield from (value.type.text for value in (*op.operands, *op.results))
    yield entries_text(op.attributes)


def _keeps_text(name: str) -> bool:
    dialect = find_dialect(name)
    return dialect is None or bool(dialect._opaque)


def _replaced(text: str, names: dict[str, dict[str, str]]) -> str:
    scanner, parts = Scanner(Source(text, "<output>")), []
    at = copied = 0
    while match := _AFFINE.search(text, at):
        at = match.end()
        if kind := match["kind"]:
            known = names[kind]
            name = known.setdefault(match[0], f"#{kind}{len(known) or ''}")
            parts += [text[copied : match.start()], name]
            copied = at
        elif match["dialect"] and _keeps_text(match["dialect"]):
            # Such text is read back as it is, without its aliases.
            scanner.offset = at
            at += len(scanner._balanced())
    return "".join(parts) + text[copied:]


def with_aliases(text: str, root: Operation, generic: bool) -> str:
    """Return the text of `root` with its maps and sets named, and defined in front."""
    names: dict[str, dict[str, str]] = {"map": {}, "set": {}}
    if generic:
        _replaced("\n".join(_generic_parts(root)), names)
    text = _replaced(text, names)
    pairs = (*names["map"].items(), *names["set"].items())
    return "".join(f"{name} = {value}\n" for value, name in pairs) + text

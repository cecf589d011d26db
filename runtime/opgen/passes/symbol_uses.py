"""Which symbols an op refers to, and which symbols may go once nothing does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..ir.builtin.attribute import Attribute
from ..ir.builtin.attributes import (
    ArrayAttr,
    DictionaryAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from ..ir.builtin.types import Type
from ..ir.core.operation import Operation, UnregisteredOp
from ..ir.core.symbols import SymbolIndex, symbol_name
from ..ir.core.values import as_op
from ..ir.support.strings import unescape

Path = tuple[str, ...]

_STRING = r'"(?:[^"\\]|\\["\\nt]|\\[0-9A-Fa-f]{2})*"'
_NAME = rf"@([\w$.-]+|{_STRING})"
# Strings are matched too, so that an `@` inside one is passed over.
_REFERENCE = re.compile(rf"{_STRING}|{_NAME}(?:\s*::\s*{_NAME})*")


def need_table(op: Operation) -> None:
    if "symbol_table" not in as_op(op).traits:
        raise op.error("is not a symbol table, which this pass needs")


def paths_in(op: Operation) -> list[Path]:
    """Return each reference in the op's own attributes, however deep it lies."""
    paths: list[Path] = []
    pending: list[object] = [*op.properties.values(), *op.discardable.values()]
    while pending:
        part = pending.pop()
        if isinstance(part, SymbolRefAttr):
            paths.append(part.path)
        elif isinstance(part, ArrayAttr | tuple):
            pending += part
        elif isinstance(part, DictionaryAttr):
            pending += part.entries.values()
        elif isinstance(part, TypeAttr):
            pending.append(part.value)
        elif isinstance(part, Type):
            # Types share their parts, so the text is the cheaper thing to search.
            paths += _paths_in_text(part._in_full())
        elif isinstance(part, OpaqueAttr):
            paths += _paths_in_text(part.spelling)
        elif isinstance(part, Attribute):
            pending += [getattr(part, n) for n in getattr(part, "_parameters", ())]
        elif isinstance(part, str) and part.startswith("<"):
            # A `Verbatim` parameter is unparsed text. Any other string names nothing.
            paths += _paths_in_text(part)
    return paths


def _paths_in_text(text: str) -> Iterator[Path]:
    for found in _REFERENCE.finditer(text) if "@" in text else ():
        if found[0].startswith("@"):
            names = re.findall(_NAME, found[0])
            yield tuple([unescape(n[1:-1]) if n.startswith('"') else n for n in names])


def table_around(op: Operation) -> Operation | None:
    table = op.parent
    while table is not None and "symbol_table" not in table.traits:
        table = table.parent
    return table


def follow(path: Path, table: Operation | None) -> list[Operation]:
    """Return the symbols along the path, as far as it leads."""
    found: list[Operation] = []
    for name in path:
        if table is None or (symbol := SymbolIndex.of(table).symbols.get(name)) is None:
            break
        found.append(symbol)
        table = symbol if "symbol_table" in symbol.traits else None
    return found


def used_by(op: Operation) -> list[Operation]:
    """Return the symbols that the op itself needs, once for each reference."""
    used: list[Operation] = []
    for path in paths_in(op):
        found = follow(path, table_around(op))
        # A table may name one of its own symbols, such as an entry point.
        if not found and "symbol_table" in op.traits:
            found = follow(path, op)
        used += found
    return used


def is_discardable(op: Operation, top: Operation) -> bool:
    """Whether the op is a symbol to which only the ops inside `top` can refer."""
    visibility = _visibility(op)
    if visibility in (None, "public") or any(each.has_uses for each in op.results):
        return False
    table = op.parent
    if table is None or "symbol_table" not in table.traits:
        return False
    is_hidden = visibility == "private" or top.parent is None
    while table is not None:
        # An unknown op may be a table, through which others reach what is inside it.
        if isinstance(table, UnregisteredOp):
            return False
        is_hidden = is_hidden or _visibility(table) in (None, "private")
        table = None if table is top else table.parent
    return is_hidden


def _visibility(op: Operation) -> str | None:
    """None if the op is no symbol."""
    if "symbol" not in op.traits or symbol_name(op) is None:
        return None
    found = op.attributes.get("sym_visibility")
    return found.value if isinstance(found, StringAttr) else "public"

"""Writes a spec as YAML in the layout that people use, and notes where each key went."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from typing import Any

import yaml

from opgen.model.characters import UNPRINTABLE, is_printable

from ..catalog import Node

Path = tuple[str, ...]

_WIDTH = 92
_format_words = re.compile(r"(?:`[^`]*`|\S)+").findall
# The depth of an entry's keys: the section, the entry, the key.
_IN_ENTRY = 3


def pruned(node: Node, keeps_entries: bool = False) -> Node:
    """Drop the keys that say nothing. A region or a successor says something by being."""
    found = {}
    for key, value in node.items():
        if isinstance(value, dict):
            value = pruned(value, key in ("regions", "successors", "ops"))
        if value or type(value) is int or keeps_entries:
            found[key] = value
    return found


@lru_cache(maxsize=4096, typed=True)
def _scalar(value: str | int, in_flow: bool = False) -> str:
    """Return the value as an item of a list would be written, on one line."""
    is_plain = not isinstance(value, str) or is_printable(value)
    item = yaml.safe_dump(
        [value],
        default_flow_style=in_flow,
        default_style=None if is_plain else '"',
        allow_unicode=is_plain,
        width=math.inf,
    )
    return item[1:-2] if in_flow else item[2:-1]


def _wrapped(words: list[str], width: int) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _flow(value: Node | list[Any]) -> list[str] | None:
    """Return the pieces of `{...}` or `[...]`, if it holds only words and numbers."""
    items = list(value.values() if isinstance(value, dict) else value)
    if any(isinstance(item, dict | list) or " " in str(item) for item in items):
        return None
    texts = [_scalar(item, in_flow=True) for item in items]
    if any(mark in text for text in texts for mark in "[{<"):
        return None
    if isinstance(value, dict):
        texts = [f"{_scalar(k, True)}: {t}" for k, t in zip(value, texts, strict=True)]
    opener, closer = "{}" if isinstance(value, dict) else "[]"
    return (opener + ",\n".join(texts) + closer).split("\n")


class Document:
    def __init__(self, root: Node) -> None:
        self._lines: list[str] = []
        # For each line, the keys that lead to it.
        self.paths: list[Path] = []
        self._mapping(pruned(root), ())

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self._lines)

    def _add(self, path: Path, depth: int, *lines: str) -> None:
        self._lines += [line and "  " * depth + line for line in lines]
        self.paths += [path for _ in lines]

    def _mapping(self, node: Node, path: Path) -> None:
        for index, (key, value) in enumerate(node.items()):
            if index and len(path) < 2 and isinstance(value, dict):
                self._add(path, 0, "")
            self._entry(f"{_scalar(key, in_flow=True)}:", value, (*path, key))

    def _entry(self, head: str, value: Any, path: Path) -> None:
        depth = len(path) - 1
        room = _WIDTH - 2 * len(path)
        is_key = len(path) in (1, _IN_ENTRY) or path[-2] == "unported"
        if is_key and path[-1] == "format":
            self._add(path, depth, f"{head} >-")
            self._add(path, depth + 1, *_wrapped(_format_words(value), room))
        elif is_key and path[-1] == "description" and "\n" in value:
            self._add(path, depth, f"{head} |")
            self._add(path, depth + 1, *map(_printable, value.split("\n")))
        elif not isinstance(value, dict | list):
            self._add(path, depth, f"{head} {_scalar(value)}")
        else:
            self._collection(head, value, path, room)

    def _collection(self, head: str, value: Any, path: Path, room: int) -> None:
        depth = len(path) - 1
        is_entry = isinstance(value, dict) and value and len(path) < _IN_ENTRY
        pieces = None if is_entry else _flow(value)
        if pieces and len(line := " ".join([head, *pieces])) <= room:
            self._add(path, depth, line)
            return
        self._add(path, depth, head)
        if pieces and isinstance(value, list):
            first, *rest = _wrapped(pieces, room)
            self._add(path, depth + 1, first, *(f" {line}" for line in rest))
        elif isinstance(value, dict):
            self._mapping(value, path)
        else:
            for item in value:
                lines = (
                    [_scalar(item)]
                    if isinstance(item, str)
                    else [f"{key}: {_scalar(text)}" for key, text in item.items()]
                )
                self._add(path, depth + 1, f"- {lines[0]}")
                self._add(path, depth + 2, *lines[1:])


def _printable(line: str) -> str:
    return UNPRINTABLE.sub(" ", line)

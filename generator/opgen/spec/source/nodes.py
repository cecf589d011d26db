"""Reads YAML into strings, lists and dicts that know where they stand.

No scalar is converted here, so `on`, `no` and `001000.1` stay what their author wrote.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from opgen.ir.support.source import decode
from opgen.model.problems import Location, Quote

from .problems import Fault, Report

MOST_BYTES = 16 << 20
MOST_NODES = 2_000_000
MOST_ALIASED_NODES = 200_000
MOST_DEPTH = 32

_is_integer = re.compile(
    r"[-+]?(?:0[xX][0-9a-fA-F]{1,32}|0[bB][01]{1,128}|[0-9]{1,40})"
).fullmatch
_unprintable = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"
)
_words = re.compile(r"\S+").finditer


@dataclass(slots=True)
class File:
    name: str
    lines: list[str]

    def locate(self, line: int, column: int) -> Location:
        text = self.lines[line] if line < len(self.lines) else ""
        return Location(self.name, line + 1, column + 1, text)


class Text(str):
    """A scalar. `style` is its quote or block sign, and empty if it has none."""

    file: File
    style: str
    _line: int
    _column: int

    @property
    def location(self) -> Location:
        return self.file.locate(self._line, self._column)

    def at(self, offset: int) -> Location:
        """Return where the character at `offset` stands, however the text was folded."""
        known: dict[int, Location] = vars(self).setdefault("_known", {})
        if offset not in known:
            known[offset] = self._find(offset)
        return known[offset]

    def _find(self, offset: int) -> Location:
        line, column = self._line, self._column + (1 if self.style else 0)
        if self.style in ("|", ">"):
            line, column = line + 1, 0
        skip = len("".join(self[:offset].split()))
        for number in (
            range(line, len(self.file.lines)) if self[offset:].strip() else ()
        ):
            for word in _words(
                self.file.lines[number], column if number == line else 0
            ):
                if skip < len(word[0]):
                    return self.file.locate(number, word.start() + skip)
                skip -= len(word[0])
        return self.location

    @property
    def is_integer(self) -> bool:
        return not self.style and bool(_is_integer(self))

    @property
    def is_boolean(self) -> bool:
        return not self.style and self in ("true", "false")

    @property
    def integer(self) -> int:
        return (
            int(self, 0) if self.lower().lstrip("+-")[:2] in ("0x", "0b") else int(self)
        )


class Map(dict[Any, Any]):
    """A mapping whose keys are `Text`."""

    location: Location

    def key(self, name: str) -> Text:
        found: Text = next(key for key in self if key == name)
        return found

    def flag(self, name: str, default: bool = False) -> bool:
        return bool(self[name] == "true") if name in self else default

    def prose(self, name: str) -> str:
        return str(self.get(name, "")).strip()

    def quote(self, name: str) -> Quote | None:
        return Quote(str(self[name]), self[name].at) if name in self else None

    def each(self, name: str) -> list[Any]:
        """Return a key's list, where one item may stand for a list of one."""
        value = self.get(name, [])
        return value if isinstance(value, list) else [value]


class List(list[Any]):
    location: Location


Node = Text | Map | List


def read(path: Path, report: Report) -> tuple[File, Node]:
    file = File(str(path), [])
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Fault(
                file.locate(0, 0), f"a spec file has at most {MOST_BYTES >> 20} MiB"
            )
        text = decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise Fault(
            file.locate(0, 0), f"cannot read this file: {error.strerror}"
        ) from None
    file.lines = re.split("[\n\x85\u2028\u2029]", text)
    if bad := _unprintable.search(text):
        line, column = (
            text.count("\n", 0, bad.start()),
            bad.start() - text.rfind("\n", 0, bad.start()) - 1,
        )
        what = "is not UTF-8" if bad[0] >= "\ud800" else "has a control character"
        raise Fault(
            file.locate(line, column), f"the file {what}; save it as UTF-8 text"
        )
    try:
        return file, _Composer(file, report).document(text)
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(file, error) from None
    except (yaml.YAMLError, ValueError) as error:
        raise Fault(file.locate(0, 0), f"not valid YAML: {error}") from None


def _syntax_fault(file: File, error: yaml.MarkedYAMLError) -> Fault:
    mark = error.problem_mark
    where = file.locate(mark.line, mark.column) if mark else file.locate(0, 0)
    line, hint = where.source_line, ""
    indent, here = (
        line[: len(line) - len(line.lstrip())],
        line[where.column - 1 : where.column],
    )
    if "\t" in indent:
        hint = "; YAML does not allow tabs for indentation, so use spaces"
    elif indent.strip(" "):
        hint = "; this line is indented with a character that only looks like a space"
    elif re.search(
        ":\xa0|：", "".join(file.lines[max(where.line - 2, 0) : where.line])
    ):
        hint = "; write a plain ':' and a plain space after a key"
    elif any(each.startswith("```") for each in file.lines):
        hint = "; remove the Markdown fence around it"
    elif "`" in line or here in ("%", "@"):
        hint = "; put a format under `>-` on a line of its own, or in quotes"
    elif "alias" in (error.context or ""):
        hint = "; YAML reads a leading '*' as an alias, so put the text in quotes"
    elif here == ":":
        hint = "; check the indentation, and put text that holds ': ' in quotes"
    elif "flow" in (error.context or ""):
        hint = "; inside [...] and {...}, put text with brackets or commas in quotes"
    return Fault(where, f"not valid YAML: {error.problem}{hint}")


class _Composer:
    def __init__(self, file: File, report: Report) -> None:
        self._file, self._report = file, report
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._nodes = self._aliased = 0

    def document(self, text: str) -> Node:
        self._events = yaml.parse(text, yaml.CBaseLoader)
        root: Node | None = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if root is not None:
                    raise Fault(
                        self._locate(event), "a spec file holds one YAML document"
                    )
                root = self._node(event, 0)
        if root is None:
            root = Map()
            root.location = self._file.locate(0, 0)
        return root

    def _locate(self, event: Any) -> Location:
        return self._file.locate(event.start_mark.line, event.start_mark.column)

    def _node(self, event: Any, depth: int) -> Node:
        before = self._nodes
        self._nodes += 1
        if depth > MOST_DEPTH or self._nodes > MOST_NODES:
            most = (
                f"nests {MOST_DEPTH} deep"
                if depth > MOST_DEPTH
                else f"holds {MOST_NODES} items"
            )
            raise Fault(self._locate(event), f"a spec file {most} at most")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag:
            hint = "YAML reads a leading '!' as a tag; put the text in quotes"
            raise Fault(self._locate(event), hint)
        node: Node
        if isinstance(event, yaml.SequenceStartEvent):
            node = List()
            node.location = self._locate(event)
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                node.append(self._node(item, depth + 1))
        elif isinstance(event, yaml.MappingStartEvent):
            node = self._mapping(event, depth)
        elif event.value or event.style:
            node = Text(event.value)
            node.file, node.style = self._file, event.style or ""
            node._line, node._column = event.start_mark.line, event.start_mark.column
        else:
            node = Map()
            node.location = self._locate(event)
        if event.anchor:
            self._anchors[event.anchor] = node, self._nodes - before
        return node

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self._anchors:
            hint = "if it is not a YAML alias, put the text in quotes"
            raise Fault(self._locate(event), f"'*{event.anchor}' has no anchor; {hint}")
        node, size = self._anchors[event.anchor]
        self._nodes += size
        self._aliased += size
        if self._aliased > MOST_ALIASED_NODES:
            raise Fault(
                self._locate(event),
                f"YAML aliases add more than {MOST_ALIASED_NODES} items",
            )
        return node

    def _mapping(self, event: Any, depth: int) -> Map:
        node = Map()
        node.location = self._locate(event)
        while not isinstance(item := next(self._events), yaml.MappingEndEvent):
            key, value = self._node(item, depth + 1), self._node(
                next(self._events), depth + 1
            )
            if not isinstance(key, Text):
                self._report.add(key.location, "a key must be plain text")
            elif not key.style and key[0].isspace():
                raise Fault(
                    key.location,
                    "this line is indented with a character that only looks like a space; use spaces",
                )
            elif not key.style and value == {} and re.match(r"\w+[:：]", key):
                raise Fault(key.location, "write a plain ':' and a space after a key")
            elif key in node:
                first = node.key(key).location.line
                self._report.add(
                    key.location,
                    f"'{key}' is already given on line {first}; remove or rename one",
                )
            else:
                node[key] = value
        return node

"""Builds Python source. Text from a spec enters only through `literal` and `docstring`."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from opgen.model.characters import UNPRINTABLE, stable_repr

from . import names as python_names

_WIDTH = 84
_string = re.compile(
    r'"""(?:[^\\]|\\.)*?"""|\bf"[^"\n]*"|"(?:[^"\\\n]|\\.)*"' r"|'(?:[^'\\\n]|\\.)*'"
)
_field = re.compile(r"\{\{|\{([^}]*)")
_name = re.compile(r"(?<![.\w])[A-Za-z_]\w*(?!\w|=[^=])")


def literal(value: object) -> str:
    if isinstance(value, tuple):
        return tuple_of(map(literal, value))
    text = stable_repr(str(value) if isinstance(value, str) else value)
    return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in text else text


def tuple_of(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({', '.join(listed)}{',' * (len(listed) == 1)})"


def list_of(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def docstring(*paragraphs: str, indent: int = 0) -> str:
    """Return a docstring. Long lines are wrapped, unless they are indented code."""
    lines: list[str] = []
    for line in "\n\n".join(p for p in paragraphs if p).split("\n"):
        safe = UNPRINTABLE.sub(
            lambda found: ascii(found[0])[1:-1], line.rstrip().replace("\\", "\\\\")
        )
        safe = safe.replace('"""', '\\"\\"\\"')
        wrapped = textwrap.wrap(
            safe, _WIDTH - indent, break_long_words=False, break_on_hyphens=False
        )
        lines += [safe] if line.startswith(" ") or not wrapped else wrapped
    body = f"\n{' ' * indent}".join(lines)
    is_long = len(lines) > 1 or body.endswith(('"', "\\"))
    return f'"""{body}' + (f"\n{' ' * indent}" if is_long else "") + '"""'


class Locals:
    """Hands out the names of one function, each once."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)

    def fresh(self, wish: str) -> str:
        name = python_names.local_name(wish, self._taken)
        self._taken.add(name)
        return name


@dataclass(slots=True)
class _Line:
    depth: int
    text: str
    # For an assignment: the name, and what stays of the line if nothing reads the name.
    binds: str = ""
    unread: str = ""


@lru_cache(maxsize=4096)
def without_text(code: str) -> str:
    """Drop the strings, but for the code inside f-strings."""

    def inside(string: re.Match[str]) -> str:
        fields = _field.findall(string[0]) if string[0][0] == "f" else []
        return " ".join(["", *map(without_text, fields), ""])

    return _string.sub(inside, code)


class Body:
    """The statements of a function."""

    def __init__(self) -> None:
        self._lines: list[_Line] = []
        self._depth = 0

    def add(self, text: str) -> None:
        self._lines.append(_Line(self._depth, text))

    def let(self, name: str, code: str, *, checks: bool = False) -> None:
        """Assign to `name`. If it is never read, keep only code that `checks` something."""
        self._lines.append(
            _Line(self._depth, f"{name} = {code}", name, code if checks else "")
        )

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.add(head + ":")
        self._depth += 1
        yield
        self._depth -= 1

    def refuse(self, condition: str, error: str) -> None:
        with self.block(f"if {condition}"):
            self.add(f"raise {error}")

    def lines(self) -> list[str]:
        read: set[str] = set()
        kept: list[_Line] = []
        for line in reversed(self._lines):
            text = line.text
            if line.binds and read.isdisjoint({*_name.findall(line.binds)} - {"_"}):
                text = line.unread
            elif "," in line.binds:
                targets = _name.sub(
                    lambda name: name[0] if name[0] in read else "_", line.binds
                )
                text = targets + text[len(line.binds) :]
            is_empty = text.endswith(":") and (not kept or kept[-1].depth <= line.depth)
            if (
                is_empty
                and kept
                and kept[-1].depth == line.depth
                and kept[-1].text.startswith(("else", "elif"))
            ):
                kept.append(_Line(line.depth + 1, "pass"))
            elif is_empty or not text:
                continue
            code = (
                text.partition(" = ")[2] if line.binds and text != line.unread else text
            )
            read.update(_name.findall(without_text(code)))
            kept.append(_Line(line.depth, text))
        return ["    " * line.depth + line.text for line in reversed(kept)]


@dataclass(frozen=True, slots=True)
class Method:
    signature: str
    lines: list[str]
    is_classmethod: bool = False

"""The f-strings that a printed format compiles to."""

from __future__ import annotations

from collections.abc import Callable

from opgen.model.entries import Element
from opgen.spec.formats.spacing import Spacing

from .source import Body

_LINE = 68


def field(code: str) -> str:
    """Return an f-string's field for `code`, whose own strings hold only names."""
    if code.startswith("str(") and not code.endswith(".lower()"):
        code = f"{code[4:-1]}!s"
    return "{" + code.replace('"', "'") + "}"


def _is_field(piece: str) -> bool:
    return piece[:1] == "{" and piece[:2] != "{{"


def _string(pieces: list[str]) -> str:
    text = "".join(pieces)
    if any(map(_is_field, pieces)):
        return f'f"{text}"'
    return '"' + text.replace("{{", "{").replace("}}", "}") + '"'


class Writer:
    """Collects and spaces text. `sink` makes the statement that puts out a string."""

    def __init__(self, body: Body, sink: Callable[[str], str]) -> None:
        self._body, self._sink = body, sink
        self._pieces: list[str] = []
        self.spacing = Spacing()

    def literal(self, text: str) -> None:
        self.text(" " * self.spacing.literal(text) + text)

    def space(self, element: Element, newline: str) -> None:
        if element.text == "\n":
            self.code(newline)
        else:
            self.text(element.text)
            self.spacing.space(element.text)

    def gap(self) -> None:
        """Start a variable or a directive."""
        self.text(" " * self.spacing.item())

    def text(self, text: str) -> None:
        self._pieces.append(text.replace("{", "{{").replace("}", "}}"))

    def code(self, code: str) -> None:
        self._pieces.append(field(code))

    def value(self, code: str, is_before_angle: bool) -> None:
        """Put out text that may end in the name of a type or an attribute."""
        self.code(f"ods.before_angle({code})" if is_before_angle else code)

    def take(self) -> str:
        """Return the code for what has been collected, and start afresh."""
        pieces, self._pieces = [p for p in self._pieces if p], []
        if not any(map(_is_field, pieces)):
            return _string(pieces) if pieces else ""
        if len(pieces) == 1 and pieces[0].endswith(")}"):
            return pieces[0][1:-1]
        lines = [[""]]
        for piece in pieces:
            if len("".join(lines[-1]) + piece) > _LINE and any(
                map(_is_field, lines[-1])
            ):
                lines.append([])
            lines[-1].append(piece)
        return " ".join(map(_string, lines))

    def flush(self) -> None:
        if code := self.take():
            self._body.add(self._sink(code))

"""Where a printed format has spaces, and the f-strings that it compiles to."""

from __future__ import annotations

from collections.abc import Callable

from opgen.spec.model import Element

from .source import Body

_LINE = 68


class Writer:
    """Collects text, and spaces it by the rules that MLIR's generated printers follow.

    `sink` makes the statement that puts out a string.
    """

    def __init__(self, body: Body, sink: Callable[[str], str]) -> None:
        self._body, self._sink = body, sink
        self._pieces: list[str] = []
        self._has_code = False
        self.wants_space, self.after_punctuation = True, False

    def literal(self, text: str) -> None:
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        if self.wants_space and (len(text) > 1 or text not in tight):
            self.text(" ")
        self.text(text)
        self.wants_space = text not in "<({["
        self.after_punctuation = not (text[0] == "_" or text[0].isalpha())

    def space(self, element: Element, newline: str) -> None:
        if element.text == "\n":
            self.code(newline)
        else:
            self.text(element.text)
            self.wants_space, self.after_punctuation = False, not element.text

    def gap(self) -> None:
        """Start a variable or a directive."""
        if self.wants_space or not self.after_punctuation:
            self.text(" ")
        self.wants_space, self.after_punctuation = True, False

    def text(self, text: str) -> None:
        self._pieces.append(text.replace("{", "{{").replace("}", "}}"))

    def code(self, code: str) -> None:
        """Put out the value of `code`, whose own strings hold only names."""
        self._pieces.append("{" + code.replace('"', "'") + "}")
        self._has_code = True

    def take(self) -> str:
        """Return the code for what has been collected, and start afresh."""
        pieces, has_code = [p for p in self._pieces if p], self._has_code
        self._pieces, self._has_code = [], False
        if not has_code:
            return (
                '"' + "".join(pieces).replace("{{", "{").replace("}}", "}") + '"'
                if pieces
                else ""
            )
        if len(pieces) == 1 and pieces[0].endswith(")}"):
            return pieces[0][1:-1]
        lines = [[""]]
        for piece in pieces:
            if len("".join(lines[-1]) + piece) > _LINE and any(
                p.startswith("{") and p[1] != "{" for p in lines[-1]
            ):
                lines.append([])
            lines[-1].append(piece)
        is_code = [any(p[:1] == "{" and p[:2] != "{{" for p in line) for line in lines]
        texts = ["".join(line) for line in lines]
        return " ".join(
            (
                f'f"{text}"'
                if has
                else '"' + text.replace("{{", "{").replace("}}", "}") + '"'
            )
            for text, has in zip(texts, is_code, strict=True)
        )

    def flush(self) -> None:
        if code := self.take():
            self._body.add(self._sink(code))

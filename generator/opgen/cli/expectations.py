"""`--verify-diagnostics`: holds errors against `expected-error {{...}}` comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from opgen import ir
from opgen.ir.builtin.locations import locate
from opgen.ir.support.source import Source

_COMMENT = re.compile(
    r"expected-(?P<kind>error|warning|remark|note)(?P<regex>-re)? *"
    r"(?:@(?P<where>[+-][0-9]{1,9}|above|below|unknown) *)?\{\{(?P<text>.*)\}\}\s*$"
)


@dataclass(frozen=True, slots=True)
class _Expectation:
    kind: str
    text: str
    pattern: re.Pattern[str]
    # 0 is the line of an error that has no position.
    line: int
    location: ir.Location

    def is_met_by(self, error: ir.Error) -> bool:
        here = self.kind == "error" and self.line == error.location.line
        return here and bool(self.pattern.search(error.message))


def mismatches(source: Source, errors: list[ir.Error]) -> list[ir.Error]:
    """Return an error for each one that was not expected, and each that never came."""
    try:
        waiting = list(_expectations(source))
    except ir.Error as error:
        return [error]
    found = []
    for raised in errors:
        met = next((e for e in waiting if e.is_met_by(raised)), None)
        if met is None:
            message = f"unexpected error: {raised.message}"
            found.append(ir.Error(message, raised.location))
        else:
            waiting.remove(met)
    return found + [
        ir.Error(f'expected {e.kind} "{e.text}" was not produced', e.location)
        for e in waiting
    ]


def _expectations(source: Source) -> Iterator[_Expectation]:
    lines = source.text.split("\n")
    comments = [_COMMENT.search(line) for line in lines]
    offset = 0
    for index, (line, comment) in enumerate(zip(lines, comments, strict=True)):
        if comment:
            location = locate(source, offset + comment.start())
            target = source.first_line + _target(comments, index, comment["where"])
            yield _Expectation(
                comment["kind"],
                comment["text"],
                _pattern(comment["text"], bool(comment["regex"]), location),
                0 if comment["where"] == "unknown" else target,
                location,
            )
        offset += len(line) + 1


def _target(comments: list[re.Match[str] | None], index: int, where: str | None) -> int:
    if where not in ("above", "below"):
        return index + (int(where) if where and where != "unknown" else 0)
    # These skip other expectations, so that several can be stacked.
    while 0 <= index < len(comments) and comments[index]:
        index += 1 if where == "below" else -1
    return index


def _pattern(text: str, has_regex: bool, location: ir.Location) -> re.Pattern[str]:
    pieces = re.split(r"\{\{(.*?)\}\}", text) if has_regex else [text]
    parts = [f"(?:{p})" if i % 2 else re.escape(p) for i, p in enumerate(pieces)]
    try:
        return re.compile("".join(parts))
    except re.error as error:
        raise ir.Error(f"bad regular expression: {error.msg}", location) from None

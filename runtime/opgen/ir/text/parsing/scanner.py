"""Reads tokens straight from the text, so no list of them is ever built."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Self, TypeVar

from ...builtin.locations import locate
from ...support import limits
from ...support.errors import Error
from ...support.source import Source
from ...support.strings import is_identifier, shorten, unescape

T = TypeVar("T")
Matcher = Callable[[str, int], "re.Match[str] | None"]

BLANK = r"[ \t\r\n]*(?://[^\r\n]*[ \t\r\n]*)*"
SUFFIX_ID = r"(?:[0-9]+|[A-Za-z_$.-][\w$.-]*)"


def token(pattern: str) -> Matcher:
    """Match `pattern` and the blanks after it."""
    return re.compile(pattern + BLANK, re.ASCII).match


_blank = token("")
_word_end = token(r"(?![\w$.])")
_ENDS = {"-": token("(?!>)")}
match_keyword = token(r"([A-Za-z_][\w$.]*)")
_integer = token(r"(-?)\s*(0x[0-9A-Fa-f]+|[0-9]+(?![0-9.]))")
_number = token(r"(-?)\s*(?:(0x[0-9A-Fa-f]+)|([0-9]+(\.[0-9]*(?:[eE][-+]?[0-9]+)?)?))")
_string_run = re.compile(r'[^"\\\n\v\f]*').match
_any_token = re.compile(r'[%^@#!]?[\w$.]+|->|"[^"\n]*"?|.', re.DOTALL).match
_bracket = re.compile(r'->|[<>(){}\[\]"]').search
MOST_REMEMBERED = 4096
_CLOSERS = {"<": ">", "(": ")", "{": "}", "[": "]"}


class _Literals(dict[str, list[tuple[str, Matcher]]]):
    """The tokens of each run, and what must follow each. A regex would be slow to compile."""

    def __missing__(self, tokens: str) -> list[tuple[str, Matcher]]:
        found = self[tokens] = [
            (text, _word_end if is_identifier(text) else _ENDS.get(text, _blank))
            for text in tokens.split(" ")
        ]
        return found


_LITERALS = _Literals()


class Scanner:
    """A cursor, `offset`, that always rests on the start of a token."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._text = source.text
        # How deep the cursor is, and the deepest that an alias being defined has gone.
        self._depth = self._deepest = 0
        self.offset = 0
        self._skip_to(0)

    def _skip_to(self, offset: int) -> None:
        match = _blank(self._text, offset)
        assert match is not None
        self.offset = match.end()

    def error(self, message: str, offset: int | None = None) -> Error:
        """Return an error at `offset`, or at the next token."""
        return Error(
            message, locate(self._source, self.offset if offset is None else offset)
        )

    def expected(self, what: str) -> Error:
        """Return an error for a missing token.

        As in MLIR it points behind the token before, on the line that is incomplete.
        """
        text, at = self._text, self.offset
        found = _any_token(text, at)
        while at:
            start = text.rfind("\n", 0, at) + 1
            line = text[start:at]
            if at != self.offset and "//" in line.rpartition('"')[2]:
                line = line[: line.index("//", line.rfind('"') + 1)]
            if line.strip() and not line.lstrip().startswith("//"):
                at = self.offset if at == self.offset else start + len(line.rstrip())
                break
            at = max(start - 1, 0)
        shown = repr(shorten(found[0], 40)) if found else "the end of the input"
        return self.error(f"expected {what}, found {shown}", at or self.offset)

    def _placed(self, error: Error, offset: int) -> Error:
        if not error.location.file:
            error.location = locate(self._source, offset)
        return error

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > self._deepest:
            self._deepest = self._depth
        if self._depth > limits.NESTING:
            raise self.error(f"nested more than {limits.NESTING} levels deep")

    def _remembered(
        self, simple: Matcher, known: dict[str, T], parse: Callable[[Self], T]
    ) -> T:
        """Parse something that real input repeats, such as a stride, once for each text.

        `simple` matches the spellings whose text alone gives the result.
        """
        match = simple(self._text, self.offset)
        if match is None:
            return parse(self)
        found = known.get(match[1])
        if found is None:
            found = parse(self)
            if self.offset == match.end() and len(known) < MOST_REMEMBERED:
                known[match[1]] = found
        else:
            self.offset = match.end()
        return found

    def at(self, start: str | tuple[str, ...]) -> bool:
        """Whether the next token starts with these characters."""
        return self._text.startswith(start, self.offset)

    def peek(self, tokens: str) -> bool:
        """Whether these punctuation marks or keywords, separated by spaces, come next."""
        start = self.offset
        is_next = self.accept(tokens)
        self.offset = start
        return is_next

    def accept(self, tokens: str) -> bool:
        """Read the tokens if they come next."""
        text, at = self._text, self.offset
        if not text.startswith(tokens[0], at):
            return False
        for literal, ends in _LITERALS[tokens]:
            if not text.startswith(literal, at):
                return False
            end = ends(text, at + len(literal))
            if end is None:
                return False
            at = end.end()
        self.offset = at
        return True

    def expect(self, tokens: str) -> None:
        """Read the tokens, which must come next."""
        text, at = self._text, self.offset
        literals = _LITERALS[tokens]
        if text.startswith(tokens, at):
            if (end := literals[-1][1](text, at + len(tokens))) is not None:
                self.offset = end.end()
                return
        if not self.accept(tokens):
            missing = next(text for text in tokens.split(" ") if not self.accept(text))
            raise self.expected(f"'{missing}'")

    def peek_keyword(self) -> str | None:
        match = match_keyword(self._text, self.offset)
        return None if match is None else match[1]

    def keyword(self) -> str:
        match = match_keyword(self._text, self.offset)
        if match is None:
            raise self.expected("a keyword")
        self.offset = match.end()
        return match[1]

    def keyword_or_string(self) -> str:
        return self.string() if self.at('"') else self.keyword()

    def boolean(self) -> bool:
        match = match_keyword(self._text, self.offset)
        if match is None or match[1] not in ("true", "false"):
            raise self.expected("true or false")
        self.offset = match.end()
        return match[1] == "true"

    def at_number(self) -> bool:
        return _number(self._text, self.offset) is not None

    def integer(self) -> int:
        match = _integer(self._text, self.offset)
        if match is None:
            raise self.expected("an integer")
        digits = match[2]
        if len(digits) > limits.NUMBER_LENGTH:
            raise self._long_number()
        self.offset = match.end()
        value = int(digits, 16 if digits[1:2] == "x" else 10)
        return -value if match[1] else value

    def _number(self) -> re.Match[str]:
        """Groups: the sign, hex digits, decimal digits, and their fraction."""
        match = _number(self._text, self.offset)
        if match is None:
            raise self.expected("a number")
        if len(match[2] or match[3]) > limits.NUMBER_LENGTH:
            raise self._long_number()
        self.offset = match.end()
        return match

    def _long_number(self) -> Error:
        return self.error(f"a number has at most {limits.NUMBER_LENGTH} characters")

    def _string_end(self, start: int) -> int:
        text, at = self._text, start + 1
        while True:
            run = _string_run(text, at)
            assert run is not None
            at = run.end()
            if text.startswith('"', at):
                return at
            if not text.startswith("\\", at) or at + 1 == len(text):
                raise self.error("this string is not closed on its line", start)
            at += 2

    def string(self) -> str:
        start = self.offset
        if not self.at('"'):
            raise self.expected("a string")
        end = self._string_end(start)
        try:
            value = unescape(self._text[start + 1 : end])
        except ValueError:
            known = r"\", \\, \n, \t and two hex digits"
            raise self.error(
                f"unknown escape in this string; there are {known}"
            ) from None
        self._skip_to(end + 1)
        return value

    def symbol_name(self) -> str:
        """Read `@name` or `@"name"`."""
        if not self.at("@"):
            raise self.expected("a symbol name such as @name")
        self.offset += 1
        if not self.at('"') and self.peek_keyword() is None:
            raise self.error("a symbol name starts with a letter, '_' or a quote")
        return self.keyword_or_string()

    def comma_list(self, element: Callable[[], T]) -> list[T]:
        """Read one or more elements."""
        items = [element()]
        while self._text.startswith(",", self.offset):
            self._skip_to(self.offset + 1)
            items.append(element())
        return items

    def bracketed(self, opener: str, element: Callable[[], T]) -> list[T]:
        """Read any number of elements between `opener` and its partner."""
        self.expect(opener)
        if self.accept(_CLOSERS[opener]):
            return []
        items = self.comma_list(element)
        self.expect(_CLOSERS[opener])
        return items

    def _balanced(self) -> str:
        """Read from an opening bracket to its partner without looking inside."""
        start = at = self.offset
        waiting: list[str] = []
        while match := _bracket(self._text, at):
            mark, at = match[0], match.end()
            if mark == '"':
                at = self._string_end(match.start()) + 1
            elif mark in _CLOSERS:
                waiting.append(_CLOSERS[mark])
            elif (
                mark == "->"
                or self._text.startswith(">=", at - 1)
                and waiting[-1] != ">"
            ):
                continue
            elif mark != waiting.pop():
                raise self.error(f"this '{mark}' has no partner", match.start())
            if not waiting:
                self._skip_to(at)
                return self._text[start:at]
        raise self.error("this bracket is never closed", start)

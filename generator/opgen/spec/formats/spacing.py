"""Where a printed format has spaces, by the rules of MLIR's generated printers."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from opgen.model import formats as f
from opgen.model.formats import Element, Format
from opgen.model.members import Member

from ..source.problems import Report
from . import lookahead as tokens
from .groups import unit_flags

# For each way that text can end, the marks that would become a part of its last token.
_WORD = "a word"
_JOINS = {_WORD: ("...",), tokens.VALUE: ("...", "-", "->"), "-": (">",), "/": ("/",)}


class Spacing:
    """Follows a format from left to right, whichever of its optional parts are printed."""

    def __init__(self) -> None:
        self._wants_space, self._after_punctuation = True, False

    def token(self, text: str) -> bool:
        """Return whether a space goes in front of the literal."""
        tight = ">)}]," if self._after_punctuation else "<>(){}[],"
        has_space = self._wants_space and (len(text) > 1 or text not in tight)
        self._wants_space = text not in "<({["
        self._after_punctuation = not (text[0] == "_" or text[0].isalpha())
        return has_space

    def item(self) -> bool:
        """Return whether a space goes in front of a variable or a directive."""
        has_space = self._wants_space or not self._after_punctuation
        self._wants_space, self._after_punctuation = True, False
        return has_space

    def space(self, text: str) -> None:
        if text != "\n":
            self._wants_space, self._after_punctuation = False, not text

    def dictionary(self) -> None:
        """A dictionary brings its own space."""
        self._after_punctuation = False


def check_spacing(format: Format, report: Report) -> None:
    """Report tokens that would be printed as one. The text starts behind a name."""
    _Checker(unit_flags(format), report).sequence(format.elements, {_WORD})


class _Checker:
    def __init__(self, flags: Collection[Member], report: Report) -> None:
        self._flags, self._report, self._spacing = flags, report, Spacing()

    def sequence(self, elements: Sequence[Element], ends: set[str]) -> set[str]:
        """`ends` are the ways that the text so far can end. Return those after `elements`."""
        for element in elements:
            if isinstance(element, f.Group):
                then = self.sequence(element.then, ends)
                ends = then | self.sequence(element.otherwise, ends)
            elif isinstance(element, f.Clauses):
                for clause in element.clauses:
                    ends = ends | self.sequence(clause.elements, ends)
            elif isinstance(element, f.Space):
                self._spacing.space(element.text)
                ends = set() if element.text else ends
            elif isinstance(element, f.Dictionary | f.Properties):
                self._spacing.dictionary()
            elif not self._is_silent(element):
                ends = self._printed(element, ends)
        return ends

    def _is_silent(self, element: Element) -> bool:
        return (
            isinstance(element, f.NoDictionary) or f.member_of(element) in self._flags
        )

    def _printed(self, element: Element, ends: set[str]) -> set[str]:
        start, spacing = tokens.start(element), self._spacing
        has_space = (
            spacing.token(element.text)
            if isinstance(element, f.Token)
            else spacing.item()
        )
        if not has_space and any(_joins(end, t) for end in ends for t in start.tokens):
            self._report.add(
                element.location,
                "this would be printed as one token with what stands before it; put ` ` between them",
            )
        is_kept = start.may_be_empty and not element.is_anchor
        return {_end(element, start), *(ends if is_kept else ())}


def _is_word(token: str) -> bool:
    return token.isidentifier() or token in (tokens.WORD, tokens.NUMBER, tokens.TYPE)


def _joins(end: str, token: str) -> bool:
    return (
        token in _JOINS.get(end, ()) or end in (_WORD, tokens.VALUE) and _is_word(token)
    )


def _end(element: Element, start: tokens.Start) -> str:
    if isinstance(element, f.Token):
        is_word = element.text[0].isalpha() or element.text[0] == "_"
        return _WORD if is_word else element.text
    if start.tokens & {tokens.VALUE, tokens.BLOCK}:
        return tokens.VALUE
    if tokens.is_shape(element):
        return ""
    is_word = any(map(_is_word, start.tokens)) or tokens.SYMBOL in start.tokens
    return _WORD if is_word or isinstance(element, f.FunctionalType) else ""

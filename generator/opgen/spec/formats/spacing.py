"""Where a printed format has spaces, by the rules of MLIR's generated printers."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from opgen.model.entries import Attribute, Element, Format

from ..source.problems import Report
from . import lookahead as tokens
from .groups import unit_flags

_DICTIONARIES = ("attr-dict", "attr-dict-with-keyword", "prop-dict")
# For each way that text can end, the marks that would become a part of its last token.
_WORD = "a word"
_JOINS = {_WORD: ("...",), tokens.VALUE: ("...", "-", "->"), "-": (">",), "/": ("/",)}


class Spacing:
    """Follows a format from left to right, whichever of its optional parts are printed."""

    def __init__(self) -> None:
        self._wants_space, self._after_punctuation = True, False

    def literal(self, text: str) -> bool:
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
    def __init__(self, flags: Collection[str], report: Report) -> None:
        self._flags, self._report, self._spacing = flags, report, Spacing()

    def sequence(self, elements: Sequence[Element], ends: set[str]) -> set[str]:
        """`ends` are the ways that the text so far can end. Return those after `elements`."""
        for element in elements:
            if element.form == "group":
                then = self.sequence(element.children, ends)
                ends = then | self.sequence(element.otherwise, ends)
            elif element.form == "oilist":
                for clause in element.children:
                    ends = ends | self.sequence(clause.children, ends)
            elif element.form == "space":
                self._spacing.space(element.text)
                ends = set() if element.text else ends
            elif element.form in _DICTIONARIES:
                self._spacing.dictionary()
            elif element.form != "no-attr-dict" and not self._is_flag(element):
                ends = self._printed(element, ends)
        return ends

    def _is_flag(self, element: Element) -> bool:
        return element.member is not None and element.member.name in self._flags

    def _printed(self, element: Element, ends: set[str]) -> set[str]:
        is_literal, start = element.form == "literal", tokens.start(element)
        has_space = (
            self._spacing.literal(element.text) if is_literal else self._spacing.item()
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
    if element.form == "literal":
        return (
            _WORD
            if element.text[0].isalpha() or element.text[0] == "_"
            else element.text
        )
    if start.tokens & {tokens.VALUE, tokens.BLOCK}:
        return tokens.VALUE
    is_shape = (
        isinstance(element.member, Attribute) and element.member.kind.form == "Shape"
    )
    is_word = any(map(_is_word, start.tokens)) or tokens.SYMBOL in start.tokens
    return (
        _WORD if is_word and not is_shape or element.form == "functional-type" else ""
    )

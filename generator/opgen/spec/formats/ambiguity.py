"""Finds formats whose printed text a parser with one token of lookahead would misread."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from opgen.model.entries import Attribute, Element, Member, Parameter

from ..source.problems import Report
from . import lookahead as tokens
from .lookahead import Tokens

# A value of these kinds may end in `: type`, so it would swallow a colon behind it.
_TAKES_COLON = ("Any", "Attribute", "Typed")


def check_ambiguity(
    elements: Sequence[Element],
    report: Report,
    follow: Tokens = frozenset(),
    present: Collection[Member] = (),
) -> None:
    """`follow` may come after `elements`, whose groups have tested for `present`."""
    for element in reversed(elements):
        own = tokens.start(element, present)
        again = own.tokens if element.form == "oilist" else frozenset()
        for branch, known in tokens.branches(element, present):
            check_ambiguity(branch, report, follow | again, known)
        for token in sorted(_clashes(element, own, follow, present))[:1]:
            shown = token if " " in token else f"`{token}`"
            report.add(
                element.location,
                f"ambiguous format: {shown} can belong to this or to what follows; add a literal that tells them apart",
            )
        _check_visible(element, own, report)
        follow = own.tokens | follow if own.may_be_empty else own.tokens


def _clashes(
    element: Element, own: tokens.Start, follow: Tokens, present: Collection[Member]
) -> set[str]:
    if element.form == "group":
        otherwise = tokens.sequence_start(element.otherwise, present)
        others = (
            otherwise.tokens | follow if otherwise.may_be_empty else otherwise.tokens
        )
        return tokens.shared(tokens.guard(element.children), others)
    found = tokens.shared(own.tokens, follow) if own.may_be_empty else set()
    if element.form == "oilist":
        keywords = [clause.children[0].text for clause in element.children]
        found |= {keyword for keyword in keywords if keywords.count(keyword) > 1}
    return found | follow & continuations(element)


def continuations(element: Element) -> set[str]:
    """Return the tokens that the element would take as more of itself."""
    found = {","} if tokens.is_list(element) or element.form == "struct" else set()
    if isinstance(member := element.member, Attribute):
        kind = member.kind.element if tokens.is_list(element) else member.kind
        assert kind is not None
        if kind.form in _TAKES_COLON or kind.form == "Str" and element.is_qualified:
            found.add(":")
        enum = kind.enum
        if enum and enum.is_flags and enum.attribute and enum.style != "string":
            if enum.style != "angle" or isinstance(member, Parameter):
                found.add(enum.separator.strip())
    return found


def _check_visible(element: Element, own: tokens.Start, report: Report) -> None:
    """The parser spots a type or attribute that has lost its name by its first literal."""
    is_tested = own.may_be_empty or tokens.is_list(element)
    if element.form == "group":
        element, is_tested = (
            next(e for e in element.children if e.form != "space"),
            True,
        )
    ref = tokens.stripped_class(element)
    if ref is not None and is_tested and not ref.opener:
        report.add(
            element.location,
            f"no literal starts the text of {ref.name}, so the parser cannot tell whether it is here; wrap this in qualified()",
        )

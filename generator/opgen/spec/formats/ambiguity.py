"""Finds formats whose printed text a parser with one token of lookahead would misread."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from opgen.model import formats as f
from opgen.model.formats import Element
from opgen.model.members import Member

from ..source.problems import Report
from . import lookahead
from .lookahead import Start, Tokens


def check_ambiguity(
    elements: Sequence[Element],
    report: Report,
    follow: Tokens = frozenset(),
    present: Collection[Member] = (),
) -> None:
    """`follow` may come after `elements`, whose groups have tested for `present`."""
    for element in reversed(elements):
        own = lookahead.start(element, present)
        again = own.tokens if isinstance(element, f.Clauses) else frozenset()
        for branch, known in lookahead.branches(element, present):
            check_ambiguity(branch, report, follow | again, known)
        if clashes := _clashes(element, own, follow, present):
            token = min(clashes)
            shown = token if " " in token else f"`{token}`"
            report.add(
                element.location,
                f"ambiguous format: {shown} can belong to this or to what follows; "
                "add a literal that tells them apart",
            )
        _check_visible(element, own, report)
        follow = own.tokens | follow if own.may_be_empty else own.tokens


def _clashes(
    element: Element, own: Start, follow: Tokens, present: Collection[Member]
) -> set[str]:
    if isinstance(element, f.Group):
        otherwise = lookahead.sequence_start(element.otherwise, present)
        others = (
            otherwise.tokens | follow if otherwise.may_be_empty else otherwise.tokens
        )
        return lookahead.shared(lookahead.guard(element), others)
    found = lookahead.shared(own.tokens, follow) if own.may_be_empty else set()
    if isinstance(element, f.Clauses):
        keywords = [clause.keyword for clause in element.clauses]
        found |= {keyword for keyword in keywords if keywords.count(keyword) > 1}
    return found | (follow & lookahead.continuations(element))


def _check_visible(element: Element, own: Start, report: Report) -> None:
    """The parser spots a type or attribute that has lost its name by its first literal."""
    is_tested = own.may_be_empty or lookahead.is_list(element)
    if isinstance(element, f.Group) and element.first is not None:
        element, is_tested = element.first, True
    ref = lookahead.stripped_class(element)
    if ref is not None and is_tested and not ref.opener:
        report.add(
            element.location,
            f"no literal starts the text of {ref.key}, so the parser cannot tell "
            "whether it is here; wrap this in qualified()",
        )

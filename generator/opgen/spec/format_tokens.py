"""Finds formats that a parser with one token of lookahead would misread."""

from __future__ import annotations

from collections.abc import Sequence

from .model import Attribute, Element, Kind, Member, Parameter, Region, Successor
from .problems import Report

# A token is its own text, or one of these classes.
VALUE, BLOCK, NUMBER, STRING, SYMBOL = (
    "a value",
    "a block",
    "a number",
    "a string",
    "a symbol",
)
TYPE, WORD = "a type", "any keyword"
Tokens = frozenset[str]

_ANY_ATTRIBUTE = frozenset(
    {NUMBER, STRING, SYMBOL, TYPE, "[", "{", "(", "true", "false", "dense"}
)
_STARTS = {
    "Integer": {NUMBER}, "Int": {NUMBER}, "Float": {NUMBER}, "Number": {NUMBER},
    "Bool": {"true", "false"}, "Unit": {"unit"}, "Str": {STRING}, "Keyword": {WORD},
    "SymbolName": {SYMBOL}, "SymbolRef": {SYMBOL}, "FlatSymbolRef": {SYMBOL},
    "Visibility": {"public", "private", "nested"}, "Dictionary": {"{"}, "Dense": {"dense"},
    "Array": {"["}, "DenseArray": {"["}, "DenseInts": {"["}, "Type": {TYPE, "("},
    "Typed": {NUMBER, STRING, "true", "false", "dense"},
    "Class": {"<"}, "Shape": {"a size"},
}  # fmt: skip
_DIRECTIVES = {
    "attr-dict": "{", "attr-dict-with-keyword": "attributes", "prop-dict": "<", "operands": VALUE,
    "regions": "{", "successors": BLOCK, "functional-type": "(", "function-signature": "(",
}  # fmt: skip
_MAY_BE_EMPTY = (
    "attr-dict",
    "attr-dict-with-keyword",
    "no-attr-dict",
    "prop-dict",
    "space",
)
# A value of these kinds may end in `: type`, so it would swallow a colon behind it.
_TAKES_COLON = ("Any", "Attribute")


def _kind_starts(kind: Kind, as_parameter: bool) -> Tokens:
    if kind.enum is not None:
        if kind.enum.style == "angle" and not as_parameter:
            return frozenset({"<"})
        return frozenset({STRING, *(name for name, _ in kind.enum.cases)})
    if kind.form == "List" and kind.element is not None:
        return _kind_starts(kind.element, as_parameter)
    return frozenset(_STARTS.get(kind.form, _ANY_ATTRIBUTE))


def _is_list(member: Member | None) -> bool:
    if isinstance(member, Attribute):
        return member.kind.form == "List"
    return member is not None and member.arity in ("variadic", "groups")


def _starts(element: Element) -> tuple[Tokens, bool]:
    """Return the tokens that can start the element, and whether it can be empty."""
    form, member = element.form, element.member
    if form == "literal":
        return frozenset({element.text}), False
    if form == "variable" and member is not None:
        is_loose = not member.is_one or _is_list(member)
        if isinstance(member, Attribute):
            return _kind_starts(member.kind, isinstance(member, Parameter)), is_loose
        start = (
            "{"
            if isinstance(member, Region)
            else BLOCK if isinstance(member, Successor) else VALUE
        )
        return frozenset({"(" if member.arity == "groups" else start}), is_loose
    if form == "type":
        target = element.children[0].member
        return frozenset({TYPE}), target is not None and not target.is_one
    if form == "group":
        then, (otherwise, may_be_empty) = _guard(element.children), _sequence_starts(
            element.otherwise
        )
        return then | otherwise, may_be_empty
    if form == "oilist":
        return frozenset().union(*(_guard(c.children) for c in element.children)), True
    starts = frozenset({_DIRECTIVES[form]} if form in _DIRECTIVES else ())
    return starts, form in _MAY_BE_EMPTY


def _guard(elements: Sequence[Element]) -> Tokens:
    """The tokens on which the parser enters a group: those of its first element."""
    return next((_starts(e)[0] for e in elements if e.form != "space"), frozenset())


def _sequence_starts(elements: Sequence[Element]) -> tuple[Tokens, bool]:
    found: Tokens = frozenset()
    for element in elements:
        starts, may_be_empty = _starts(element)
        found |= starts
        if not may_be_empty:
            return found, False
    return found, True


def check_ambiguity(
    elements: Sequence[Element],
    report: Report,
    follow: Tokens = frozenset(),
    entered: bool = False,
) -> None:
    """`follow` may come after `elements`. The first of an `entered` group is present."""
    for index, element in enumerate(elements):
        after, reaches_end = _sequence_starts(elements[index + 1 :])
        after |= follow if reaches_end else frozenset()
        starts, may_be_empty = _starts(element)
        clash: set[str] = set()
        if element.form == "group":
            otherwise, is_open = _sequence_starts(element.otherwise)
            clash |= _shared(
                _guard(element.children),
                otherwise | (after if is_open else frozenset()),
            )
            check_ambiguity(element.children, report, after, entered=True)
            check_ambiguity(element.otherwise, report, after)
        elif element.form == "oilist":
            guards = [
                token
                for clause in element.children
                for token in _guard(clause.children)
            ]
            clash |= {token for token in guards if guards.count(token) > 1} | _shared(
                starts, after
            )
            for clause in element.children:
                check_ambiguity(clause.children, report, after | starts)
        elif may_be_empty and not (entered and not index):
            clash |= _shared(starts, after)
        target = (
            element.children[0].member if element.form == "type" else element.member
        )
        if _is_list(target) or element.form == "struct":
            clash |= after & {","}
        if isinstance(target, Attribute) and target.kind.form in _TAKES_COLON:
            clash |= after & {":"}
        for token in sorted(clash)[:1]:
            shown = token if " " in token else f"`{token}`"
            advice = "add a literal that tells them apart"
            report.add(
                element.location,
                f"ambiguous format: {shown} can belong to this or to what follows; {advice}",
            )


def _shared(first: Tokens, second: Tokens) -> set[str]:
    found = set(first & second)
    if WORD in first:
        found |= {token for token in second if token.isidentifier()}
    return found

"""The tokens that each part of an assembly format can start with."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from opgen.model.entries import (
    Attribute,
    Element,
    Kind,
    Member,
    Parameter,
    Region,
    Successor,
    Value,
)
from opgen.model.expressions import Ref
from opgen.model.vocabulary import CLASSES, is_scalar_type

from .groups import members_of

# A token is its own text, or one of these classes.
VALUE, BLOCK, NUMBER = "a value", "a block", "a number"
STRING, SYMBOL, TYPE, WORD = "a string", "a symbol", "a type", "any keyword"
Tokens = frozenset[str]

_ANY_ATTRIBUTE = frozenset(
    {NUMBER, STRING, SYMBOL, TYPE, "#", *"[ { true false dense unit array loc".split()}
)
_KINDS = {
    "Integer": {NUMBER}, "Int": {NUMBER}, "Float": {NUMBER}, "Number": {NUMBER, "true", "false"},
    "Bool": {"true", "false"}, "Unit": {"unit"}, "Str": {STRING}, "Keyword": {WORD},
    "SymbolName": {SYMBOL}, "SymbolRef": {SYMBOL}, "FlatSymbolRef": {SYMBOL},
    "Visibility": {"public", "private", "nested"}, "Dictionary": {"{"}, "Dense": {"dense"},
    "Array": {"["}, "DenseArray": {"["}, "DenseInts": {"["}, "Type": {TYPE},
    "Typed": {NUMBER, STRING, "#", "true", "false", "dense"}, "Shape": {NUMBER, "?", "*"},
    "Verbatim": {"<"},
}  # fmt: skip
_DIRECTIVES = {
    "attr-dict": "{", "attr-dict-with-keyword": "attributes", "prop-dict": "<",
    "operands": VALUE, "regions": "{", "successors": BLOCK, "functional-type": "(",
    "function-signature": "(",
}  # fmt: skip
_MAY_BE_EMPTY = (
    "attr-dict",
    "attr-dict-with-keyword",
    "no-attr-dict",
    "prop-dict",
    "space",
)


class Start(NamedTuple):
    tokens: Tokens
    may_be_empty: bool


def shared(first: Tokens, second: Tokens) -> set[str]:
    """Return the tokens that fit both, by their most exact name."""
    return {
        token
        for one, other in ((first, second), (second, first))
        for token in one
        if any(_covers(kind, token) for kind in other)
    }


def _covers(kind: str, token: str) -> bool:
    if kind == TYPE:
        is_class = token in CLASSES and token not in ("function", "shaped")
        return (
            token in (TYPE, "(")
            or is_scalar_type(token)
            or is_class
            and token.islower()
        )
    if kind == WORD:
        return token in (WORD, TYPE) or token.isidentifier()
    return kind == token or (kind, token) == (NUMBER, "-")


def subject(element: Element) -> Member | None:
    """Return the member that a variable or a `type` directive shows."""
    return element.children[0].member if element.form == "type" else element.member


def stripped_class(element: Element) -> Ref | None:
    """Return the dialect's class whose name the element leaves out, as ODS does."""
    member, ref = subject(element), None
    if any(each.is_qualified for each in element.walk()):
        return None
    if isinstance(member, Value) and element.form == "type" and member.is_one:
        ref = member.pattern.common_class()
    elif isinstance(member, Attribute):
        kind = _listed(member.kind)
        ref = (
            kind.ref if kind.form == "Class" or isinstance(member, Parameter) else None
        )
    return ref if ref is not None and ref.package else None


def _listed(kind: Kind) -> Kind:
    return kind.element if kind.form == "List" and kind.element else kind


def is_list(element: Element) -> bool:
    """Whether the element reads on after a comma."""
    member = subject(element)
    if not isinstance(member, Attribute):
        return member is not None and member.arity in ("variadic", "groups")
    if element.is_qualified and not isinstance(member, Parameter):
        return False
    return member.kind.form == "List"


def _attribute_tokens(element: Element, member: Attribute) -> Tokens:
    kind, is_parameter = _listed(member.kind), isinstance(member, Parameter)
    if element.is_qualified and not is_parameter:
        return _ANY_ATTRIBUTE
    if kind.form == "Integer" and kind.scalar == "i1":
        return frozenset(_KINDS["Number"])
    if kind.enum is None:
        return frozenset(_KINDS.get(kind.form, _ANY_ATTRIBUTE))
    if kind.enum.style == "angle" and not is_parameter:
        return frozenset({"<"})
    return frozenset({STRING, *(name for name, _ in kind.enum.cases)})


def _member_tokens(element: Element, member: Member) -> Tokens:
    if ref := stripped_class(element):
        is_type = (
            not isinstance(member, Attribute) or _listed(member.kind).form == "Type"
        )
        return frozenset({ref.opener or "<", TYPE if is_type else "#"})
    if isinstance(member, Attribute):
        return _attribute_tokens(element, member)
    if member.arity == "groups":
        return frozenset({"("})
    if isinstance(member, Region | Successor):
        return frozenset({"{" if isinstance(member, Region) else BLOCK})
    return frozenset({TYPE if element.form == "type" else VALUE})


def _may_be_absent(element: Element, member: Member) -> bool:
    if isinstance(member, Parameter):
        return not member.is_required or member.kind.form in ("List", "Shape")
    if isinstance(member, Attribute):
        return not member.is_one and member.default is None or is_list(element)
    return not member.is_one


def start(element: Element, present: Collection[Member] = ()) -> Start:
    """`present` are the members that the groups around the element have tested for."""
    form, member = element.form, subject(element)
    if form == "literal":
        return Start(frozenset({element.text}), False)
    if member is not None:
        may_be_empty = _may_be_absent(element, member) and member not in present
        return Start(_member_tokens(element, member), may_be_empty)
    if form == "group":
        otherwise = sequence_start(element.otherwise, present)
        return Start(guard(element.children) | otherwise.tokens, otherwise.may_be_empty)
    if form == "oilist":
        return Start(
            frozenset().union(*(guard(c.children) for c in element.children)), True
        )
    if form == "struct":
        members = list(members_of(element))
        is_needed = any(
            m in present or getattr(m, "is_required", False) for m in members
        )
        return Start(frozenset({WORD}), not is_needed)
    tokens = (
        [TYPE] if form == "type" else [_DIRECTIVES[form]] if form in _DIRECTIVES else []
    )
    return Start(frozenset(tokens), form in _MAY_BE_EMPTY)


def guard(elements: Sequence[Element]) -> Tokens:
    """Return the tokens on which the parser enters a group: those of its first element."""
    return next((start(e).tokens for e in elements if e.form != "space"), frozenset())


def sequence_start(
    elements: Sequence[Element], present: Collection[Member] = ()
) -> Start:
    found: Tokens = frozenset()
    for element in elements:
        tokens, may_be_empty = start(element, present)
        found |= tokens
        if not may_be_empty:
            return Start(found, False)
    return Start(found, True)


def branches(
    element: Element, present: Collection[Member] = ()
) -> Iterator[tuple[tuple[Element, ...], list[Member]]]:
    """Yield each sequence inside a group or an oilist, and who is present if it is read."""
    if element.form == "group":
        anchored = list(members_of(element.anchor))
        for branch in (element.children, element.otherwise):
            is_sure = len(anchored) == 1 and element.anchor in branch
            yield branch, [*present, *anchored * is_sure]
    for clause in element.children if element.form == "oilist" else ():
        members = list(dict.fromkeys(members_of(clause)))
        yield clause.children, [*present, *members * (len(members) == 1)]

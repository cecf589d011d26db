"""The tokens that each part of an assembly format can start with."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, assert_never

from opgen.model import formats as f
from opgen.model import kinds as k
from opgen.model.formats import Element
from opgen.model.kinds import Atom, Kind
from opgen.model.members import Attribute, Member, Parameter, Region, Successor, Value
from opgen.model.references import Ref
from opgen.model.vocabulary import is_scalar_type

# A token is its own text, or one of these classes.
VALUE, BLOCK, NUMBER = "a value", "a block", "a number"
STRING, SYMBOL, TYPE, WORD = "a string", "a symbol", "a type", "any keyword"
Tokens = frozenset[str]

_ANY_ATTRIBUTE = {
    NUMBER,
    STRING,
    SYMBOL,
    TYPE,
    *"# [ { true false dense unit array loc".split(),
}
_ANY_NUMBER = {NUMBER, "true", "false"}
_ATOMS = {
    Atom.AFFINE_MAP: {"#", "affine_map"},
    Atom.INTEGER_SET: {"#", "affine_set"},
    Atom.ANY: _ANY_ATTRIBUTE,
    Atom.ATTRIBUTE: _ANY_ATTRIBUTE,
    Atom.BOOL: {"true", "false"},
    Atom.DICTIONARY: {"{"},
    Atom.FLOAT: {NUMBER},
    Atom.INT: {NUMBER},
    Atom.KEYWORD: {WORD},
    Atom.SHAPE: {NUMBER, "?", "*"},
    Atom.STR: {STRING},
    Atom.SYMBOL_NAME: {SYMBOL},
    Atom.UNIT: {"unit"},
    Atom.VERBATIM: {"<"},
    Atom.VISIBILITY: {"public", "private", "nested"},
}
_SECTIONS = {
    "operands": [VALUE],
    "results": [],
    "regions": ["{"],
    "successors": [BLOCK],
}
_TYPE_STARTS = (TYPE, "(", "tensor", "vector", "memref", "complex", "tuple")


class Start(NamedTuple):
    tokens: Tokens
    may_be_empty: bool


def _start(*tokens: str, may_be_empty: bool = False) -> Start:
    return Start(frozenset(tokens), may_be_empty)


_DIRECTIVES: dict[f.DirectiveName, Start] = {
    "assignments": _start(VALUE, may_be_empty=True),
    "counters": _start(VALUE, may_be_empty=True),
    "map-indices": _start(VALUE, NUMBER, "(", "symbol", may_be_empty=True),
    "map-operands": _start("#", "affine_map", "affine_set"),
    "mixed": _start(VALUE, NUMBER, may_be_empty=True),
    "parenthesized-types": _start(TYPE),
    "type-list": _start(TYPE),
}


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
        return token in _TYPE_STARTS or is_scalar_type(token)
    if kind == WORD:
        return token in (WORD, TYPE) or token.isidentifier()
    return kind == token or (kind, token) == (NUMBER, "-")


def stripped_class(element: Element) -> Ref | None:
    """Return the dialect's class whose name the element leaves out, as ODS does."""
    member, cls = f.subject_of(element), None
    if member is None or any(each.is_qualified for each in element.walk()):
        return None
    if isinstance(member, Value) and isinstance(element, f.Types) and member.is_one:
        cls = member.pattern.common_class()
    elif isinstance(member, Attribute):
        kind = k.unlisted(member.kind)
        if isinstance(kind, k.ClassKind):
            cls = kind.ref
        elif isinstance(kind, k.TypeKind) and isinstance(member, Parameter):
            cls = kind.cls
    return cls if isinstance(cls, Ref) else None


def is_list(element: Element) -> bool:
    """Whether the element reads on after a comma."""
    member = f.subject_of(element)
    if not isinstance(member, Attribute):
        return member is not None and member.arity in ("variadic", "groups")
    if element.is_qualified and not isinstance(member, Parameter):
        return False
    return isinstance(member.kind, k.ListKind)


def _kind_tokens(kind: Kind, is_parameter: bool) -> set[str]:
    match kind:
        case k.AtomKind(atom):
            return _ATOMS[atom]
        case k.IntegerKind(scalar):
            return _ANY_NUMBER if scalar == "i1" else {NUMBER}
        case k.FloatKind():
            return {NUMBER}
        case k.NumberKind():
            return _ANY_NUMBER
        case k.EnumKind(enum):
            if enum.style == "angle" and not is_parameter:
                return {"<"}
            return {STRING, *(name for name, _ in enum.cases)}
        case k.SymbolKind():
            return {SYMBOL}
        case k.TypeKind():
            return {TYPE}
        case k.TypedKind():
            return {*_ANY_NUMBER, STRING, "#", "dense"}
        case k.DenseKind():
            return {"dense"}
        case k.ArrayKind() | k.DenseArrayKind() | k.DenseIntsKind():
            return {"["}
        case k.ClassKind() | k.ListKind():
            return _ANY_ATTRIBUTE
        case _:
            assert_never(kind)


def _member_tokens(element: Element, member: Member) -> set[str]:
    if ref := stripped_class(element):
        return {ref.opener or "<", TYPE if ref.section == "types" else "#"}
    if isinstance(member, Attribute):
        is_parameter = isinstance(member, Parameter)
        if element.is_qualified and not is_parameter:
            return _ANY_ATTRIBUTE
        return _kind_tokens(k.unlisted(member.kind), is_parameter)
    if member.arity == "groups":
        return {"("}
    if isinstance(member, Region | Successor):
        return {"{" if isinstance(member, Region) else BLOCK}
    return {TYPE if isinstance(element, f.Types) else VALUE}


def _may_be_absent(element: Element, member: Member) -> bool:
    if isinstance(member, Parameter):
        is_listed = isinstance(member.kind, k.ListKind) or member.kind.is_a(Atom.SHAPE)
        return not member.is_required or is_listed
    if isinstance(member, Attribute):
        return not member.has_value or is_list(element)
    return not member.is_one


def start(element: Element, present: Collection[Member] = ()) -> Start:
    """`present` are the members that the groups around the element have tested for."""
    match element:
        case f.Token(text):
            return _start(text)
        case f.Variable() | f.Types():
            member = f.subject_of(element)
            if member is None:
                return _start(TYPE)
            may_be_empty = _may_be_absent(element, member) and member not in present
            return _start(*_member_tokens(element, member), may_be_empty=may_be_empty)
        case f.Section(name):
            return _start(*_SECTIONS[name])
        case f.FunctionalType() | f.Signature():
            return _start("(")
        case f.Dictionary(has_keyword):
            return _start("attributes" if has_keyword else "{", may_be_empty=True)
        case f.Properties():
            return _start("<", may_be_empty=True)
        case f.NoDictionary() | f.Space():
            return _start(may_be_empty=True)
        case f.Group():
            otherwise = sequence_start(element.otherwise, present)
            return Start(guard(element) | otherwise.tokens, otherwise.may_be_empty)
        case f.Clauses(clauses):
            return _start(*(clause.keyword for clause in clauses), may_be_empty=True)
        case f.Struct():
            is_needed = any(
                member in present
                or (isinstance(member, Attribute) and member.is_required)
                for member in element.members()
            )
            return _start(WORD, may_be_empty=not is_needed)
        case f.Directive(name):
            return _DIRECTIVES[name]
        case f.Custom() | f.Clause() | f.Reference() | f.Parameters():
            return _start()
        case _:
            assert_never(element)


def guard(group: f.Group) -> Tokens:
    """Return the tokens on which the parser enters a group."""
    return start(group.first).tokens if group.first else frozenset()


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
) -> Iterator[tuple[tuple[Element, ...], Collection[Member]]]:
    """Yield each sequence inside a group or an oilist, and who is present if it is read."""
    if isinstance(element, f.Group):
        anchored = element.anchor.members()
        for branch in (element.then, element.otherwise):
            is_sure = len(anchored) == 1 and element.anchor in branch
            yield branch, [*present, *anchored] if is_sure else present
    elif isinstance(element, f.Clauses):
        for clause in element.clauses:
            members = set(clause.members())
            yield clause.elements, (
                [*present, *members] if len(members) == 1 else present
            )


def continuations(element: Element) -> set[str]:
    """Return the tokens that the element would take as more of itself."""
    found = {","} if is_list(element) or isinstance(element, f.Struct) else set()
    if isinstance(element, f.Directive) and _DIRECTIVES[element.name].may_be_empty:
        found.add(",")
    if isinstance(element, f.Directive) and element.name == "map-operands":
        found.add("[")
    if isinstance(member := f.member_of(element), Attribute):
        kind = k.unlisted(member.kind) if is_list(element) else member.kind
        # These may end in `: type`.
        is_open = kind.is_a(Atom.ANY, Atom.ATTRIBUTE) or isinstance(kind, k.TypedKind)
        if is_open or (kind.is_a(Atom.STR) and element.is_qualified):
            found.add(":")
        enum = k.enum_of(kind)
        if enum and enum.is_flags and enum.attribute and enum.style != "string":
            if enum.style != "angle" or isinstance(member, Parameter):
                found.add(enum.separator.strip())
    return found


def is_shape(element: Element) -> bool:
    member = f.member_of(element)
    return isinstance(member, Attribute) and member.kind.is_a(Atom.SHAPE)

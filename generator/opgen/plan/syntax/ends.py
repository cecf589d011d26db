"""Where the text of a format, or of one of its parts, could run into what follows it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from opgen.model.entries import Attribute, Element, Format, Member, Op
from opgen.spec.formats import lookahead as tokens
from opgen.spec.formats.ambiguity import continuations
from opgen.spec.formats.groups import can_be_absent
from opgen.spec.formats.lookahead import Tokens

# Among an op's last words, this stands for those that start a type or an attribute.
_BUILTIN_WORDS = "#"
# What starts like this may end in the name of a type or an attribute.
_ENDS_IN_NAME = (tokens.TYPE, "#", "dense")
# With a bracket, these start an attribute. A format that has them is not refused.
_BRACKETED_WORDS = (
    "affine_map affine_set dense_resource distinct sparse strided".split()
)


class Tail(NamedTuple):
    """The optional parts at the end of an op."""

    # The parser looks for the end of the op before it tries one of these.
    guarded: tuple[Element, ...]
    # The words that start them. The printer starts the next op with none of these.
    words: tuple[str, ...]


def has_line_break(format: Format) -> bool:
    return any(e.form == "space" and e.text == "\n" for e in format.walk())


def op_tail(op: Op, format: Format) -> Tail:
    ahead = {tokens.STRING, tokens.BLOCK}
    if "terminator" not in op.traits:
        ahead.add(tokens.VALUE)
    guarded: list[Element] = []
    words: set[str] = set()
    for element, starts in _open_ends(format.elements, _empty_sections(op)):
        own = {_word(token) for token in starts} - {""}
        if starts & ahead:
            guarded.append(element)
            own.discard("loc")
        elif own and "loc" not in own and not has_line_break(format):
            # Otherwise the op's own word looks just like the start of what follows.
            guarded.append(element)
        words |= own
    return Tail(tuple(guarded), tuple(sorted(words)))


def _word(token: str) -> str:
    if token in (tokens.TYPE, "#"):
        return _BUILTIN_WORDS
    return token if token.replace(".", "_").replace("$", "_").isidentifier() else ""


def _empty_sections(op: Op) -> set[str]:
    sections = {"operands": op.operands, "results": op.results, "regions": op.regions}
    return {
        name
        for name, members in sections.items()
        if not any(member.is_one for member in members)
    }


def _open_ends(
    elements: Sequence[Element], empty: Collection[str]
) -> Iterator[tuple[Element, Tokens]]:
    for element, start in _last_parts(elements, empty):
        if start.may_be_empty:
            yield element, start.tokens


def _last_parts(
    elements: Sequence[Element],
    empty: Collection[str] = (),
    present: Collection[Member] = (),
) -> Iterator[tuple[Element, tokens.Start]]:
    """Yield each part behind which the text may end. The `empty` sections may have no text."""
    for element in reversed(elements):
        for branch, known in tokens.branches(element, present):
            yield from _last_parts(branch, empty, known)
        start = tokens.start(element, present)
        section = element.children[0] if element.form == "type" else element
        if element.form in ("operands", "successors") or section.form in empty:
            start = tokens.Start(start.tokens, True)
        yield element, start
        if not start.may_be_empty:
            return


def has_open_end(format: Format) -> bool:
    """Whether the parser of a type or attribute may read on behind a body that is whole."""
    first = next((e for e in format.elements if e.form != "space"), None)
    for element, start in _last_parts(format.elements):
        # Without its first part the body is empty, or starts with a later one.
        if start.may_be_empty and start.tokens and element is not first:
            return True
        if continuations(element) or _is_bare_shape(element):
            return True
    return False


def _is_bare_shape(element: Element) -> bool:
    return isinstance(element.member, Attribute) and element.member.kind.form == "Shape"


def needed_attributes(format: Format) -> list[Attribute]:
    """Return the attributes in whose absence a literal could be read as one: `sparse<`."""
    parts = format.walk()
    found: list[Attribute] = []
    seen: list[Attribute] = []
    for index, part in enumerate(parts):
        if isinstance(part.member, Attribute):
            if can_be_absent(part.member) and "dense" in tokens.start(part).tokens:
                seen.append(part.member)
        elif part.form == "literal" and part.text in _BRACKETED_WORDS:
            if tokens.sequence_start(parts[index + 1 :]).tokens & {"<", "["}:
                found = list(seen)
    return found


def before_angle(format: Format) -> list[Element]:
    """Return the types and attributes that a `<` may follow without a space."""
    found: list[Element] = []
    _scan(format.elements, _Next(False, False), found)
    return found


class _Next(NamedTuple):
    """Whether the text from some place on may start with `<`, and with no space before it."""

    is_angle: bool
    is_tight: bool

    def either(self, other: _Next) -> _Next:
        return _Next(self.is_angle or other.is_angle, self.is_tight or other.is_tight)


def _scan(elements: Sequence[Element], after: _Next, found: list[Element]) -> _Next:
    for element in reversed(elements):
        if element.form == "space":
            is_angle = after.is_angle and not element.text
            after = _Next(is_angle, is_angle)
        elif element.form == "literal":
            after = _Next(element.text == "<", element.text == "<")
        elif element.form == "group":
            then = _scan(element.children, after, found)
            after = then.either(_scan(element.otherwise, after, found))
        elif element.form == "oilist":
            for clause in reversed(element.children):
                after = after.either(_scan(clause.children, after, found))
        else:
            start = tokens.start(element)
            if after.is_tight and _may_end_in_name(element, start):
                found.append(element)
            own = _Next("<" in start.tokens and element.form != "prop-dict", False)
            after = own.either(after) if start.may_be_empty else own
    return after


def _may_end_in_name(element: Element, start: tokens.Start) -> bool:
    if element.form in ("type", "functional-type", "function-signature", "struct"):
        return True
    return not start.tokens.isdisjoint(_ENDS_IN_NAME)

"""Where the text of a format, or of one of its parts, could run into what follows it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from opgen.model import formats as f
from opgen.model.entries import Op
from opgen.model.formats import Element, Format
from opgen.model.members import Attribute, Member
from opgen.spec.formats import lookahead
from opgen.spec.formats.groups import can_be_absent
from opgen.spec.formats.lookahead import Start

# Among an op's last words, this stands for those that start a type or an attribute.
_BUILTIN_WORDS = "#"
# What starts like this may end in the name of a type or an attribute.
_ENDS_IN_NAME = (lookahead.TYPE, "#", "dense")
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
    return any(isinstance(e, f.Space) and e.text == "\n" for e in format.all_elements)


def op_tail(op: Op, format: Format) -> Tail:
    ahead = {lookahead.STRING, lookahead.BLOCK}
    if "terminator" not in op.traits:
        ahead.add(lookahead.VALUE)
    guarded: list[Element] = []
    words: set[str] = set()
    for element, start in _last_parts(format.elements, _empty_sections(op)):
        if not start.may_be_empty:
            continue
        own = {_word(token) for token in start.tokens} - {""}
        if start.tokens & ahead:
            guarded.append(element)
            own.discard("loc")
        elif own and "loc" not in own and not has_line_break(format):
            # Otherwise the op's own word looks just like the start of what follows.
            guarded.append(element)
        words |= own
    return Tail(tuple(guarded), tuple(sorted(words)))


def _word(token: str) -> str:
    if token in (lookahead.TYPE, "#"):
        return _BUILTIN_WORDS
    return token if token.replace(".", "_").replace("$", "_").isidentifier() else ""


def _empty_sections(op: Op) -> set[str]:
    sections = {"operands": op.operands, "results": op.results, "regions": op.regions}
    return {
        name for name, members in sections.items() if not any(m.is_one for m in members)
    }


def _last_parts(
    elements: Sequence[Element],
    empty: Collection[str] = (),
    present: Collection[Member] = (),
) -> Iterator[tuple[Element, Start]]:
    """Yield each part behind which the text may end. The `empty` sections may have no text."""
    for element in reversed(elements):
        for branch, known in lookahead.branches(element, present):
            yield from _last_parts(branch, empty, known)
        start = lookahead.start(element, present)
        section = element.target if isinstance(element, f.Types) else element
        if isinstance(section, f.Section):
            is_list = section is element and section.name in ("operands", "successors")
            start = Start(start.tokens, is_list or section.name in empty)
        yield element, start
        if not start.may_be_empty:
            return


def is_open(format: Format) -> bool:
    """Whether the parser of a type or attribute may read on behind an empty body."""
    start = lookahead.sequence_start(format.elements)
    return start.may_be_empty and bool(start.tokens - {"<"})


def has_open_end(format: Format) -> bool:
    """Whether it may read on behind a body that is whole."""
    first = next((e for e in format.elements if not isinstance(e, f.Space)), None)
    for element, start in _last_parts(format.elements):
        # Without its first part the body is empty, or starts with a later one.
        if start.may_be_empty and start.tokens and element is not first:
            return True
        if lookahead.continuations(element) or lookahead.is_shape(element):
            return True
    return False


def needed_attributes(format: Format) -> list[Attribute]:
    """Return the attributes in whose absence a literal could be read as one: `sparse<`."""
    parts = format.all_elements
    found: list[Attribute] = []
    seen: list[Attribute] = []
    for index, part in enumerate(parts):
        if isinstance(member := f.member_of(part), Attribute):
            if can_be_absent(member) and "dense" in lookahead.start(part).tokens:
                seen.append(member)
        elif isinstance(part, f.Token) and part.text in _BRACKETED_WORDS:
            if lookahead.sequence_start(parts[index + 1 :]).tokens & {"<", "["}:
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
        if isinstance(element, f.Space):
            is_angle = after.is_angle and not element.text
            after = _Next(is_angle, is_angle)
        elif isinstance(element, f.Token):
            after = _Next(element.text == "<", element.text == "<")
        elif isinstance(element, f.Group):
            then = _scan(element.then, after, found)
            after = then.either(_scan(element.otherwise, after, found))
        elif isinstance(element, f.Clauses):
            for clause in reversed(element.clauses):
                after = after.either(_scan(clause.elements, after, found))
        else:
            start = lookahead.start(element)
            if after.is_tight and _may_end_in_name(element, start):
                found.append(element)
            own = _Next(
                "<" in start.tokens and not isinstance(element, f.Properties), False
            )
            after = own.either(after) if start.may_be_empty else own
    return after


def _may_end_in_name(element: Element, start: Start) -> bool:
    if isinstance(element, f.Types | f.FunctionalType | f.Signature | f.Struct):
        return True
    return not start.tokens.isdisjoint(_ENDS_IN_NAME)

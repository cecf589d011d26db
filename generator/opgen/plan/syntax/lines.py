"""Plans the reader for an op's usual line: as it is printed, with no optional part.

The reader must agree with the parser on every line that it takes. A format for which
that is in doubt gets none.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from opgen.model import formats as f
from opgen.model.entries import Definition, Op
from opgen.model.expressions import Written
from opgen.model.formats import Element
from opgen.model.members import Attribute, Value
from opgen.spec.formats.lookahead import stripped_class
from opgen.spec.formats.spacing import Spacing

from ..steps import Step
from . import line_steps as s
from .creating import creation
from .parse_steps import Create, Derived
from .shape import Syntax, may_be_left_out
from .slots import Slot, slot_of, types_slot

# Text that could join the piece before it, the piece after it, or itself.
_joins = re.compile(r"^[\w$.<-]|[\w$]$|[\w$]\.|-(?!>)|//").search
# What starts the next op, or the location of this one.
_BEHIND_OP = ("%", "loc")
# Among the detours, this stands for whatever may start an attribute.
_ATTRIBUTE = "#"
_NO_ATTRIBUTE = (":", ",", ")", "]")


@dataclass(frozen=True)
class LinePlan:
    steps: tuple[Step, ...]
    # Each attribute on the line, with the token that ends it.
    followers: tuple[tuple[Attribute, str], ...]


class _Unfit(Exception):
    pass


@dataclass
class _Stretch:
    """A piece, or the start of the line, with the literal text behind it."""

    slot: Slot | None
    text: str = ""
    tokens: list[str] = field(default_factory=list)


def plan_line(op: Op, syntax: Syntax) -> LinePlan | None:
    *checks, create = creation(op, syntax.format)
    assert isinstance(create, Create)
    if checks or create.sizes or op.regions or op.successors:
        return None
    try:
        start, *pieces = _Cutter().cut(syntax.format.elements)
    except _Unfit:
        return None
    followers = {
        piece.slot.holds: (*piece.tokens, _BEHIND_OP[0])[0]
        for piece in pieces
        if piece.slot is not None and isinstance(piece.slot.holds, Attribute)
    }
    left_out = [each for each in op.attributes if each not in followers]
    read = _attributes_read(create)
    if not pieces or any(each.is_required or each in read for each in left_out):
        return None
    needed = tuple(each for each in followers if each in read)
    steps = (
        *_cuts(start, pieces),
        s.FindProperties(tuple(followers), needed),
        s.GiveParts(create),
    )
    return LinePlan(steps, tuple(followers.items()))


def has_plain_text(definition: Definition) -> bool:
    """Whether it is a shaped type whose text is `<2x3xf32>` and no more."""
    format = definition.format
    if format is None or not definition.is_shaped or len(definition.parameters) != 2:
        return False
    if definition.hook("parse") or definition.hook("print"):
        return False
    written = [
        each.text if isinstance(each, f.Token) else f.member_of(each)
        for each in format.elements
        if not isinstance(each, f.Space)
    ]
    shape, element = definition.parameters
    return shape.name == "shape" and written == ["<", shape, element, ">"]


def _attributes_read(create: Create) -> set[Attribute]:
    return {
        node.part
        for run in (*create.operand_types, *create.result_types)
        if isinstance(run, Derived) and run.type is not None
        for node in run.type.walk()
        if isinstance(node, Written) and isinstance(node.part, Attribute)
    }


def _cuts(start: _Stretch, pieces: Sequence[_Stretch]) -> Iterator[Step]:
    if start.tokens:
        yield s.DropStart(start.text.lstrip())
    if pieces[-1].tokens:
        yield s.DropEnd(pieces[-1].text)
    for piece, following in zip(pieces, (*pieces[1:], None), strict=True):
        slot, separator = piece.slot, piece.text if following else ""
        assert slot is not None
        if slot.is_type:
            yield s.CutTypes(slot, separator)
        elif _is_operand(slot):
            yield s.CutValues(slot, separator)
        else:
            is_before_value = following is not None and _is_operand(following.slot)
            yield s.CutAttribute(slot, separator, is_before_value)


def _is_operand(slot: Slot | None) -> bool:
    return not (slot is None or slot.is_type or isinstance(slot.holds, Attribute))


class _Cutter:
    def __init__(self) -> None:
        self._stretches = [_Stretch(None)]
        self._spacing = Spacing()
        # The tokens that would lead the parser into a part that has been left out.
        self._detours: set[str] = set()

    def cut(self, elements: Sequence[Element]) -> list[_Stretch]:
        for element in elements:
            self._element(element)
        if self._detours.intersection((*_BEHIND_OP, _ATTRIBUTE)):
            raise _Unfit
        for stretch in self._stretches:
            # No piece follows the last, and the runtime has taken the name whole.
            text = stretch.text + (" " if stretch is self._stretches[-1] else "")
            if _joins(text if stretch.slot else " " + text):
                raise _Unfit
        return self._stretches

    def _element(self, element: Element) -> None:
        if isinstance(element, f.Token):
            self._token(element.text, self._spacing.token(element.text))
        elif isinstance(element, f.Space) and element.text != "\n":
            self._stretches[-1].text += element.text
            self._spacing.space(element.text)
        elif isinstance(element, f.Dictionary):
            self._detours.add("attributes" if element.has_keyword else "{")
            self._spacing.dictionary()
        elif isinstance(element, f.Properties):
            self._detours.add("<")
            self._spacing.dictionary()
        elif isinstance(element, f.Group) and not element.otherwise:
            self._group(element)
        elif isinstance(element, f.Clauses):
            for clause in element.clauses:
                self._leave_out(clause.elements)
        elif isinstance(element, f.FunctionalType):
            self._token("(", self._spacing.item())
            self._piece(types_slot(element.inputs), has_space=False)
            self._token(")", has_space=False)
            self._token("->", has_space=True)
            self._piece(types_slot(element.results), has_space=True)
        elif _is_plain(element):
            self._piece(slot_of(element), self._spacing.item())
        elif not isinstance(element, f.NoDictionary):
            raise _Unfit

    def _group(self, group: f.Group) -> None:
        """Operands are usually there, as in a yield. Attributes are usually not."""
        if _is_plain(group.anchor) and not isinstance(
            slot_of(group.anchor).holds, Attribute
        ):
            for element in group.then:
                self._element(element)
        else:
            self._leave_out(group.then)

    def _token(self, text: str, has_space: bool) -> None:
        last = self._stretches[-1]
        is_in_list = last.slot is not None and not last.slot.is_one and not last.tokens
        if text in self._detours or text == "," and is_in_list:
            raise _Unfit
        if _ATTRIBUTE in self._detours and text not in _NO_ATTRIBUTE:
            raise _Unfit
        self._detours.clear()
        last.text += f" {text}" if has_space else text
        last.tokens.append(text)

    def _piece(self, slot: Slot, has_space: bool) -> None:
        last, holds = self._stretches[-1], slot.holds
        if isinstance(holds, Value) and holds.arity not in ("one", "variadic"):
            raise _Unfit
        # The runtime takes no piece that starts with a brace.
        is_astray = bool(self._detours - {"{"}) and not _is_operand(slot)
        if is_astray or last.slot is not None and not last.tokens:
            raise _Unfit
        self._detours.clear()
        last.text += " " if has_space else ""
        self._stretches.append(_Stretch(slot))

    def _leave_out(self, elements: Sequence[Element]) -> None:
        spoken = [each for each in elements if not isinstance(each, f.Space)]
        if isinstance(spoken[0], f.Token):
            self._detours.add(spoken[0].text)
        elif isinstance(spoken[0], f.Variable):
            self._detours.add(_ATTRIBUTE)
        else:
            raise _Unfit
        for element in elements:
            if isinstance(element, f.Token):
                self._spacing.token(element.text)
            elif isinstance(element, f.Space):
                self._spacing.space(element.text)
            elif not isinstance(member := f.member_of(element), Attribute):
                raise _Unfit
            elif not member.is_unit:
                self._spacing.item()


def _is_plain(element: Element) -> bool:
    """Whether it stands for operands, types or an attribute, and is always written."""
    if isinstance(element, f.Types):
        return stripped_class(element) is None
    if isinstance(element, f.Section):
        return element.name == "operands"
    if not isinstance(element, f.Variable):
        return False
    return not element.is_qualified and not may_be_left_out(element)

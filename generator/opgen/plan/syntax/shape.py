"""What the parser and the printer of one format must agree on."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model import formats as f
from opgen.model.entries import Entry, Op
from opgen.model.formats import Element, Format
from opgen.model.members import Attribute, Member, Parameter, Region
from opgen.spec.formats.groups import unit_flags
from opgen.spec.formats.lookahead import stripped_class

from .ends import op_tail
from .parse_steps import Item
from .slots import Slot, filled_slots, slot_of


@dataclass(frozen=True)
class Syntax:
    entry: Entry
    format: Format
    # The unit attributes that have no text of their own.
    flags: frozenset[Member]
    # The optional parts that could be taken for the start of the next op.
    open_ends: tuple[Element, ...]

    def is_flag(self, element: Element) -> bool:
        return f.member_of(element) in self.flags

    def is_body(self, member: Member | None) -> bool:
        """Whether this is the region whose arguments stand in a function's signature."""
        if not isinstance(self.entry, Op) or not self.format.has(f.Signature):
            return False
        return member is self.entry.regions[0]


def syntax_of(entry: Entry, format: Format) -> Syntax:
    if not isinstance(entry, Op):
        return Syntax(entry, format, frozenset(), ())
    return Syntax(entry, format, unit_flags(format), op_tail(entry, format).guarded)


def left_out_region(op: Op, format: Format) -> Region | None:
    """Return the implied region, unless the format has a place for it."""
    if op.implied_body is None or Slot("regions") in filled_slots(format):
        return None
    return None if format.shows(op.regions[0]) else op.regions[0]


def item_of(element: Element) -> Item:
    return Item(element, slot_of(element), stripped_class(element))


def may_be_left_out(element: Element) -> bool:
    """Whether an attribute or a parameter has no text if it is absent, group or no group."""
    member = f.member_of(element)
    if element.is_anchor or not isinstance(member, Attribute):
        return False
    return not (
        member.is_required if isinstance(member, Parameter) else member.has_value
    )

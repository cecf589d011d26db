"""What a parser holds on to until it makes the op, the type or the attribute."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from opgen.model import formats as f
from opgen.model.entries import Op
from opgen.model.formats import DirectiveName, Element, Format, SectionName
from opgen.model.members import Member, Region


@dataclass(frozen=True)
class Slot:
    # A directive's name stands for the names that it gives a region's arguments.
    holds: (
        Member
        | SectionName
        | DirectiveName
        | Literal["attributes", "properties", "signature"]
    )
    # Whether it holds the types of those values, and not the values.
    is_type: bool = False

    @property
    def is_one(self) -> bool:
        return isinstance(self.holds, Member) and self.holds.is_one

    @property
    def is_one_region(self) -> bool:
        return self.is_one and isinstance(self.holds, Region)


ATTRIBUTES, PROPERTIES = Slot("attributes"), Slot("properties")
SIGNATURE = Slot("signature")


def slot_of(element: Element) -> Slot:
    """Return where a variable or a directive that holds one thing is kept."""
    if isinstance(element, f.Reference):
        return slot_of(element.target)
    if isinstance(element, f.Types):
        return types_slot(element.target)
    if isinstance(element, f.Variable):
        return Slot(element.member)
    if isinstance(element, f.Section):
        return Slot(element.name)
    if isinstance(element, f.Dictionary):
        return ATTRIBUTES
    return PROPERTIES if isinstance(element, f.Properties) else SIGNATURE


def types_slot(target: Element) -> Slot:
    return Slot(slot_of(target).holds, is_type=True)


def slots_in(element: Element) -> list[Slot]:
    """Return the slots that reading the element may fill."""
    if isinstance(element, f.Types | f.FunctionalType):
        return [types_slot(target) for target in f.children_of(element)]
    if isinstance(
        element, f.Variable | f.Section | f.Dictionary | f.Properties | f.Signature
    ):
        return [slot_of(element)]
    if isinstance(element, f.Reference):
        return []
    inner = [slot for child in f.children_of(element) for slot in slots_in(child)]
    if isinstance(element, f.Directive) and element.region is not None:
        return [Slot(element.name), *inner]
    return inner


def filled_slots(format: Format) -> list[Slot]:
    return [slot for element in format.elements for slot in slots_in(element)]


def counted_sizes(op: Op, format: Format) -> list[str]:
    """Return the size attributes that follow from the text, so it need not state them."""
    slots = filled_slots(format)
    stated = []
    if Slot("operands") in slots:
        stated.append("operandSegmentSizes")
    if Slot("results", is_type=True) in slots:
        stated.append("resultSegmentSizes")
    return [name for name in op.size_attributes if name not in stated]

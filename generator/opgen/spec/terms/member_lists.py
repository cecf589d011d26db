"""The members of an op that is still being read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from opgen.model.formats import SectionName
from opgen.model.members import Attribute, Member, Region, Successor, Value
from opgen.model.references import Ref

SECTIONS = ("attributes", "operands", "results", "regions", "successors")


@dataclass(slots=True)
class Members:
    owner: Ref
    operands: list[Value] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    successors: list[Successor] = field(default_factory=list)
    # Members with a mistake. Each has a lenient stand-in, so that the rest can be checked.
    broken: set[str] = field(default_factory=set)

    def section(self, name: SectionName) -> Sequence[Member]:
        members: Sequence[Member] = getattr(self, name)
        return members

    def all(self) -> list[Member]:
        return [
            *self.attributes,
            *self.operands,
            *self.results,
            *self.regions,
            *self.successors,
        ]

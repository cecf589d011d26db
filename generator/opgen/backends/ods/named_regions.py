"""The custom directives that stand for `counters`, `assignments` and their region."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from opgen.model import formats as f
from opgen.model.entries import Op
from opgen.model.formats import Element, Format
from opgen.model.members import Member, Region, Value
from opgen.model.problems import Problem
from opgen.model.sorts import TYPE
from opgen.model.words import camel_case
from opgen.plan.syntax.slots import Slot

from . import names
from .omitted import OmittedTypes, type_code

_INDEX = "parser.getBuilder().getIndexType()"


@dataclass(frozen=True)
class Naming:
    element: f.Directive
    directive: str
    # C++ for the arguments' types in a parser: one for all if they `are_alike`, or a list.
    types: str
    are_alike: bool


@dataclass
class NamedRegion:
    op: Op
    region: Region
    directive: str
    counters: Naming | None = None
    assignments: Naming | None = None
    # What the region's directive is given, to work out the types of its arguments.
    types: OmittedTypes = field(default_factory=OmittedTypes)

    @property
    def assigned_values(self) -> str:
        if self.assignments is None:
            return "{}"
        return _read(self.assignments.element.members()[0])

    @property
    def guard(self) -> str:
        """C++ for whether the text gives the arguments back."""
        counter = "{}"
        if self.counters and self.counters.element.like:
            counter = f"{_read(self.counters.element.like)}.getType()"
        elif self.counters:
            counter = "::mlir::IndexType::get(op.getContext())"
        parts = _read(self.region), counter, self.assigned_values
        return f"syntax::namesAll({', '.join(parts)})"

    def replacements(self, format: Format) -> Iterator[tuple[Element, str]]:
        if counters := self.counters:
            # ODS wants an argument for each directive.
            yield counters.element, f'custom<{counters.directive}>("nullptr")'
        if assignments := self.assignments:
            operand = names.declared(assignments.element.members()[0])
            yield assignments.element, f"custom<{assignments.directive}>(${operand})"
        listed = ", ".join([f"${names.declared(self.region)}", *self.types.arguments()])
        for element in format.elements:
            if f.member_of(element) is self.region:
                yield element, f"custom<{self.directive}>({listed})"


def _read(member: Member) -> str:
    return f"op.{names.getter(member)}()"


def named_regions(
    op: Op, format: Format, free_name: Callable[[str], str], problems: list[Problem]
) -> Iterator[NamedRegion]:
    cls = names.class_of(op.ref)
    for region in filter(format.naming, op.regions):
        directives = format.naming(region)
        if region not in map(f.member_of, format.elements):
            message = f"in ODS, ${region.name} cannot be optional"
            advice = f"since {directives[0].name} names its arguments; move it out"
            problems.append(Problem(directives[0].location, f"{message}, {advice}"))
        found = NamedRegion(op, region, free_name(f"{cls}Region"))
        for each in directives:
            directive = free_name(cls + camel_case(each.name))
            types = _types(each, format, found.types, problems)
            if each.name == "counters":
                found.counters = Naming(each, directive, *types)
            else:
                found.assignments = Naming(each, directive, *types)
        yield found


def _types(
    element: f.Directive, format: Format, given: OmittedTypes, problems: list[Problem]
) -> tuple[str, bool]:
    source = element.like if element.name == "counters" else element.members()[0]
    if source is None:
        return _INDEX, True
    assert isinstance(source, Value)
    derived = dict(format.derived).get(source)
    if derived is None:
        return given.name_of(Slot(source, is_type=True)), source.is_one
    return type_code(source, derived, format, given, problems), derived.sort == TYPE

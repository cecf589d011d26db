"""What optional groups and clauses may hold, in ops, types and attributes alike."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.model import formats as f
from opgen.model.formats import Element, Format
from opgen.model.kinds import ListKind
from opgen.model.members import Attribute, Member, Region

from ..source.problems import Report
from .syntax import directive_name

_STARTS = f.Token | f.Variable | f.Types | f.Custom | f.Struct
_ANCHORS = f.Directive | f.Variable | f.Types | f.Custom | f.FunctionalType | f.Struct
_INSIDE = _STARTS | f.Space | f.Directive | f.Group | f.FunctionalType | f.Clauses


def can_be_absent(member: Member) -> bool:
    if isinstance(member, Attribute):
        return not member.is_required or isinstance(member.kind, ListKind)
    return not member.is_one or isinstance(member, Region)


def check_groups(elements: Sequence[Element], report: Report) -> None:
    for element in elements:
        if element.is_anchor:
            report.add(
                element.location,
                "'^' marks the anchor of an optional group; remove it here",
            )
        for each in element.walk():
            if isinstance(each, f.Group):
                _check_group(each, report)
            elif isinstance(each, f.Clause):
                _check_clause(each, report)


def _check_clause(clause: f.Clause, report: Report) -> None:
    for element in clause.elements:
        if element.is_anchor:
            report.add(element.location, "a clause needs no anchor; remove the '^'")
    if not clause.elements or not isinstance(clause.elements[0], f.Token):
        report.add(clause.location, "an oilist clause starts with a literal")
    elif not clause.members():
        report.add(
            clause.location, "this clause holds nothing; add a Unit attribute to it"
        )
    _check_contents(clause.elements, report)


def _check_group(group: f.Group, report: Report) -> None:
    anchors = [each for each in f.children_of(group) if each.is_anchor]
    first = group.first
    if len(anchors) != 1:
        report.add(
            group.location,
            "an optional group needs one anchor; mark what decides its presence with '^'",
        )
    elif not isinstance(anchors[0], _ANCHORS) or not anchors[0].members():
        report.add(
            anchors[0].location,
            "an anchor is a variable, its type, or a directive that holds one",
        )
    elif not isinstance(first, _STARTS):
        report.add(
            group.location,
            "an optional group starts with a literal, a variable, a type or a custom directive",
        )
    elif not isinstance(first, f.Token) and anchors[0] not in group.then:
        report.add(
            first.location,
            "a group that is anchored in its else branch starts with a literal; add one",
        )
    elif not isinstance(first, f.Token) and not first.is_anchor:
        report.add(
            first.location,
            "a group that starts with a variable must be anchored on it; move the '^' here",
        )
    else:
        _check_contents(f.children_of(group), report)


def _check_contents(elements: Sequence[Element], report: Report) -> None:
    for element in elements:
        if not isinstance(element, _INSIDE):
            _refuse(element, report)
        elif isinstance(element, f.Directive) and element.name == "mixed":
            report.add(element.location, "a Mixed list cannot be optional; move it out")
            continue
        for each in () if isinstance(element, f.Group) else element.walk():
            if isinstance(each, f.Variable) and not can_be_absent(each.member):
                report.add(
                    each.location,
                    f"'{each.member.name}' is required, but this part is optional; "
                    "make it optional or variadic, or move it out",
                )
            elif each is not element and _is_whole(each):
                _refuse(each, report)


def _is_whole(element: Element) -> bool:
    """Whether a directive stands for all operands, results or other attributes."""
    return directive_name(element) in ("operands", "results", "attr-dict", "prop-dict")


def _refuse(element: Element, report: Report) -> None:
    message = f"{directive_name(element)} cannot be optional; move it out of the group"
    report.add(element.location, message)


def unit_flags(format: Format) -> frozenset[Member]:
    """Return the unit attributes that the keywords of their group or clause stand for."""
    found: list[Element] = []
    for element in format.all_elements:
        if isinstance(element, f.Clause) and len(element.members()) == 1:
            found += element.elements
        elif isinstance(element, f.Group):
            for branch in (element.then, element.otherwise):
                spoken = [each for each in branch if not isinstance(each, f.Space)]
                found += [each for each in spoken[1:] if each.is_anchor]
    members = map(f.member_of, found)
    return frozenset(m for m in members if isinstance(m, Attribute) and m.is_unit)

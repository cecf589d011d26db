"""The rules for optional groups, which ops, types and attributes share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from opgen.model.entries import Attribute, Element, Format, Member, Region

from ..source.problems import Report

_GUARDS = ("literal", "variable", "type", "custom")
_INSIDE = (*_GUARDS, "space", "group", "functional-type", "struct", "oilist")


def can_be_absent(member: Member) -> bool:
    if isinstance(member, Attribute):
        return not member.is_required or member.kind.form == "List"
    return not member.is_one or isinstance(member, Region)


def members_of(element: Element) -> Iterator[Member]:
    return (each.member for each in element.walk() if each.member is not None)


def check_groups(elements: Sequence[Element], report: Report) -> None:
    for element in elements:
        if element.is_anchor:
            report.add(
                element.location,
                "'^' marks the anchor of an optional group; remove it here",
            )
        for each in element.walk():
            if each.form == "group":
                _check_group(each, report)
            elif each.form == "clause":
                for child in each.children:
                    if child.is_anchor:
                        report.add(
                            child.location, "a clause needs no anchor; remove the '^'"
                        )
                if not each.children or each.children[0].form != "literal":
                    report.add(each.location, "an oilist clause starts with a literal")
                elif not any(members_of(each)):
                    report.add(
                        each.location,
                        "this clause holds nothing; add a Unit attribute to it",
                    )
                _check_contents(each.children, report)


def _check_group(group: Element, report: Report) -> None:
    anchors = [e for e in (*group.children, *group.otherwise) if e.is_anchor]
    first = next((e for e in group.children if e.form != "space"), None)
    if len(anchors) != 1:
        report.add(
            group.location,
            "an optional group needs one anchor; mark what decides its presence with '^'",
        )
    elif anchors[0].form not in (*_GUARDS[1:], "functional-type", "struct") or not any(
        members_of(anchors[0])
    ):
        report.add(
            anchors[0].location,
            "an anchor is a variable, its type, or a directive that holds one",
        )
    elif first is None or first.form not in (*_GUARDS, "struct"):
        report.add(
            group.location,
            "an optional group starts with a literal, a variable, a type or a custom directive",
        )
    elif first.form != "literal" and anchors[0] not in group.children:
        report.add(
            first.location,
            "a group that is anchored in its else branch starts with a literal; add one",
        )
    elif first.form != "literal" and not first.is_anchor:
        report.add(
            first.location,
            "a group that starts with a variable must be anchored on it; move the '^' here",
        )
    else:
        _check_contents((*group.children, *group.otherwise), report)


def _check_contents(elements: Sequence[Element], report: Report) -> None:
    for element in elements:
        if element.form not in _INSIDE:
            report.add(
                element.location,
                f"{element.form} cannot be optional; move it out of the group",
            )
        for each in element.walk() if element.form != "group" else ():
            if each.member is not None and not can_be_absent(each.member):
                advice = "make it optional or variadic, or move it out"
                report.add(
                    each.location,
                    f"'{each.member.name}' is required, but this part is optional; {advice}",
                )
            elif each is not element and each.form in (
                "operands",
                "results",
                "attr-dict",
                "prop-dict",
            ):
                report.add(
                    each.location,
                    f"{each.form} cannot be optional; move it out of the group",
                )


def unit_flags(format: Format) -> set[str]:
    """Return the unit attributes that the keywords of their group or clause stand for."""
    found: list[Member | None] = []
    for element in format.walk():
        if element.form == "clause" and len(list(members_of(element))) == 1:
            found += [child.member for child in element.children]
        for branch in (element.children, element.otherwise):
            real = [child for child in branch if child.form != "space"]
            found += [child.member for child in real[1:] if child.is_anchor]
    return {m.name for m in found if isinstance(m, Attribute) and m.is_unit}

"""Resolves a dialect's types and attributes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from opgen.backends.python.names import rule_name
from opgen.model.entries import Definition, Element, Format, Parameter

from ..formats.ambiguity import check_ambiguity
from ..formats.groups import check_groups
from ..formats.spacing import check_spacing
from ..formats.syntax import DEFINITION_DIRECTIVES, check_variables, parse_format
from ..source.problems import Report
from ..source.scope import Declared
from ..terms.parameters import is_shaped, parameters
from ..terms.patterns import Variables
from .common import common_fields, read_hooks
from .constraints import read_condition
from .members import attribute_binding, check_names


def definition(declared: Declared) -> Definition:
    node, scope, report = declared.node, declared.scope, declared.scope.report
    members = parameters(declared)
    variables = Variables()
    variables.update({rule_name(p.name): attribute_binding(p) for p in members})
    conditions, format = [], None
    with report.stage():
        methods = [*node.each("methods"), *node.each("class_methods")]
        check_names([*node.get("parameters", ()), *methods], scope, of_op=False)
        for entry in node.each("where"):
            with report.guard():
                conditions.append(read_condition(entry, scope, variables))
        with report.guard():
            format = _format(declared, members, report)
    return Definition(
        **common_fields(declared, node),
        steps=tuple(conditions),
        format=format,
        hooks=tuple(read_hooks(node, format, scope.world)),
        is_type=declared.section == "types",
        parameters=members,
        is_shaped=is_shaped(declared),
        mixes_sizes=node.flag("mixed_sizes", default=True),
    )


def _format(
    declared: Declared, members: tuple[Parameter, ...], report: Report
) -> Format | None:
    node, at = declared.node, declared.key.location
    if "format" in node:
        text, at = " ".join(node["format"].split()), node["format"].location
        check_variables(node["format"], [member.name for member in members], report)
        elements = parse_format(node["format"], members, DEFINITION_DIRECTIVES)
    elif members and not ("parse" in node and "print" in node):
        inner = "params" if all(p.is_required for p in members) else "struct(params)"
        text, body = f"`<` {inner} `>`", Element("params", at)
        if inner != "params":
            body = Element("struct", at, children=(body,))
        elements = (Element("literal", at, "<"), body, Element("literal", at, ">"))
    else:
        return None
    format = Format(text, _expanded(elements, members, in_struct=False))
    seen: set[str] = set()
    with report.stage():
        for element in Element("format", at, children=format.elements).walk():
            _check_arguments(element, seen, report)
            if element.member is not None:
                if element.member.name in seen:
                    report.add(
                        element.location,
                        f"the format already has ${element.member.name}; remove one",
                    )
                seen.add(element.member.name)
        for member in members:
            if member.name not in seen:
                report.add(
                    at,
                    f"the format omits the parameter '{member.name}'; add ${member.name}",
                )
    with report.stage():
        check_groups(format.elements, report)
    with report.stage():
        check_ambiguity(format.elements, report, follow=frozenset({">"}))
        check_spacing(format, report)
    return format


def _check_arguments(element: Element, seen: set[str], report: Report) -> None:
    for child in (*element.children, *element.otherwise):
        if element.form == "custom" and child.form == "ref":
            target = child.children[0].member
            if target is None or target.name not in seen:
                report.add(
                    child.location,
                    "ref() needs a parameter that stands earlier in the format",
                )
        elif element.form in ("struct", "custom") and child.form != "variable":
            report.add(child.location, f"{element.form} takes parameters only")
        elif (
            element.form == "struct"
            and isinstance(child.member, Parameter)
            and child.member.kind.form == "Shape"
        ):
            report.add(
                child.location,
                "a Shape stands in front of an element type, not in a struct",
            )
        elif child.form == "ref":
            report.add(
                child.location, "ref() belongs in the arguments of a custom directive"
            )


def _expanded(
    elements: tuple[Element, ...], members: tuple[Parameter, ...], in_struct: bool
) -> tuple[Element, ...]:
    """Write `params` out: each parameter, with commas that optional ones carry along."""
    found: list[Element] = []
    for element in elements:
        if element.form != "params":
            children = _expanded(element.children, members, element.form == "struct")
            found.append(
                replace(
                    element,
                    children=children,
                    otherwise=_expanded(element.otherwise, members, False),
                )
            )
            continue
        found += _listed(members, element, in_struct)
    return tuple(found)


def _listed(
    members: tuple[Parameter, ...], params: Element, in_struct: bool
) -> Iterator[Element]:
    at = params.location
    pivot = next((i for i, member in enumerate(members) if member.is_required), 0)
    for index, member in enumerate(members):
        is_plain = member.is_required or in_struct
        variable = Element(
            "variable",
            at,
            member=member,
            is_anchor=not is_plain,
            is_qualified=params.is_qualified,
        )
        comma = (Element("literal", at, ","),) * (index != pivot and not in_struct)
        # What comes next must print no space of its own, since this may be absent.
        gap = (Element("space", at, " "), Element("space", at, "")) * (not in_struct)
        parts = (variable, *comma, *gap) if index < pivot else (*comma, variable)
        yield from parts if is_plain else [Element("group", at, children=parts)]

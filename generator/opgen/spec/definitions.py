"""Resolves a dialect's types and attributes."""

from __future__ import annotations

from dataclasses import replace

from .entries import common_fields, read_hooks
from .format_groups import check_groups
from .format_syntax import DEFINITION_DIRECTIVES, parse_format
from .format_tokens import check_ambiguity
from .members import attribute_binding, check_names
from .model import Definition, Element, Format, Parameter
from .parameters import is_shaped, parameters
from .patterns import Variables
from .problems import Report
from .python_names import rule_name
from .rules import read_condition
from .scope import Declared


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
        hooks=tuple(read_hooks(node, format)),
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
        for element in format.walk():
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
        check_ambiguity(format.elements, report)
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
    if element.form == "ref" and element.children[0].member is None:
        report.add(element.location, "ref() takes a parameter")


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
        for index, member in enumerate(members):
            variable = Element("variable", element.location, member=member)
            comma = [Element("literal", element.location, ",")] * bool(
                index and not in_struct
            )
            if member.is_required or in_struct:
                found += [*comma, variable]
            else:
                found.append(
                    Element(
                        "group",
                        element.location,
                        children=(*comma, replace(variable, is_anchor=True)),
                    )
                )
    return tuple(found)

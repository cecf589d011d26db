"""Reads and checks the format of a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from opgen.model import formats as f
from opgen.model.formats import Element, Format
from opgen.model.members import Member, Parameter
from opgen.model.problems import Location

from ..source.problems import Report
from ..source.scope import Declared
from .ambiguity import check_ambiguity
from .groups import check_groups
from .lookahead import is_shape
from .spacing import check_spacing
from .syntax import DEFINITION_DIRECTIVES, check_variables, directive_name, parse_format


def definition_format(
    declared: Declared, parameters: tuple[Parameter, ...]
) -> Format | None:
    node, report, at = declared.node, declared.scope.report, declared.key.location
    if "format" in node:
        text, at = " ".join(node["format"].split()), node["format"].location
        check_variables(node["format"], [each.name for each in parameters], report)
        elements = parse_format(node["format"], parameters, DEFINITION_DIRECTIVES)
    elif parameters and not ("parse" in node and "print" in node):
        text, elements = _usual_format(parameters, at)
    else:
        return None
    format = Format(text, _expanded(elements, parameters))
    with report.stage():
        _check_each_once(format, parameters, at, report)
    with report.stage():
        check_groups(format.elements, report)
    with report.stage():
        check_ambiguity(format.elements, report, follow=frozenset({">"}))
        check_spacing(format, report)
    return format


def _usual_format(
    parameters: tuple[Parameter, ...], at: Location
) -> tuple[str, tuple[Element, ...]]:
    text = "params"
    body: Element = f.Parameters(location=at)
    if not all(each.is_required for each in parameters):
        text, body = "struct(params)", f.Struct((body,), location=at)
    return f"`<` {text} `>`", (
        f.Token("<", location=at),
        body,
        f.Token(">", location=at),
    )


def _check_each_once(
    format: Format, parameters: tuple[Parameter, ...], at: Location, report: Report
) -> None:
    seen: set[Member] = set()
    _check_arguments(f.Clause(format.elements, location=at), seen, report)
    for element in format.all_elements:
        _check_arguments(element, seen, report)
        if isinstance(element, f.Variable):
            if element.member in seen:
                message = f"the format already has ${element.member.name}; remove one"
                report.add(element.location, message)
            seen.add(element.member)
    for each in parameters:
        if each not in seen:
            report.add(
                at, f"the format omits the parameter '{each.name}'; add ${each.name}"
            )


def _check_arguments(element: Element, seen: set[Member], report: Report) -> None:
    for child in f.children_of(element):
        at = child.location
        if isinstance(element, f.Custom) and isinstance(child, f.Reference):
            if f.member_of(child.target) not in seen:
                report.add(
                    at, "ref() needs a parameter that stands earlier in the format"
                )
        elif isinstance(element, f.Struct | f.Custom) and not isinstance(
            child, f.Variable
        ):
            report.add(at, f"{directive_name(element)} takes parameters only")
        elif isinstance(element, f.Struct) and is_shape(child):
            report.add(
                at, "a Shape stands in front of an element type, not in a struct"
            )
        elif isinstance(child, f.Reference):
            report.add(at, "ref() belongs in the arguments of a custom directive")


def _expanded(
    elements: tuple[Element, ...],
    parameters: tuple[Parameter, ...],
    in_struct: bool = False,
) -> tuple[Element, ...]:
    """Write `params` out."""
    found: list[Element] = []
    for element in elements:
        if isinstance(element, f.Parameters):
            found += _listed(parameters, element, in_struct)
        elif isinstance(element, f.Group):
            then, otherwise = (
                _expanded(b, parameters) for b in (element.then, element.otherwise)
            )
            found.append(replace(element, then=then, otherwise=otherwise))
        elif isinstance(element, f.Struct):
            found.append(
                replace(element, fields=_expanded(element.fields, parameters, True))
            )
        elif isinstance(element, f.Custom):
            found.append(
                replace(element, arguments=_expanded(element.arguments, parameters))
            )
        elif isinstance(element, f.Reference) and isinstance(
            element.target, f.Parameters
        ):
            targets = _expanded((element.target,), parameters)
            found.append(replace(element, target=targets[0]) if targets else element)
        else:
            found.append(element)
    return tuple(found)


def _listed(
    parameters: tuple[Parameter, ...], params: f.Parameters, in_struct: bool
) -> Iterator[Element]:
    """Yield each parameter, with commas that the optional ones carry along."""
    at = params.location
    pivot = next((i for i, each in enumerate(parameters) if each.is_required), 0)
    for index, parameter in enumerate(parameters):
        is_plain = parameter.is_required or in_struct
        variable = f.Variable(
            parameter,
            location=at,
            is_anchor=not is_plain,
            is_qualified=params.is_qualified,
        )
        parts: tuple[Element, ...] = (variable,)
        if index < pivot and not in_struct:
            # What comes next must print no space of its own, since this may be absent.
            gap = f.Space(" ", location=at), f.Space("", location=at)
            parts = (variable, f.Token(",", location=at), *gap)
        elif index > pivot and not in_struct:
            parts = (f.Token(",", location=at), variable)
        yield from parts if is_plain else [f.Group(parts, location=at)]

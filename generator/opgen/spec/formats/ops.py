"""Checks that an op's format says everything once, and that every type can be known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from opgen.model import formats as f
from opgen.model.constraints import Constraint
from opgen.model.expressions import Expr
from opgen.model.formats import Element, Format
from opgen.model.members import Member, Value
from opgen.model.patterns import ANYTHING

from ..source.nodes import Text
from ..source.problems import Report, Skip
from ..terms.member_lists import Members
from .ambiguity import check_ambiguity
from .derived_types import derived_types, unknown_types
from .directives import check_naming
from .groups import check_groups
from .spacing import check_spacing
from .syntax import OP_DIRECTIVES, parse_format
from .usage import Usage


def read_format(
    text: Text,
    members: Members,
    constraints: Sequence[Constraint] | None,
    chosen: set[str],
    report: Report,
) -> Format:
    """`chosen` are the type variables that a builder's caller gives.

    `constraints` is None if they have a mistake; what can be checked still is.
    """
    elements = parse_format(text, members.all(), OP_DIRECTIVES)
    usage = Usage(members, report)
    with report.stage():
        for element in elements:
            usage.visit(element)
    derived: dict[Value, Expr] = {}
    with report.stage():
        check_groups(elements, report)
        usage.check_complete(text.location)
        if constraints is not None:
            derived = derived_types(
                members, constraints, usage.types, usage.attributes, usage.can_count()
            )
            for value in unknown_types(
                members, constraints, chosen, {*usage.types, *derived}
            ):
                report.add(
                    text.location,
                    f"the type of '{value.name}' cannot be known from this format; "
                    f"add type(${value.name})",
                )
    if any(m.name in members.broken for element in elements for m in element.members()):
        raise Skip
    format = Format(" ".join(text.split()), elements, tuple(derived.items()))
    with report.stage():
        if constraints is not None:
            check_naming(format, members.regions, report)
        spelled, present = _spelled_out(elements, members)
        check_ambiguity(spelled, report, present=present)
        check_spacing(Format("", tuple(spelled)), report)
    return format


def _spelled_out(
    elements: tuple[Element, ...], members: Members
) -> tuple[list[Element], list[Member]]:
    """`operands` and the like read as one variadic. Also return those that are never empty."""
    found: list[Element] = []
    present: list[Member] = []
    for element in elements:
        inner = element.target if isinstance(element, f.Types) else element
        if isinstance(inner, f.Section):
            whole = _as_one_variadic(inner, members)
            if any(member.is_one for member in members.section(inner.name)):
                present.append(whole)
            variable = f.Variable(whole, location=element.location)
            element = (
                replace(element, target=variable)
                if isinstance(element, f.Types)
                else variable
            )
        found.append(element)
    return found, present


def _as_one_variadic(section: f.Section, members: Members) -> Member:
    if listed := members.section(section.name):
        return replace(listed[0], arity="variadic")
    return Value(
        name=section.name,
        owner=members.owner,
        arity="variadic",
        text="",
        location=section.location,
        is_result=False,
        pattern=ANYTHING,
    )

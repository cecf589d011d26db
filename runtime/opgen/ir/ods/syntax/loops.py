"""The directives of loops: `counters`, `assignments`, and their lists of result types."""

from __future__ import annotations

from collections.abc import Sequence

from ...builtin.types import Type, index, results_text
from ...core.blocks import Region
from ...core.values import Value
from ...text.parsing.operations import value_name
from ...text.parsing.parser import Parser
from ...text.parsing.regions import Argument
from ...text.parsing.scopes import Use
from ...text.printing.printer import Printer


def _new_name(p: Parser) -> Use:
    start = p.offset
    return value_name(p), start


def parse_counters(p: Parser) -> list[Use]:
    names = [_new_name(p)] if p.at("%") else []
    while names and p.accept(","):
        names.append(_new_name(p))
    return names


def parse_assignments(p: Parser) -> tuple[list[Use], list[Use]]:
    """Read `%a = %x, %b = %y`. Return the new names, and the operands."""
    names: list[Use] = []

    def assignment() -> Use:
        names.append(_new_name(p))
        p.expect("=")
        return p.operand()

    operands = p.comma_list(assignment) if p.at("%") else []
    return names, operands


def counters(names: Sequence[Use], type: Type = index) -> list[Argument]:
    return [Argument(name, offset, type) for name, offset in names]


def assigned(p: Parser, names: Sequence[Use], types: Sequence[Type]) -> list[Argument]:
    if not names and not types:
        return []
    p.same_count(names, types)
    return [Argument(*name, type) for name, type in zip(names, types, strict=True)]


def counters_text(
    p: Printer, region: Region, assigned: Sequence[Value] = (), type: Type = index
) -> str:
    own = region.arguments
    if assigned:
        own = own[: max(len(own) - len(assigned), 0)]
    for argument in own:
        if argument.type is not type:
            p.use_generic_form()
    return p.values(own)


def assignments_text(p: Printer, region: Region, operands: Sequence[Value]) -> str:
    own = region.arguments[max(len(region.arguments) - len(operands), 0) :]
    if [each.type for each in own] != [each.type for each in operands]:
        p.use_generic_form()
    names = p.names
    pairs = zip(own, operands, strict=False)
    return ", ".join(
        [f"{names[argument]} = {names[value]}" for argument, value in pairs]
    )


def parse_type_list(p: Parser) -> list[Type]:
    return p.bracketed("(", p.type) if p.at("(") else [p.type()]


def type_list_text(p: Printer, values: Sequence[Value]) -> str:
    return results_text([value.type for value in values])


def parenthesized_types_text(p: Printer, values: Sequence[Value]) -> str:
    return f"({p.types(values)})"

"""The `map-operands` directive, `#map(%i)[%n]`, and the kinds that it takes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...builtin.attribute import Attribute
from ...builtin.layouts import AffineMapAttr, IntegerSetAttr
from ...core.layout import counted
from ...core.values import Value
from ...support.errors import Error
from ...support.strings import shorten
from ...text.parsing.parser import Parser
from ...text.parsing.scopes import Use
from ...text.printing.printer import Printer
from ..kinds import Instance, Kind

AFFINE_MAP, INTEGER_SET = Instance(AffineMapAttr), Instance(IntegerSetAttr)
AFFINE_MAP.description, INTEGER_SET.description = "an affine map", "an integer set"


def _affine(attribute: object) -> AffineMapAttr | IntegerSetAttr:
    if not isinstance(attribute, (AffineMapAttr, IntegerSetAttr)):
        raise Error(f"expected an affine map or set, not {shorten(attribute)}")
    return attribute


def dimension_count(attribute: object) -> int:
    return _affine(attribute).dimension_count


def symbol_count(attribute: object) -> int:
    return _affine(attribute).symbol_count


def result_count(attribute: object) -> int:
    found = _affine(attribute)
    return len(found.results if isinstance(found, AffineMapAttr) else found.constraints)


def parse_map_operands(p: Parser, kind: Kind[Any, Any]) -> tuple[Attribute, list[Use]]:
    map = kind.parse(p)
    start, dimensions = p.offset, p.bracketed("(", p.operand)
    symbols = p.bracketed("[", p.operand) if p.at("[") else []
    wanted = dimension_count(map), symbol_count(map)
    if (len(dimensions), len(symbols)) != wanted:
        has = f"{counted(wanted[0], 'dimension')} and {counted(wanted[1], 'symbol')}"
        raise p.error(f"expected operands for {has}", start)
    return map, dimensions + symbols


def map_operands_text(p: Printer, map: Attribute, operands: Sequence[Value]) -> str:
    count = dimension_count(map)
    if len(operands) != count + symbol_count(map):
        p.use_generic_form()
    text = f"{map}({p.values(operands[:count])})"
    return f"{text}[{p.values(operands[count:])}]" if operands[count:] else text

"""Reads an op's table of legal type combinations."""

from __future__ import annotations

import math
from collections.abc import Mapping

from opgen import ir
from opgen.model.constraints import Overloads
from opgen.model.inference import built
from opgen.model.kinds import NumberKind, Plain
from opgen.model.members import Attribute
from opgen.model.patterns import Pattern, PatternNode
from opgen.model.sorts import BOOL, INT, STR, TYPE

from ..source.nodes import Map, Text
from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Scope
from ..terms.bindings import BROKEN, Variables
from ..terms.defaults import read_plain
from ..terms.patterns import closed_pattern


def read_overloads(
    rows: list[Map],
    variables: Variables,
    attributes: Mapping[str, Attribute],
    scope: Scope,
) -> Overloads:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    types = [name for name, binding in variables.items() if binding.sort == TYPE]
    plain = [name for name in attributes if variables[name].sort in (STR, BOOL, INT)]
    plain = [name for name in plain if not variables[name].may_be_unknown]
    table, seen = [], set()
    with scope.report.stage():
        for column in columns:
            if variables.get(column) is BROKEN:
                raise Skip
            if column not in (*types, *plain):
                hint = (
                    suggestion(column, [*types, *plain])
                    or "; a column is a type variable or an enum, bool or integer attribute"
                )
                scope.report.add(column.location, f"'{column}' is never bound{hint}")
    with scope.report.stage():
        for row in rows:
            with scope.report.guard():
                cells = [
                    _cell(row.each(c), attributes[c] if c in plain else None, scope)
                    for c in columns
                ]
                # The text tells -0.0 from 0.0.
                key = tuple(cells), repr([c for c in cells if _is_floats(c)])
                if key in seen:
                    raise Fault(
                        row.location, "this row repeats an earlier one; remove it"
                    )
                seen.add(key)
                for index, column in enumerate(columns):
                    if column in plain and isinstance(
                        attributes[column].kind, NumberKind
                    ):
                        cells[index] = tuple(_number(str(c)) for c in cells[index])
                table.append(tuple(cells))
    return Overloads(tuple(map(str, columns)), tuple(table), chosen=())


def _cell(
    texts: list[Text], attribute: Attribute | None, scope: Scope
) -> tuple[Pattern | Plain, ...]:
    if attribute is not None:
        return tuple(read_plain(text, attribute.kind) for text in texts)
    return tuple(closed_pattern(text, scope) for text in texts)


def _is_floats(cell: tuple[Pattern | Plain, ...]) -> bool:
    return any(isinstance(choice, float) for choice in cell)


def _number(text: str) -> Plain:
    """A `Number` without a type stands for its value in any type."""
    try:
        attribute = ir.parse_attribute(text)
    except ir.Error:
        return text
    if ":" not in text and isinstance(attribute, ir.IntegerAttr | ir.FloatAttr):
        if math.isfinite(attribute.value):
            return attribute.value
    return str(attribute)


def can_choose(table: Overloads, column: str) -> bool:
    """Whether every row offers one definite type for the column."""
    cells = [row[table.columns.index(column)] for row in table.rows]
    firsts = [cell[0] if cell else None for cell in cells]
    return all(
        isinstance(first, PatternNode) and built(first.choices()[0]) for first in firsts
    )

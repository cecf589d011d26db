"""Reads an op's table of legal type combinations."""

from __future__ import annotations

from collections.abc import Mapping

from . import terms
from .defaults import read_plain
from .expressions import BROKEN
from .model import Attribute, Overloads, Plain
from .nodes import Map, Text
from .patterns import Variables, closed_pattern
from .problems import Fault, Skip, suggestion
from .scope import Scope
from .terms import Pattern


def read_overloads(
    rows: list[Map],
    variables: Variables,
    attributes: Mapping[str, Attribute],
    scope: Scope,
) -> Overloads:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    types = [name for name, binding in variables.items() if binding.sort == terms.TYPE]
    plain = [
        name
        for name in attributes
        if variables[name].sort in (terms.STR, terms.BOOL, terms.INT)
    ]
    plain = [name for name in plain if not variables[name].may_be_unknown]
    table: dict[tuple[tuple[Pattern | Plain, ...], ...], None] = {}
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
                if tuple(cells) in table:
                    raise Fault(
                        row.location, "this row repeats an earlier one; remove it"
                    )
                table[tuple(cells)] = None
    return Overloads(tuple(map(str, columns)), tuple(table), chosen=())


def _cell(
    texts: list[Text], attribute: Attribute | None, scope: Scope
) -> tuple[Pattern | Plain, ...]:
    if attribute is not None:
        return tuple(read_plain(text, attribute.kind) for text in texts)
    return tuple(closed_pattern(text, scope) for text in texts)


def can_choose(table: Overloads, column: str) -> bool:
    """Whether every row offers one definite type for the column."""
    cells = [row[table.columns.index(column)] for row in table.rows]
    firsts = [cell[0] if cell else None for cell in cells]
    return all(
        isinstance(first, Pattern) and first.choices()[0].built() for first in firsts
    )

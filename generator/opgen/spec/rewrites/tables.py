"""Resolves tables: rows that are picked by their keys, with a cell for each column."""

from __future__ import annotations

import ast
import re

from opgen.model.constraints import Condition
from opgen.model.expressions import Constant, Expr, Items
from opgen.model.patterns import Anything
from opgen.model.problems import Location
from opgen.model.rewrites import Choice, Field, Row, Span, Table
from opgen.model.sorts import BOOL, INT, STR, TYPE, element_sort

from ..source.nodes import Map, Text
from ..source.problems import Fault, suggestion
from ..source.scope import Declared, Scope
from ..source.snippets import Snippet
from ..terms.bindings import Variables
from ..terms.patterns import closed_pattern
from .expressions import RuleReader
from .reachability import hiding_rows
from .steps import (
    declare_fields,
    read_conditions,
    read_constraints,
    read_fields,
    report_unused,
)

_NUMBER = r"-?(?:0[xX][0-9a-fA-F]{1,32}|0|[1-9][0-9]{0,39})"
_span = re.compile(rf"({_NUMBER})? *(\.\.)? *({_NUMBER})?").fullmatch


def table(declared: Declared) -> Table:
    return declared.once("table", lambda: _table(declared))


def _table(declared: Declared) -> Table:
    node, scope, report = declared.node, declared.scope, declared.scope.report
    keys = read_fields(node["keys"])
    columns = read_fields(node["columns"])
    for name in (*node["keys"], *node["columns"]):
        if name == "where":
            raise Fault(name.location, "'where' holds a row's condition; rename this")
    for name in node["columns"]:
        if name in node["keys"]:
            raise Fault(name.location, f"'{name}' is a key too; rename one")
    variables = declare_fields(node["keys"], keys)
    entries = [*node.each("rows"), *node.each("default")]
    if not entries:
        raise Fault(declared.key.location, "a table needs 'rows' or a 'default'")
    reader = _RowReader(keys, columns, scope, variables)
    rows: list[tuple[Row, Location]] = []
    with report.stage():
        constraints = read_constraints(node, scope, variables)
        for entry in entries:
            with report.guard():
                is_default = entry is node.get("default")
                row = reader.row(entry, is_default)
                where = node.key("default").location if is_default else entry.location
                _check_reachable(row, where, is_default, rows, keys)
                rows.append((row, where))
    expressions = [each.expression for each in constraints]
    for row, _ in rows:
        expressions += [*row.cells, *(each.expression for each in row.conditions)]
    report_unused(variables, expressions, scope, [key.name for key in keys])
    return Table(
        ref=declared.ref,
        summary=node.prose("summary"),
        keys=keys,
        columns=columns,
        constraints=constraints,
        rows=tuple(row for row, _ in rows),
    )


def _check_reachable(
    row: Row,
    where: Location,
    is_default: bool,
    earlier: list[tuple[Row, Location]],
    keys: tuple[Field, ...],
) -> None:
    hiding = hiding_rows(row, [each for each, _ in earlier], keys)
    if not hiding:
        return
    if is_default:
        raise Fault(where, "the rows leave nothing for the default; remove it")
    for other, place in (earlier[index] for index in hiding):
        if hiding_rows(other, [row], keys):
            raise Fault(
                where, f"this row has the same keys as line {place.line}; remove one"
            )
    lines = ", ".join(str(earlier[index][1].line) for index in hiding[:8])
    noun = "lines" if len(hiding) > 1 else "line"
    raise Fault(
        where,
        f"this row is never reached, because of {noun} {lines}; "
        "move it up or remove it",
    )


class _RowReader:
    def __init__(
        self,
        keys: tuple[Field, ...],
        columns: tuple[Field, ...],
        scope: Scope,
        variables: Variables,
    ) -> None:
        self._keys, self._columns = keys, columns
        self._scope, self._variables = scope, variables

    def row(self, entry: Map, is_default: bool) -> Row:
        allowed = [column.name for column in self._columns]
        if not is_default:
            allowed += [*(key.name for key in self._keys), "where"]
        for name in entry:
            if name not in allowed:
                hint = suggestion(name, allowed) or f"; write {', '.join(allowed)}"
                noun = "column" if is_default else "key or column"
                raise Fault(name.location, f"'{name}' is not a {noun}{hint}")
        keys, cells = [], []
        with self._scope.report.stage():
            conditions: list[Condition] = read_conditions(
                entry, self._scope, self._variables
            )
            for key in self._keys:
                with self._scope.report.guard():
                    keys.append(self._choices(key, entry))
            for column in self._columns:
                with self._scope.report.guard():
                    if column.name not in entry:
                        raise Fault(
                            entry.location,
                            f"this row has no '{column.name}'; give every column",
                        )
                    cells.append(self._cell(column, entry[column.name]))
        return Row(tuple(keys), tuple(conditions), tuple(cells))

    def _choices(self, key: Field, entry: Map) -> tuple[Choice, ...]:
        choices: list[Choice] = []
        for text in entry.each(key.name):
            if not isinstance(text, Text):
                raise Fault(text.location, "write a value here, or a list of them")
            if text == "_":
                return ()
            if key.sort == TYPE:
                pattern = closed_pattern(text, self._scope)
                if isinstance(pattern, Anything):
                    return ()
                choices.append(pattern)
            else:
                parts = (part.strip() for part in text.split("|"))
                choices += [_choice(key, part, text.location) for part in parts]
        if key.name in entry and not choices:
            raise Fault(entry[key.name].location, "no value matches an empty list")
        return tuple(choices)

    def _cell(self, column: Field, node: Text | Map | list[Text]) -> Expr:
        element = element_sort(column.sort)
        if isinstance(node, list) and element is not None:
            inner = Field(column.name, element)
            items = tuple(self._cell(inner, item) for item in node)
            return Items(items, sort=column.sort)
        if not isinstance(node, Text):
            where: Location = getattr(node, "location")  # noqa: B009
            raise Fault(where, f"'{column.name}' needs one {column.sort} here")
        if column.sort == STR and node not in self._variables:
            if not column.cases:
                return Constant(str(node), sort=STR)
            if node in column.cases or node.isidentifier():
                case = _choice(column, node, node.location)
                return Constant(str(case), sort=STR)
        snippet = Snippet(node)
        for part in ast.walk(snippet.tree):
            if isinstance(getattr(part, "value", None), float):
                raise snippet.fault(
                    part, "a table's numbers are integers; scale this one"
                )
        reader = RuleReader(snippet, self._scope, self._variables)
        return reader.checks().value_for(column, snippet.tree)


def _choice(key: Field, text: str, where: Location) -> Choice:
    if key.sort == INT:
        low, dots, high = (
            found.groups() if (found := _span(text)) else (None, None, None)
        )
        if not (low or high) or high and not dots:
            raise Fault(where, f"'{text}' is not a number, or a range such as 1..32")
        first, last = (int(n, 0) if n else None for n in (low, high if dots else low))
        if first is not None and last is not None and first > last:
            raise Fault(where, f"the range {text} is empty; put the lower end first")
        return Span(first, last)
    cases = ("true", "false") if key.sort == BOOL else key.cases
    if cases and text not in cases:
        hint = suggestion(text, cases) or f"; write one of {', '.join(cases)}"
        raise Fault(where, f"'{text}' is not a case of {key.name}{hint}")
    return text == "true" if key.sort == BOOL else str(text)

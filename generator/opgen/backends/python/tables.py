"""Writes a table as a class for its rows and a function that tries them in order."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model.expressions import Pattern
from opgen.model.rewrites import Choice, Row, Span, Table

from ..rendering import render_template
from .classes import Class
from .context import Context
from .expressions import _ATOM, _COMPARE, _NOT, Code, _joined
from .rewrites import function_text
from .rule_expressions import FunctionWriter, annotation
from .source import docstring, literal


def table_texts(table: Table, context: Context) -> Iterator[str]:
    columns = [
        f"{column.python}: {annotation(column.sort, context, column.cases)}"
        for column in table.columns
    ]
    doc = docstring(f"What `{table.ref.name}` returns.", indent=4)
    row_class = Class(table.row_class, context.name("NamedTuple"), doc, [columns], [])
    yield render_template("python/class.py.j2", cls=row_class)
    yield _lookup(table, context)


def _lookup(table: Table, context: Context) -> str:
    writer = FunctionWriter(context, table.keys)
    body, keys = writer.body, [writer.names[key.name] for key in table.keys]
    for key, local in zip(table.keys, keys, strict=True):
        if key.cases:
            body.add(f"ods.one_of({literal(key.name)}, {local}, {literal(key.cases)})")
        elif key.sort == "int":
            body.add(f"ods.as_int({local})")
    shown = ", ".join(f"{local}={local}" for local in keys)
    give_up = f"raise ods.no_answer({literal(table.name)}, {shown})"
    writer.steps(table.steps, give_up)
    for row in table.rows:
        pairs = zip(table.columns, row.cells, strict=True)
        cells = ", ".join(f"{c.python}={writer.compiler.code(e)}" for c, e in pairs)
        if row.is_catch_all:
            body.add(f"return {table.row_class}({cells})")
        else:
            with body.block(f"if {_test(row, keys, writer)}"):
                body.add(f"return {table.row_class}({cells})")
    if not table.rows[-1].is_catch_all:
        body.add(give_up)
    signature = (
        f"{table.ref.name}({writer.parameters(table.keys)}) -> {table.row_class}"
    )
    return function_text(signature, table.summary, writer)


def _test(row: Row, keys: list[str], writer: FunctionWriter) -> str:
    tests = [
        _cell_test(cell, key, writer)
        for key, cell in zip(keys, row.keys, strict=True)
        if cell
    ]
    tests += [writer.compiler.holds(each.expression) for each in row.conditions]
    return _joined("and", tests)[0]


def _cell_test(cell: tuple[Choice, ...], key: str, writer: FunctionWriter) -> Code:
    if len(cell) > 1 and all(isinstance(choice, str) for choice in cell):
        return f"{key} in {literal(cell)}", _COMPARE
    return _joined("or", [_choice_test(choice, key, writer) for choice in cell])


def _choice_test(choice: Choice, key: str, writer: FunctionWriter) -> Code:
    if isinstance(choice, Pattern):
        return writer.compiler._test(choice, key)
    if isinstance(choice, bool):
        return (key, _ATOM) if choice else (f"not {key}", _NOT)
    if not isinstance(choice, Span):
        return f"{key} == {literal(choice)}", _COMPARE
    low, high = choice.low, choice.high
    if low == high:
        return f"ods.is_equal({key}, {low})", _ATOM
    if high is None:
        return f"{key} >= {low}", _COMPARE
    return f"{'' if low is None else f'{low} <= '}{key} <= {high}", _COMPARE

"""Prints the rows of an op's table of legal combinations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from opgen.model import expressions as e
from opgen.model.constraints import Overloads
from opgen.model.expressions import Expr
from opgen.model.inference import built
from opgen.model.kinds import Plain
from opgen.model.members import Attribute
from opgen.model.patterns import Pattern, PatternNode
from opgen.model.sorts import INT, STR, TYPE
from opgen.plan.check.steps import Overload

from ..text import cpp_string
from .expressions import Printer
from .literals import literal
from .members import stored
from .precedence import COMPARE, Code, joined
from .scopes import Inexpressible, Scope

Cell = tuple[Pattern | Plain, ...]


class Row(NamedTuple):
    test: str
    # Each local that is still open, and the type that the row chooses for it.
    choices: list[tuple[str, str]]


def subjects(table: Overloads, step: Overload) -> list[Expr | Attribute]:
    """A column that the table may choose is tested in its local, which starts out open."""
    return [
        e.Name(name, sort=TYPE) if name in table.chosen else column
        for name, column in zip(table.columns, step.columns, strict=True)
    ]


def rows(cpp: Scope, table: Overloads, step: Overload) -> list[Row]:
    printer, found = Printer(cpp), []
    for row in table.rows:
        tests, choices = [], []
        for name, subject, cell in zip(
            table.columns, subjects(table, step), row, strict=True
        ):
            if not cell:
                continue
            options = [_test(printer, subject, choice) for choice in cell]
            if name in table.chosen:
                options.insert(0, Code(cpp.local(name)).negated())
                choices += [
                    (cpp.local(name), printer.text(x)) for x in _types(cell)[:1]
                ]
            tests.append(joined("or", options))
        found.append(Row(joined("and", tests).text, choices))
    return found


def given(cpp: Scope, table: Overloads, step: Overload) -> str:
    """Return each column's name and value, for the error."""
    values = (
        f"Attribute({stored(x)})" if isinstance(x, Attribute) else Printer(cpp).text(x)
        for x in subjects(table, step)
    )
    pairs = zip(table.columns, values, strict=True)
    return (
        "{" + ", ".join(f"{{{cpp_string(name)}, {code}}}" for name, code in pairs) + "}"
    )


def legal(table: Overloads) -> list[str]:
    """Return the text of each row."""
    return [
        ", ".join(
            f"{name} = {' | '.join(word for each in cell for word in _words(each))}"
            for name, cell in zip(table.columns, row, strict=True)
            if cell
        )
        for row in table.rows
    ]


def _words(choice: Pattern | Plain) -> Sequence[str]:
    if not isinstance(choice, PatternNode):
        return [str(choice).lower() if isinstance(choice, bool) else str(choice)]
    if all(built(each) for each in choice.choices()):
        return [each.text for each in choice.choices()]
    return [choice.text]


def _types(cell: Cell) -> list[Expr]:
    patterns = (
        x for each in cell if isinstance(each, PatternNode) for x in each.choices()
    )
    return [type for type in map(built, patterns) if type is not None]


def _test(printer: Printer, subject: Expr | Attribute, choice: Pattern | Plain) -> Code:
    if isinstance(choice, PatternNode):
        assert not isinstance(subject, Attribute)
        return printer.tests.fit(choice, subject)
    if isinstance(choice, tuple):
        raise Inexpressible("a cell of `overloads` holds a list")
    if not isinstance(subject, Attribute):
        if isinstance(choice, bool):
            return printer.code(subject) if choice else printer.code(subject).negated()
        sort = STR if isinstance(choice, str) else INT
        return printer.code(e.Comparison("==", subject, e.Constant(choice, sort=sort)))
    if isinstance(choice, str):
        return Code(
            f"opgen::printed({stored(subject)}) == {cpp_string(choice)}", COMPARE
        )
    return Code(f"opgen::denotes({stored(subject)}, {literal(choice)})")

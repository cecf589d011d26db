"""Prints the cells of overload tables, of sets, and of a table's keys."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.model.expressions import Expr, Name, ScalarType
from opgen.model.inference import built
from opgen.model.kinds import Plain
from opgen.model.patterns import Pattern, PatternNode
from opgen.model.rewrites import Choice, Span
from opgen.model.sorts import TYPE
from opgen.plan.rewrite.steps import TryRow

from ..scopes import Scope
from .expressions import Printer
from .literals import list_of, literal, tuple_of
from .precedence import COMPARE, Code, joined

Cell = tuple[Pattern | Plain, ...]


def type_test(py: Scope, pattern: Pattern) -> str:
    """Return a function that says whether a type fits."""
    printer = Printer(Scope(py.module, taken=["type"]), {"type#": "type"})
    return f"lambda type: {printer.tests.fit(pattern, Name('type#', sort=TYPE)).text}"


def _definite(choice: Pattern | Plain) -> list[Expr | None]:
    if not isinstance(choice, PatternNode):
        return []
    return [built(each) for each in choice.choices()]


def _alternatives(py: Scope, choice: Pattern | Plain, is_chosen: bool) -> list[str]:
    if not isinstance(choice, PatternNode):
        return [literal(choice)]
    types = _definite(choice)
    listed = [Printer(py).text(type) for type in types if type is not None]
    if None not in types:
        return listed
    test = f"ods.TypeSet({literal(choice.text)}, {type_test(py, choice)})"
    # Inference takes the first.
    return [*listed[:1], test] if is_chosen else [test]


def overload_row(
    py: Scope, row: Sequence[Cell], columns: Sequence[str], chosen: Sequence[str]
) -> str:
    cells = []
    for column, cell in zip(columns, row, strict=True):
        codes = [x for each in cell for x in _alternatives(py, each, column in chosen)]
        cells.append(
            codes[0] if len(codes) == 1 else tuple_of(codes) if codes else "None"
        )
    types = [type for cell in row for each in cell for type in _definite(each) if type]
    # A dialect's type may be defined in a module that is still being imported.
    is_lazy = not all(isinstance(type, ScalarType) for type in types)
    return f"lambda: {list_of(cells)}" if is_lazy else list_of(cells)


def row_test(py: Scope, row: TryRow) -> str:
    printer = Printer(py)
    tests = [_cell_test(printer, key, cell) for key, cell in row.keys]
    return joined("and", tests + [printer.holds(each) for each in row.conditions]).text


def _cell_test(printer: Printer, key: Expr, cell: tuple[Choice, ...]) -> Code:
    if len(cell) > 1 and all(isinstance(choice, str) for choice in cell):
        return Code(f"{printer.text(key)} in {literal(cell)}", COMPARE)
    return joined("or", [_choice_test(printer, key, choice) for choice in cell])


def _choice_test(printer: Printer, key: Expr, choice: Choice) -> Code:
    local = printer.code(key)
    if isinstance(choice, bool):
        return local if choice else local.negated()
    if isinstance(choice, str):
        return Code(f"{local.text} == {literal(choice)}", COMPARE)
    if not isinstance(choice, Span):
        return printer.tests.fit(choice, key)
    low, high = choice.low, choice.high
    if low == high:
        return Code(f"{printer.module.ods}.is_equal({local.text}, {low})")
    if high is None:
        return Code(f"{local.text} >= {low}", COMPARE)
    above = "" if low is None else f"{low} <= "
    return Code(f"{above}{local.text} <= {high}", COMPARE)

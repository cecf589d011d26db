"""Finds the rows of a table that earlier rows leave no keys for.

It errs on one side only: a row that can be reached is never reported.
"""

from __future__ import annotations

from collections.abc import Sequence

from opgen.ir.support.floats import FORMATS
from opgen.model import patterns as p
from opgen.model.patterns import Pattern, PatternNode
from opgen.model.references import BuiltinClass, TypeClass
from opgen.model.rewrites import Choice, Field, Row, Span
from opgen.model.sorts import BOOL, INT, TYPE

_PREFIXES = {"signless": "i", "signed": "si", "unsigned": "ui"}


def hiding_rows(row: Row, earlier: Sequence[Row], keys: Sequence[Field]) -> list[int]:
    """Return the indices of rows that together take all the keys of `row`, or nothing."""
    conditions = {condition.text for condition in row.conditions}
    groups = {
        tuple(
            index
            for index, other in enumerate(earlier)
            if all(condition.text in conditions for condition in other.conditions)
        )
    }
    # Split the row key by key, and keep for each piece the rows that cover it so far.
    for position, key in enumerate(keys):
        cells = [other.keys[position] for other in earlier]
        groups = {
            tuple(index for index in group if _takes(cells[index], piece))
            for group in groups
            for piece in _pieces(key, row.keys[position], [cells[i] for i in group])
        }
        if () in groups:
            return []
    return sorted({group[0] for group in groups})


def _pieces(
    key: Field, cell: tuple[Choice, ...], others: list[tuple[Choice, ...]]
) -> Sequence[Choice | None]:
    """Return parts of a cell that no other cell divides. None is what no cell names."""
    if key.sort == INT:
        spans = [s for each in (cell, *others) for s in each if isinstance(s, Span)]
        starts = {span.low for span in spans if span.low is not None}
        starts |= {span.high + 1 for span in spans if span.high is not None}
        points = [Span(n, n) for n in (min(starts, default=0) - 1, *starts)]
        return [point for point in points if _takes(cell, point)]
    if key.sort == TYPE and cell:
        return [
            c for each in cell if isinstance(each, PatternNode) for c in each.choices()
        ]
    return cell or key.cases or ((True, False) if key.sort == BOOL else (None,))


def _takes(cell: tuple[Choice, ...], piece: Choice | None) -> bool:
    return not cell or any(_includes(choice, piece) for choice in cell)


def _includes(choice: Choice, piece: Choice | None) -> bool:
    if isinstance(choice, Span) and isinstance(piece, Span) and piece.low is not None:
        is_above = choice.low is None or choice.low <= piece.low
        return is_above and (choice.high is None or piece.low <= choice.high)
    if isinstance(choice, PatternNode) and isinstance(piece, PatternNode):
        return _subsumes(choice, piece)
    return choice == piece


def _subsumes(wide: Pattern, narrow: Pattern) -> bool:
    if isinstance(wide, p.Anything) or wide == narrow:
        return True
    if isinstance(narrow, p.Either | p.InSet):
        return all(_subsumes(wide, choice) for choice in narrow.choices())
    if isinstance(wide, p.Either | p.InSet):
        return any(_subsumes(choice, narrow) for choice in wide.choices())
    if isinstance(wide, p.Both):
        return all(_subsumes(part, narrow) for part in wide.parts)
    if isinstance(narrow, p.Both):
        return any(_subsumes(wide, part) for part in narrow.parts)
    if isinstance(wide, p.Instance):
        return wide.cls == _class(narrow)
    if isinstance(wide, p.IntegerOf) and isinstance(narrow, p.Exact):
        return _PREFIXES[wide.signedness] == narrow.name.rstrip("0123456789")
    if (
        isinstance(wide, p.Shaped)
        and isinstance(narrow, p.Shaped)
        and wide.cls == narrow.cls
    ):
        return wide.sizes in (None, narrow.sizes) and _subsumes(
            wide.element, narrow.element
        )
    return False


def _class(pattern: Pattern) -> TypeClass | None:
    if isinstance(pattern, p.Exact) and pattern.name in FORMATS:
        return BuiltinClass.FLOAT
    is_integer = isinstance(pattern, p.Exact) and pattern.name[-1].isdigit()
    if is_integer or isinstance(pattern, p.IntegerOf):
        return BuiltinClass.INTEGER
    return pattern.common_class()

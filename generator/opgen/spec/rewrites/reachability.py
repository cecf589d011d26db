"""Finds the rows of a table that earlier rows leave no keys for.

It errs on one side only: a row that can be reached is never reported.
"""

from __future__ import annotations

from collections.abc import Sequence

from opgen.ir.support.floats import FORMATS
from opgen.model import expressions as terms
from opgen.model.expressions import Pattern, Ref
from opgen.model.rewrites import Choice, Field, Row, Span

_PREFIXES = {"SignlessInteger": "i", "SignedInteger": "si", "UnsignedInteger": "ui"}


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
    if key.sort == terms.INT:
        spans = [s for each in (cell, *others) for s in each if isinstance(s, Span)]
        starts = {span.low for span in spans if span.low is not None}
        starts |= {span.high + 1 for span in spans if span.high is not None}
        points = [Span(n, n) for n in (min(starts, default=0) - 1, *starts)]
        return [point for point in points if _takes(cell, point)]
    if key.sort == terms.TYPE and cell:
        return [c for each in cell if isinstance(each, Pattern) for c in each.choices()]
    return cell or key.cases or ((True, False) if key.sort == terms.BOOL else (None,))


def _takes(cell: tuple[Choice, ...], piece: Choice | None) -> bool:
    return not cell or any(_includes(choice, piece) for choice in cell)


def _includes(choice: Choice, piece: Choice | None) -> bool:
    if isinstance(choice, Span) and isinstance(piece, Span) and piece.low is not None:
        is_above = choice.low is None or choice.low <= piece.low
        return is_above and (choice.high is None or piece.low <= choice.high)
    if isinstance(choice, Pattern) and isinstance(piece, Pattern):
        return _subsumes(choice, piece)
    return choice == piece


def _subsumes(wide: Pattern, narrow: Pattern) -> bool:
    if wide.form == "any" or wide == narrow:
        return True
    if narrow.form in ("either", "set"):
        return all(_subsumes(wide, part) for part in narrow.parts)
    if wide.form in ("either", "set", "both"):
        combine = all if wide.form == "both" else any
        return combine(_subsumes(part, narrow) for part in wide.parts)
    if narrow.form == "both":
        return any(_subsumes(wide, part) for part in narrow.parts)
    if wide.form == "class":
        return wide.ref == _class(narrow)
    if wide.form == "builtin" and narrow.form == "exact":
        return _PREFIXES.get(wide.name) == narrow.name.rstrip("0123456789")
    if wide.form == narrow.form == "shaped" and wide.ref == narrow.ref:
        is_sized_alike = wide.parts[1:] in ((), narrow.parts[1:])
        return is_sized_alike and _subsumes(wide.parts[0], narrow.parts[0])
    return False


def _class(pattern: Pattern) -> Ref | None:
    if pattern.form == "exact" and pattern.name in FORMATS:
        return Ref("FloatType")
    is_integer = pattern.form == "exact" and pattern.name[-1].isdigit()
    if is_integer or pattern.form == "builtin" and pattern.name in _PREFIXES:
        return Ref("IntegerType")
    return pattern.ref

"""The closing report: how much of each op, type and attribute was carried over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from opgen.ir.core.layout import counted
from opgen.model.dialects import Dialect
from opgen.model.entries import Entry

WHOLE, UNCHECKED, NEEDS_HOOK = "whole", "unchecked", "needs a hook"


def state_of(entry: Entry) -> str:
    unported = entry.unported
    return NEEDS_HOOK if unported.syntax else UNCHECKED if unported.checks else WHOLE


def _line(name: str, entry: Entry) -> str:
    parts = ((NEEDS_HOOK, entry.unported.syntax), (UNCHECKED, entry.unported.checks))
    said = [f"{title}: {'; '.join(items)}" for title, items in parts if items]
    return f"{name}: {'. '.join(said) or WHOLE}"


def report(
    dialect: Dialect, wanted: Sequence[str], left_out: Mapping[str, str]
) -> Iterator[str]:
    for each in dialect.definitions:
        yield _line(("!" if each.is_type else "#") + each.name, each)
    for section in dialect.opaque:
        yield f"{dialect.name}: {section} that only C++ can read are kept as text"
    for op in dialect.ops:
        yield _line(op.name, op)
    for name, cause in left_out.items():
        yield f"{name}: left out: {cause}"
    counts = Counter(map(state_of, dialect.ops))
    yield (
        f"{counted(len(dialect.ops), 'op')}: {counts[WHOLE]} whole, "
        f"{counts[UNCHECKED]} with unchecked C++, "
        f"{counts[NEEDS_HOOK]} in need of a hook for their syntax"
    )
    if left_out:
        yield f"{len(left_out)} left out, as listed above"
    if wanted:
        yield f"to carry over more, import {', '.join(wanted)} first and add --using"

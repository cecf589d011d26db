"""One `.mlir` file for each dialect."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

import jinja2

from opgen.model.characters import UNPRINTABLE
from opgen.model.dialects import Dialect
from opgen.model.problems import Location

from ..interface import BackEnd, OutputFile, Target
from ..marks import header
from ..rendering import new_environment
from . import gaps
from .entries import Plan, plan_entries
from .gaps import Gap
from .names import Symbols, quoted, symbol


class Irdl(BackEnd):
    def __init__(self, target: Target) -> None:
        self._cache = target.cache

    def render(self, dialect: Dialect, taken: Collection[str]) -> Iterator[OutputFile]:
        symbols = Symbols(dialect)
        plans = list(plan_entries(dialect, symbols))
        modules: dict[str | None, list[Plan]] = {None: []}
        for plan in plans:
            modules.setdefault(symbols.module(plan.ref), []).append(plan)
        own = list(gaps.of_dialect(dialect))
        if symbols.dialect != dialect.name:
            own.append(
                Gap(dialect.files[0].location, "", f"calls it {symbols.dialect}")
            )
        template = _environment(self._cache).get_template("irdl/dialect.mlir.j2")
        text = template.render(
            header=header(f"{dialect.package}/", "irdl"),
            summary=dialect.summary,
            gaps=own,
            modules=modules,
            symbols=symbols,
        )
        owners = [(dialect.name, own), *((plan.name, plan.gaps) for plan in plans)]
        yield OutputFile(f"{dialect.package}.irdl.mlir", text, notes=_notes(owners))


def _notes(owners: Sequence[tuple[str, Sequence[Gap]]]) -> tuple[str, ...]:
    """What many ops inherit from one base is said once."""
    names: dict[tuple[Location, str], list[str]] = {}
    for owner, found in owners:
        for gap in found:
            name = f"'{gap.member}' of {owner}" if gap.member else owner
            names.setdefault((gap.location, gap.text), []).append(name)
    notes = []
    for (location, text), (first, *others) in sorted(names.items()):
        subject = f"{first} and {len(others)} more" if others else first
        notes.append(f"{location}: note: {subject}: IRDL {_comment(text)}")
    return tuple(notes)


def _comment(text: str) -> str:
    """Keep a spec's text on one line."""
    return UNPRINTABLE.sub("?", " ".join(text.split()))


@cache
def _environment(compiled: Path | None) -> jinja2.Environment:
    environment = new_environment(compiled)
    environment.filters.update(comment=_comment, quoted=quoted, symbol=symbol)
    return environment

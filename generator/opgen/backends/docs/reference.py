"""One Markdown page for each dialect."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cache
from pathlib import Path

import jinja2

from opgen.model.dialects import Dialect

from ..documented_model import Data
from ..interface import BackEnd, OutputFile, Target
from ..marks import PAGE
from ..rendering import new_environment
from . import markdown


class Reference(BackEnd):
    def __init__(self, target: Target, describe: Callable[[Dialect], Data]) -> None:
        self._cache, self._describe = target.cache, describe

    def render(self, dialect: Dialect, taken: Collection[str]) -> Iterator[OutputFile]:
        template = _environment(self._cache).get_template("docs/reference.md.j2")
        yield OutputFile(PAGE, template.render(dialect=self._describe(dialect)))


@cache
def _environment(compiled: Path | None) -> jinja2.Environment:
    environment = new_environment(compiled)
    environment.filters.update(
        anchor=markdown.anchor,
        cell=markdown.cell,
        code=markdown.code,
        code_cell=markdown.code_cell,
        fenced=markdown.fenced,
        prose=markdown.prose,
    )
    return environment

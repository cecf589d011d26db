"""Renders the bundled Jinja templates."""

from __future__ import annotations

from functools import cache

import jinja2

from . import markdown
from .fingerprints import data_folder
from .python.source import literal


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(data_folder("templates", "emit")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(
        literal=literal,
        anchor=markdown.anchor,
        cell=markdown.cell,
        code=markdown.code,
        code_cell=markdown.code_cell,
        fenced=markdown.fenced,
        prose=markdown.prose,
    )
    return environment


def render_template(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(**values)

"""The docs back end: one Markdown page for each dialect."""

from __future__ import annotations

from functools import cache

import jinja2

from . import markdown
from .documented_model import Data
from .fingerprints import data_folder

# Code hosts show a file of this name below the package's listing.
PAGE = "README.md"


def render_reference(dialect: Data) -> str:
    return _template().render(dialect=dialect)


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(data_folder("templates", "emit") / "docs"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        anchor=markdown.anchor,
        cell=markdown.cell,
        code=markdown.code,
        code_cell=markdown.code_cell,
        fenced=markdown.fenced,
        prose=markdown.prose,
    )
    return environment.get_template("reference.md.j2")

"""Renders the bundled Jinja templates."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import jinja2

from .python.source import literal


def bundled_templates() -> Path:
    """Return the folder of the templates, in a wheel or a checkout."""
    here = Path(__file__).resolve().parent
    return (
        here / "templates"
        if (here / "templates").is_dir()
        else here.parents[2] / "templates"
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled_templates()),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["literal"] = literal
    return environment


def render_template(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(**values)

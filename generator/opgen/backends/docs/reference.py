"""The docs back end: one Markdown page for each dialect."""

from __future__ import annotations

from ..documented_model import Data
from ..rendering import render_template

# Code hosts show a file of this name below the package's listing.
PAGE = "README.md"


def render_reference(dialect: Data) -> str:
    return render_template("docs/reference.md.j2", dialect=dialect)

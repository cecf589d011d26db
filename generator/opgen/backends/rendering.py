"""The Jinja environment for the bundled templates."""

from __future__ import annotations

from pathlib import Path
from typing import NoReturn

import jinja2

from . import templates_directory


def new_environment(cache: Path | None = None) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(templates_directory()),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=(
            jinja2.FileSystemBytecodeCache(str(cache.parent), cache.name)
            if cache
            else None
        ),
    )
    environment.globals["unhandled"] = _unhandled
    return environment


def _unhandled(step: object) -> NoReturn:
    raise AssertionError(f"no template lays out {step!r}")

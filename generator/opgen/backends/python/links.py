"""The names under which a type checker finds what `_links` loads by its path."""

from __future__ import annotations

import keyword
import sys
from dataclasses import dataclass
from pathlib import Path

from opgen.model.dialects import Dialect

from ..interface import Target
from . import names


@dataclass(frozen=True, slots=True)
class Link:
    name: str
    # What a type checker imports in its place. Without one, it is `Any`.
    module: str | None
    # Whether the program imports that module too, so that it has to be found.
    is_certain: bool = False
    # Of another dialect.
    package: str = ""


def hooks_link(dialect: Dialect, file: Path, target: Target) -> Link:
    if dialect.hooks_module:
        return Link("hooks", dialect.hooks_module.text, is_certain=True)
    # Specs at the top of a project are on mypy's path unasked. It would then know the
    # file as `hooks` and by this name too, and refuse to go on.
    if target.output.resolve().is_relative_to(file.parent.parent):
        return Link("hooks", None)
    return Link("hooks", _importable(file.parent.name, "hooks"))


def dialect_link(package: str, target: Target) -> Link:
    outer = target.package.split(".") if target.package else []
    module = _importable(*outer, package)
    return Link(names.global_name(package), module, package=package)


def _importable(*parts: str) -> str | None:
    are_names = all(p.isidentifier() and not keyword.iskeyword(p) for p in parts)
    is_hidden = parts[0] in sys.stdlib_module_names
    return ".".join(parts) if are_names and not is_hidden else None

"""Renders a dialect as TableGen, C++ and a CMake project."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

import jinja2

from opgen.model.dialects import Dialect
from opgen.model.problems import Problem

from .. import marks
from ..interface import BackEnd, OutputFile, Target
from ..rendering import new_environment
from . import directives, enums, hooks, names, omitted, ops, syntax, text
from .behaviour import branches, interfaces
from .checks import needs
from .checks.files import Checks
from .plan import plan_dialect

_OWN = (
    "Dialect.td",
    "Enums.td",
    "Attributes.td",
    "Types.td",
    "Ops.td",
    ".h",
    "Hooks.h",
    "Dialect.cpp",
    "Ops.cpp",
    "Plugin.cpp",
)
_SHARED = ("OpgenBase.td", "OpgenSyntax.h", "OpgenYield.h", "CMakeLists.txt")


class Ods(BackEnd):
    def __init__(self, target: Target) -> None:
        self._target = target

    def check(self, dialect: Dialect) -> Iterator[Problem]:
        yield from plan_dialect(dialect).problems
        yield from Checks(self._target).check(dialect)

    def render(self, dialect: Dialect, taken: Collection[str]) -> Iterator[OutputFile]:
        home, output = dialect.namespace, self._target.output.resolve()
        stem = names.stem(home)
        hooks_path = os.path.relpath(hooks_file(dialect), output / dialect.package)
        values = {
            "dialect": dialect,
            "plan": plan_dialect(dialect),
            "header": marks.header(f"{dialect.package}/", "ods"),
            "stem": stem,
            "namespace_": names.namespace(home),
            "dialect_class": names.dialect_class(home),
            "signatures": hooks.signatures(dialect),
            "hooks_path": Path(hooks_path).as_posix(),
        }
        templates = {stem + end: f"Stem{end}" for end in _OWN}
        if dialect.interfaces:
            templates[f"{stem}Interfaces.td"] = "StemInterfaces.td"
        for path, name in (templates | {each: each for each in _SHARED}).items():
            template = _environment(self._target.cache).get_template(f"ods/{name}.j2")
            yield OutputFile(path, template.render(values))
        yield from Checks(self._target).render(dialect)


def hooks_file(dialect: Dialect) -> Path:
    """Go through a linked directory, whose target may lie elsewhere on another machine."""
    directory = Path(os.path.abspath(dialect.directory))
    return directory.parent.resolve() / directory.name / "hooks.cpp"


def stubs(dialect: Dialect, target: Target) -> tuple[str, dict[str, str]]:
    """Return the start of a new hooks file, and the stubs for each function's name."""
    macros = _environment(target.cache).get_template("ods/stubs.cpp.j2")
    overloads: dict[str, list[hooks.Signature]] = {}
    for each in hooks.signatures(dialect):
        overloads.setdefault(each.name, []).append(each)
    start = macros.render(dialect=dialect, signatures=None)
    return start, {
        name: macros.render(dialect=dialect, signatures=each)
        for name, each in overloads.items()
    }


@cache
def _environment(cache_file: Path | None) -> jinja2.Environment:
    environment = new_environment(cache_file)
    environment.globals.update(
        names=names,
        needs=needs,
        enums=enums,
        hooks=hooks,
        interfaces=interfaces,
        syntax=syntax,
        variable=omitted.variable,
        has_hooks_for_text=directives.has_hooks_for_text,
        is_branch=branches.is_branch,
        is_cast=ops.is_cast,
        is_constant=ops.is_constant,
        is_function=ops.is_function,
        shown_attributes=directives.shown_attributes,
    )
    environment.filters.update(
        td_string=text.td_string,
        cpp_string=text.cpp_string,
        summary=text.summary,
        block=text.block,
        comment=text.comment,
    )
    return environment

"""Renders a dialect as a package: one module for each spec file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from opgen.model.characters import is_printable
from opgen.model.entries import Dialect, Module
from opgen.project.hooks.files import hooks_beside_specs

from ..interface import OutputFile, Target
from ..rendering import render_template
from . import classes, imports, rewrites, tables
from .context import Context
from .names import global_name
from .source import docstring, literal, without_text


@dataclass(frozen=True, slots=True)
class _Parts:
    """The top-level statements of one module, before and after its own imports."""

    definitions: list[str]
    ops: list[str]


def render(dialect: Dialect, target: Target) -> Iterator[OutputFile]:
    def file(name: str, template: str, source: str, **values: object) -> OutputFile:
        shown = _for_comment(f"{dialect.package}/{source}")
        text = render_template(f"python/{template}.py.j2", source=shown, **values)
        return OutputFile(PurePosixPath(dialect.package, f"{name}.py"), text)

    contexts = {
        module.name: Context(dialect, module.name) for module in dialect.modules
    }
    parts = {
        module.name: _parts(module, contexts[module.name]) for module in dialect.modules
    }
    for module in dialect.modules:
        context, own = contexts[module.name], parts[module.name]
        constants = [f"{name} = {code}" for name, code in context.constants.items()]
        code = "\n".join([*own.definitions, *constants, *own.ops])
        yield file(
            module.name,
            "module",
            module.file,
            doc=docstring(module.summary or f"Part of the {dialect.name} dialect."),
            imports=imports.import_groups(context, without_text(code), target),
            own_imports=imports.own_imports(context),
            is_cyclic=imports.in_cycle(module.name, contexts),
            definitions=own.definitions,
            constants=constants,
            ops=own.ops,
        )
    others = {
        package: flag
        for c in contexts.values()
        for package, flag in sorted(c.others.items())
    }
    siblings = [
        package
        for package, flag in sorted(others.items())
        if imports.is_linked(package, flag, target)
    ]
    uses_hooks = bool(
        dialect.verify_attribute
        or dialect.borrowers
        or any(module.functions for module in dialect.modules)
        or any(c.uses_hooks for c in contexts.values())
    )
    if uses_hooks or siblings:
        links = [(global_name(package), literal(package)) for package in siblings]
        hooks = _hooks_arguments(dialect, target) if uses_hooks else ""
        yield file(
            "_links",
            "links",
            "",
            hooks=hooks,
            hooks_module=dialect.hooks_module,
            siblings=links,
        )
    exports = {module.name: _exports(module) for module in dialect.modules}
    public = [
        "dialect",
        *exports,
        *(name for names in exports.values() for name in names),
    ]
    yield file(
        "__init__",
        "init",
        "",
        doc=docstring(
            dialect.summary or f"The {dialect.name} dialect.", dialect.description
        ),
        dialect=dialect,
        exports=exports,
        public=sorted(public, key=_natural),
        traits=tuple(t.name for module in dialect.modules for t in module.traits),
        tables={name: table for name, table in _tables(dialect).items() if table},
    )
    yield OutputFile(
        PurePosixPath(dialect.package, "py.typed"),
        render_template("python/py.typed.j2", source=f"{dialect.package}/"),
    )


def _for_comment(path: str) -> str:
    """Python would obey a `coding:` or `coding=` in a first line's comment."""
    text = os.fsencode(path).decode(errors="replace")
    return "".join(c if is_printable(c) and c not in ":=" else "?" for c in text)


def _natural(name: str) -> tuple[object, ...]:
    """The order in which linters want `__all__`: CONSTANTS, Classes, the rest."""
    group = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
    return group, re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _parts(module: Module, context: Context) -> _Parts:
    def laid_out(cls: classes.Class) -> str:
        return render_template("python/class.py.j2", cls=cls)

    definitions = [
        "\n".join(classes.enum_statements(enum, context)) for enum in module.enums
    ]
    definitions += [classes.set_statement(types, context) for types in module.sets]
    definitions += [
        laid_out(classes.definition_class(each, context)) for each in module.definitions
    ]
    ops = [laid_out(classes.op_class(op, context)) for op in module.ops]
    return _Parts(definitions, [*ops, *_rules(module, context)])


def _rules(module: Module, context: Context) -> Iterator[str]:
    for table in module.tables:
        yield from tables.table_texts(table, context)
    for fragment in module.fragments:
        yield rewrites.fragment_text(fragment, context)
    functions: set[str] = set()
    for rule_set in module.rule_sets:
        yield from rewrites.rule_set_texts(rule_set, context, functions)


def _hooks_arguments(dialect: Dialect, target: Target) -> str:
    if dialect.hooks_module is not None:
        return literal(dialect.hooks_module)
    path = os.path.relpath(
        hooks_beside_specs(dialect), target.output.resolve() / dialect.package
    )
    return f"{literal(Path(path).as_posix())}, beside=__file__"


def _exports(module: Module) -> list[str]:
    names = [ref.name for enum in module.enums for ref in (enum.ref, enum.kind_ref)]
    names += [types.ref.name for types in module.sets] + [
        each.ref.name for each in module.definitions
    ]
    names += [name for t in module.tables for name in (t.ref.name, t.row_class)]
    return sorted([*names, *(op.ref.name for op in module.ops if op.is_exported)])


def _tables(dialect: Dialect) -> dict[str, dict[str, str]]:
    """Where the parser finds each name, as `module:object`."""
    enums = [
        (e.attribute.partition(".")[2], e.kind_ref)
        for e in dialect.enums
        if e.attribute
    ]
    entries = {
        "ops": [(op.mnemonic, op.ref) for op in dialect.ops],
        "types": [(d.mnemonic, d.ref) for d in dialect.definitions if d.is_type],
        "attributes": [
            *enums,
            *((d.mnemonic, d.ref) for d in dialect.definitions if not d.is_type),
        ],
        "rewrites": [(s.name, s.ref) for m in dialect.modules for s in m.rule_sets],
    }
    return {
        name: {key: f"{ref.module}:{ref.name}" for key, ref in pairs}
        for name, pairs in entries.items()
    }

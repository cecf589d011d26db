"""Finds the names in a spec that Python could not tell apart, or not use."""

from __future__ import annotations

import keyword
from collections.abc import Iterable, Iterator

from opgen.model.dialects import Dialect
from opgen.model.entries import Definition, Entry, Op
from opgen.model.members import Member
from opgen.model.problems import Location, Problem
from opgen.model.references import Ref

from . import names

_NOT_FOR_HOOKS = ("ir", "annotations", "TYPE_CHECKING", "true", "false")


def find_clashes(dialect: Dialect) -> Iterator[Problem]:
    yield from _modules(dialect)
    yield from _top_level(dialect)
    for entry in (*dialect.definitions, *dialect.ops):
        yield from _members(entry)
    for hook in dialect.hooks:
        name = hook.name
        if keyword.iskeyword(name) or name.startswith("_") or name in _NOT_FOR_HOOKS:
            message = f"a hook cannot be called '{name}' in Python; rename it"
            yield Problem(hook.location, message)
    module = dialect.hooks_module
    if module is not None and any(map(keyword.iskeyword, module.text.split("."))):
        message = f"Python cannot import '{module.text}'; rename that module"
        yield Problem(module.locate(0), message)


def _modules(dialect: Dialect) -> Iterator[Problem]:
    seen: set[str] = set()
    for file in dialect.files:
        module = names.module_name(file.name)
        # Some file systems ignore case.
        if module.lower() in seen:
            message = f"another file also yields the module '{module}'; rename one"
            yield Problem(file.location, message)
        seen.add(module.lower())


def _definitions(dialect: Dialect) -> Iterator[tuple[str, Ref]]:
    for enum in dialect.enums:
        yield names.name_of(enum.ref), enum.ref
        yield names.enum_kind(enum.ref), enum.ref
    for file in dialect.files:
        refs = [each.ref for each in file.sets]
        refs += [each.ref for each in file.definitions]
        refs += [each.ref for each in file.kinds]
        refs += [each.ref for each in file.tables]
        refs += [each.ref for each in file.fragments]
        refs += [each.ref for each in file.rule_sets]
        refs += [each.ref for each in file.interfaces if each.ref]
        refs += [each.ref for each in file.conversions]
        refs += [each.ref for each in file.passes]
        yield from ((names.name_of(ref), ref) for ref in refs)
        yield from ((names.row_class(each.ref), each.ref) for each in file.tables)


def _top_level(dialect: Dialect) -> Iterator[Problem]:
    modules = {names.module_name(file.name) for file in dialect.files}
    exported: dict[str, Ref] = {}
    for name, ref in _definitions(dialect):
        yield from _claim(name, ref, [exported], modules)
    definitions = dict(exported)
    for file in dialect.files:
        own = dict(definitions)
        for op in file.ops:
            # An op with a prefix is reached through its module only.
            tables = [own] if op.ref.has_prefix else [own, exported]
            yield from _claim(names.name_of(op.ref), op.ref, tables, modules)


def _claim(
    name: str, ref: Ref, tables: Iterable[dict[str, Ref]], modules: set[str]
) -> Iterator[Problem]:
    for owners in tables:
        first = owners.setdefault(name, ref)
        if first is not ref:
            yield Problem(
                ref.location,
                f"'{ref.key}' and '{first.key}' at {first.location} would both be "
                f"'{name}' in Python; rename one, or give the op a 'class'",
            )
        elif name in modules:
            yield Problem(
                ref.location,
                f"'{ref.key}' would hide the module '{name}' in Python; "
                "rename it or that file",
            )


def _members(entry: Entry) -> Iterator[Problem]:
    members: list[Member] = []
    if isinstance(entry, Op):
        members += entry.members
    elif isinstance(entry, Definition):
        members += entry.parameters
    declared = [(member.name, member.location) for member in members]
    declared += [
        (h.name, h.location) for h in entry.hooks_for("methods", "class_methods")
    ]
    seen: dict[str, tuple[str, Location]] = {}
    for name, location in declared:
        first, place = seen.setdefault(
            names.member_name(name, entry.ref), (name, location)
        )
        if first != name:
            message = f"'{name}' clashes in Python with '{first}' on line {place.line}"
            yield Problem(location, f"{message}; rename one")
    for argument, _ in entry.choices if isinstance(entry, Op) else ():
        if argument in seen and seen[argument][0] != argument:
            message = f"'{argument}' is a member of the op; choose another name"
            yield Problem(seen[argument][1], message)

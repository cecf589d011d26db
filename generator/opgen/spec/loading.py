"""The passes from directories of YAML to the model: read, name, resolve, cross-check."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from opgen.model.dialects import Dialect, Function, SpecFile, Trait
from opgen.model.entries import Hook
from opgen.model.problems import Location, Problem, Quote
from opgen.model.sorts import parse_sort

from .behaviour.attachments import attachment
from .behaviour.conversions import conversion
from .behaviour.interfaces import interface
from .behaviour.options import options_for
from .behaviour.passes import declared_pass
from .directories import name_definitions, name_ops, read_directory
from .entries.definitions import definition
from .entries.ops import resolved_op
from .rewrites.fragments import fragment
from .rewrites.rules import rule_set
from .rewrites.tables import table
from .source.inheritance import flattened
from .source.nodes import Text
from .source.overlays import apply_overlays
from .source.problems import Report, Skip, SpecErrors, distinct
from .source.schema import bundled_defs, bundled_names
from .source.scope import Declared, Scope, World
from .terms.enums import enum
from .terms.kinds import named_kind
from .terms.patterns import type_set

T = TypeVar("T")
Progress = Callable[[str], None]


def load(
    spec_directories: Sequence[Path],
    progress: Progress | None = None,
    skipped: Collection[Path] = (),
    warn: Callable[[Problem], None] | None = None,
    fail_on_warning: bool = False,
    check: Callable[[Dialect], Iterable[Problem]] = lambda dialect: (),
) -> tuple[Dialect, ...]:
    """Return a dialect for each directory, or raise SpecErrors with every mistake in them.

    `check` adds what back ends cannot use. It sees the entries that have no other mistake.
    """
    report = Report()
    world = World(report, find_bundled=lambda name: _bundled(name, world))
    for directory in spec_directories:
        with report.guard():
            _add(read_directory(directory, world, skipped=skipped), world)
    for scope in world.scopes.values():
        apply_overlays(scope)
    for scope in world.scopes.values():
        name_definitions(scope)
    for scope in world.scopes.values():
        name_ops(scope)
    dialects = tuple(_dialect(scope, progress) for scope in world.scopes.values())
    for location, message in world.unused.items():
        if message is not None and not world.is_bundled(location):
            report.add(location, message())
    for dialect in dialects:
        for problem in check(dialect):
            is_error = problem.severity == "error"
            (report.problems if is_error else report.warnings).append(problem)
    wrong = {problem.location for problem in report.problems}
    warnings = [
        replace(warning, severity="error") if fail_on_warning else warning
        for warning in distinct(report.warnings)
        if warning.location not in wrong
    ]
    if report.problems or (warnings and fail_on_warning):
        raise SpecErrors([*report.problems, *warnings])
    if warn is not None:
        for warning in warnings:
            warn(warning)
    return tuple(_with_borrowers(dialect, dialects) for dialect in dialects)


def _with_borrowers(dialect: Dialect, dialects: Sequence[Dialect]) -> Dialect:
    others = (op for other in dialects if other is not dialect for op in other.ops)
    found = (op for op in others if any(h.home is dialect.namespace for h in op.hooks))
    return replace(dialect, borrowers=tuple(found))


def _add(scope: Scope, world: World) -> None:
    for other in world.scopes.values():
        if scope.name and (other.name == scope.name or other.package == scope.package):
            where = Location(str(scope.directory), 1, 1)
            world.report.add(
                where,
                f"{other.directory} has the same dialect or package name; rename one",
            )
            return
    world.scopes[scope.name or str(scope.directory)] = scope


def _bundled(name: str, world: World) -> Scope | None:
    directory = bundled_defs() / name
    if name not in bundled_names():
        return None
    scope = world.bundled[name] = read_directory(directory, world, is_bundled=True)
    apply_overlays(scope)
    name_definitions(scope)
    name_ops(scope)
    return scope


def _resolved(
    entries: Iterable[Declared], resolve: Callable[[Declared], T]
) -> tuple[T, ...]:
    found = []
    for declared in entries:
        with declared.scope.report.guard():
            if declared.is_broken:
                raise Skip
            found.append(resolve(declared))
    return tuple(found)


def _function(declared: Declared) -> Function:
    node = declared.node
    sorts = node.get("arguments", {}).items()
    return Function(
        declared.scope.world.hook(declared.key, "functions", declared.key.location),
        node.prose("summary"),
        tuple((str(name), parse_sort(sort)) for name, sort in sorts),
        parse_sort(node["returns"]),
    )


def _file(name: str, scope: Scope) -> SpecFile:
    root = scope.files[name]

    def own(*sections: str) -> list[Declared]:
        return [
            d
            for s in sections
            for d in scope.sections.get(s, {}).values()
            if d.file == name
        ]

    _resolved(own("bases"), flattened)
    return SpecFile(
        name=name,
        location=Location(root.location.file, 1, 1),
        summary=root.prose("summary"),
        enums=_resolved(own("enums"), enum),
        sets=_resolved(own("sets"), type_set),
        definitions=_resolved(own("types", "attributes"), definition),
        kinds=_resolved(own("kinds"), named_kind),
        traits=_resolved(
            own("traits"),
            lambda d: Trait(f"{scope.name}.{d.key}", d.node.prose("summary")),
        ),
        functions=_resolved(own("functions"), _function),
        ops=_resolved([d for d in scope.ops if d.file == name], resolved_op),
        tables=_resolved(own("tables"), table),
        fragments=_resolved(own("fragments"), fragment),
        rule_sets=_resolved(own("rewrites"), lambda d: rule_set(d, options_for(d))),
        interfaces=_resolved(own("interfaces"), interface),
        attachments=_resolved(own("attach"), attachment),
        conversions=_resolved(own("conversions"), conversion),
        passes=_resolved(own("passes"), declared_pass),
    )


def _setting(scope: Scope, key: str) -> Text | None:
    """Return a key that is the whole dialect's, though any one file may hold it."""
    given: list[Text] = [root[key] for root in scope.files.values() if key in root]
    for other in given[1:]:
        if other != given[0]:
            scope.report.add(
                other.location,
                f"'{key}' is already set at {given[0].location}; remove one",
            )
    return given[0] if given else None


def _dialect(scope: Scope, progress: Progress | None) -> Dialect:
    files = []
    for name in scope.files:
        if progress is not None:
            progress(f"checking {scope.package}/{name}")
        files.append(_file(name, scope))
    hooks, check = _setting(scope, "hooks"), _setting(scope, "verify_attribute")
    summary, _, description = (
        (_setting(scope, "description") or "").strip().partition("\n")
    )
    dialect = Dialect(
        namespace=scope.namespace,
        directory=scope.directory,
        summary=summary,
        description=description.strip(),
        hooks_module=Quote(str(hooks), hooks.at) if hooks else None,
        verify_attribute=(
            scope.world.hook(check, "verify_attribute", check.location)
            if check
            else None
        ),
        opaque=tuple(
            sorted({str(s) for f in scope.files.values() for s in f.each("opaque")})
        ),
        files=tuple(files),
    )
    _check_unique(dialect, scope)
    _check_hooks(dialect, scope.report)
    return dialect


def _check_unique(dialect: Dialect, scope: Scope) -> None:
    seen: dict[object, str] = {}

    def claim(key: object, owner: str, where: Location, what: str) -> None:
        if (first := seen.setdefault(key, owner)) != owner:
            scope.report.add(
                where, f"{what} is already taken by '{first}'; choose another"
            )

    for declared in scope.ops:
        # From the text, so that an op with some other mistake is checked too.
        node = declared.results.get("flattened")
        if isinstance(node, dict) and "opcode" in node:
            opcode = node["opcode"]
            owner = f"{node.get('prefix', '')}{declared.key}"
            claim(
                (node.get("instruction_set"), opcode.integer),
                owner,
                opcode.location,
                f"the opcode {opcode}",
            )
    for each in dialect.enums:
        if each.attribute:
            where = scope.sections["enums"][each.name].key.location
            claim(
                (False, each.attribute),
                each.name,
                where,
                f"the name '{each.attribute}'",
            )
    for entry in dialect.definitions:
        claim(
            (entry.is_type, entry.name),
            entry.ref.key,
            entry.location,
            f"the name '{entry.name}'",
        )


def _check_hooks(dialect: Dialect, report: Report) -> None:
    """One function cannot serve two roles, since their arguments differ."""
    entries = (*dialect.definitions, *dialect.ops)
    owners = {hook: type(entry) for entry in entries for hook in entry.hooks}
    firsts: dict[object, Hook] = {}
    for hook in dialect.hooks:
        first = firsts.setdefault((hook.name, hook.home), hook)
        is_alike = first.role == hook.role and first.serves == hook.serves
        if not is_alike or not hook.serves and owners.get(first) != owners.get(hook):
            report.add(
                hook.location,
                f"the hook '{hook.name}' has another role at {first.location}; rename one",
            )

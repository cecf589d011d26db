"""Reads a dialect's directory of YAML files and declares the names in them."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from opgen.model import vocabulary
from opgen.model.members import variable_name
from opgen.model.problems import Location
from opgen.model.references import Namespace, Native, Ref

from .entries.common import mnemonic
from .formats.syntax import opener
from .source import nodes, schema
from .source.inheritance import flattened
from .source.nodes import Map, Text
from .source.problems import Fault
from .source.scope import Declared, Scope, World

SECTIONS = (
    "enums",
    "sets",
    "types",
    "attributes",
    "kinds",
    "traits",
    "functions",
    "bases",
    "ops",
    "tables",
    "fragments",
    "rewrites",
    "interfaces",
    "attach",
    "conversions",
    "passes",
)
_DEFINITIONS = ("enums", "sets", "types", "attributes", "kinds", "interfaces")
_BUILTIN = (*vocabulary.FUNCTIONS, *vocabulary.SPECIAL_FUNCTIONS)
_prefixes = re.compile(r"\b([A-Za-z_]\w*)\.[A-Za-z_]").findall
_strings = re.compile(r""""[^"]*"|'[^']*'""")
# No import follows from these, and rewording prose must not rename an accessor.
_NOT_CODE = (
    "summary",
    "description",
    "example",
    "message",
    "hooks",
    "parent",
    "ancestor",
    "availability",
    "instruction_set",
    "cases",
    "ported",
    "illegal",
    "legal",
    "pipeline",
)


def spec_files(directory: Path) -> list[Path]:
    found = (p for p in directory.iterdir() if p.suffix.lower() in (".yaml", ".yml"))
    return sorted(p for p in found if not p.name.startswith((".", "#")))


def package_name(directory: Path, dialect: str) -> str:
    """A link goes by its own name, which is the one that the project chose."""
    name = os.path.basename(os.path.abspath(directory))
    return name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else dialect


def read_directory(
    directory: Path,
    world: World,
    is_bundled: bool = False,
    skipped: Collection[Path] = (),
) -> Scope:
    report, nowhere = world.report, Location(str(directory), 1, 1)
    try:
        paths = [path for path in spec_files(directory) if path not in skipped]
    except OSError as error:
        raise Fault(
            nowhere,
            f"cannot read this directory: {error.strerror}; give a dialect's directory",
        ) from None
    if not paths:
        raise Fault(
            nowhere, "this directory has no .yaml files; give a dialect's directory"
        )
    scope = Scope("", package_name(directory, ""), directory, is_bundled, world)
    for path in paths:
        before = len(scope.files)
        with report.guard():
            _read_file(path, scope)
        scope.is_partial |= len(scope.files) == before
    scope.package = package_name(directory, scope.name)
    return scope


def _read_file(path: Path, scope: Scope) -> None:
    report = scope.report
    file, root = nodes.read(path, report)
    broken = schema.check(root, report)
    if not isinstance(root, Map) or () in broken:
        return
    scope.adopt(file.name)
    for key, *_ in (
        place for place in broken if len(place) == 1 or place[0] not in SECTIONS
    ):
        scope.is_partial |= key in SECTIONS or isinstance(root.pop(key, None), Map)
        root.pop(key, None)
    if name := root.get("dialect"):
        if scope.name and name != scope.name:
            raise Fault(
                name.location,
                f"this directory's dialect is '{scope.name}'; move '{name}' to a directory of its own",
            )
        scope.name = str(name)
    scope.files[path.name] = root
    scope.prefixes.update(_mentioned_dialects(root))
    for section in SECTIONS:
        for key, node in root.get(section, {}).items():
            declared = Declared(
                section, key, node, scope, path.name, (section, key) in broken
            )
            if section == "ops":
                scope.ops.append(declared)
            elif (
                first := scope.sections.setdefault(section, {}).setdefault(
                    key, declared
                )
            ) is not declared:
                report.add(
                    key.location,
                    f"'{key}' is already defined at {first.key.location}; rename one",
                )


def _mentioned_dialects(node: nodes.Node) -> set[str]:
    if isinstance(node, Text):
        return set(_prefixes(_strings.sub("", node)))
    inner = list(node)
    if isinstance(node, Map):
        inner = [v for k, v in node.items() if k not in (*_NOT_CODE, "cpp")]
        # These sections have the names of other dialects' entries as keys.
        sections = (node.get(key) for key in ("implements", "attach"))
        inner += [key for each in sections if isinstance(each, Map) for key in each]
    return {name for each in inner for name in _mentioned_dialects(each)}


def name_definitions(scope: Scope) -> None:
    """Give the dialect its namespace, and each entry its reference."""
    scopes = scope.world.scopes
    known = (n for n in scope.prefixes if n in scopes or n in schema.bundled_names())
    packages = {scopes[name].package if name in scopes else name for name in known}
    scope.namespace = Namespace(
        scope.name,
        scope.package,
        scope.is_bundled,
        tuple(
            (section, str(key))
            for section in _DEFINITIONS
            for key in scope.names(section)
        ),
        frozenset(packages - {scope.package}),
        _dialect_native(scope),
    )
    entries = [each for section in scope.sections.values() for each in section.values()]
    for declared in (*entries, *scope.ops):
        section, key = declared.section, declared.key
        has_syntax = section in ("types", "attributes") and not declared.is_broken
        first = opener(declared.node) if has_syntax else ""
        declared.ref = Ref(
            section, str(key), scope.namespace, declared.file, key.location, first
        )
        if section in ("types", "attributes", "enums") and not declared.is_broken:
            declared.ref = replace(declared.ref, native=_native(declared.node))
        is_function = key in _BUILTIN or key in scope.sections.get("functions", ())
        if section in ("tables", "fragments") and is_function:
            scope.report.add(key.location, f"'{key}' is a function too; rename this")


def _native(node: Map) -> Native:
    given = node.get("cpp", Map())
    texts = {str(key): str(given[key]) for key in given if key != "getters"}
    getters = given.get("getters", {}).items()
    return Native(**texts, getters=tuple((str(a), str(b)) for a, b in getters))


def _dialect_native(scope: Scope) -> Native:
    roots = [root for root in scope.files.values() if "cpp" in root]
    for other in roots[1:]:
        scope.report.add(
            other.key("cpp").location,
            f"'cpp' is already set at {roots[0].key('cpp').location}; remove one",
        )
    return _native(roots[0]) if roots else Native()


def name_ops(scope: Scope) -> None:
    """Give each op its full name, which may depend on what it extends."""
    names: dict[str, Text] = {}
    keys: dict[str, str] = {}
    for declared in scope.ops:
        key = declared.key
        keys.setdefault(key, f"{scope.name}.{key}")
        with scope.report.guard():
            node = flattened(declared)
            short = mnemonic(key, node)
            if (first := names.setdefault(short, key)) is not key:
                declared.is_broken = True
                raise Fault(
                    key.location,
                    f"the op '{short}' is already defined at {first.location}; rename one",
                )
            if not re.fullmatch(r"[\w.$]+", short):
                _require_generic(short, node)
            declared.ref = replace(
                declared.ref,
                class_name=node.prose("class") or None,
                has_prefix=bool(node.get("prefix")),
                native=_native(node),
            )
            full = f"{scope.name}.{short}"
            scope.op_names[short] = scope.op_names[full] = keys[key] = full
            scope.declared_ops[full] = declared
    scope.op_names = keys | scope.op_names
    scope.op_spellings = {
        ".".join(map(variable_name, name.split("."))): full
        for name, full in scope.op_names.items()
    }


def _require_generic(name: str, node: Map) -> None:
    for key in ("format", "parse", "print"):
        if key in node:
            raise Fault(
                node[key].location,
                f"only the generic form can spell '{name}'; remove the '{key}'",
            )

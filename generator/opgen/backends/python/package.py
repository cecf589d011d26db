"""Renders a dialect as a package: one module for each spec file."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from opgen.ir.ods import VERSION
from opgen.model.dialects import Dialect, SpecFile
from opgen.model.problems import Problem
from opgen.model.references import Ref
from opgen.model.rewrites import Rule
from opgen.plan.behaviour.methods import plan_interface
from opgen.plan.files import plan_file

from ..interface import BackEnd, OutputFile, Target
from . import names
from .clashes import find_clashes
from .filters import environment
from .links import dialect_link, hooks_link
from .modules import Module
from .scopes import Scope


class Python(BackEnd):
    def __init__(self, target: Target) -> None:
        self.target = target

    def check(self, dialect: Dialect) -> Iterable[Problem]:
        return find_clashes(dialect)

    def render(self, dialect: Dialect, taken: Collection[str]) -> Iterator[OutputFile]:
        modules = {
            file.name: Module(dialect, names.module_name(file.name), self.target)
            for file in dialect.files
        }
        # A module's imports, and whether they form a cycle, follow from all the bodies.
        halves = {
            file.name: self._halves(file, modules[file.name]) for file in dialect.files
        }
        by_name = {module.name: module for module in modules.values()}
        for file in dialect.files:
            module = modules[file.name]
            values = halves[file.name] | {"is_cyclic": _is_in_cycle(module, by_name)}
            yield self._file(
                module, "python/module.py.j2", file.name, summary=file.summary, **values
            )
        if dialect.interfaces:
            modules[""] = Module(dialect, names.INTERFACES, self.target)
            yield self._interfaces(modules[""])
        yield from self._links(dialect, modules.values())
        yield self._index(dialect)
        typed = self._text("python/py.typed.j2", source=f"{dialect.package}/")
        yield OutputFile("py.typed", typed)

    def render_module(
        self, dialect: Dialect, name: str, template: str, **values: object
    ) -> OutputFile:
        return self._file(Module(dialect, name, self.target), template, "", **values)

    def _text(self, template: str, **values: object) -> str:
        return environment(self.target.cache).get_template(template).render(values)

    def _file(
        self, module: Module, template: str, spec: str, **values: object
    ) -> OutputFile:
        source = f"{module.dialect.package}/{spec}"
        text = self._text(
            template, py=Scope(module), module=module, source=source, **values
        )
        return OutputFile(f"{module.name}.py", text, is_python=True)

    def _halves(self, file: SpecFile, module: Module) -> dict[str, object]:
        # Each of these is made of `ods`. Tables and fragments tell if they use it.
        module.uses_ods = any(
            [file.enums, file.sets, file.definitions, file.ops, _rules_in(file)]
        )
        values = {"py": Scope(module), "file": file, "plans": plan_file(file)}
        return {
            "definitions": self._text("python/definitions.py.j2", **values),
            "ops": self._text(
                "python/ops.py.j2", functions=_rule_functions(file), **values
            ),
        }

    def _interfaces(self, module: Module) -> OutputFile:
        plans = [(each, plan_interface(each)) for each in module.dialect.interfaces]
        classes = self._text(
            "python/interfaces.py.j2", py=Scope(module), interfaces=plans
        )
        return self._file(
            module,
            "python/module.py.j2",
            "",
            summary=f"The interfaces of the {module.dialect.name} dialect.",
            definitions=classes,
            ops="",
            is_cyclic=bool(module.siblings),
        )

    def _links(
        self, dialect: Dialect, modules: Collection[Module]
    ) -> Iterator[OutputFile]:
        linked = {
            package
            for module in modules
            for package, home in module.others.items()
            if module.is_linked(home)
        }
        has_own_use = dialect.verify_attribute or dialect.borrowers or dialect.functions
        has_hooks = bool(has_own_use) or any(module.uses_hooks for module in modules)
        if has_hooks or linked:
            package = self.target.output.resolve() / dialect.package
            file = hooks_beside_specs(dialect)
            links = [hooks_link(dialect, file, self.target)] if has_hooks else []
            links += [dialect_link(each, self.target) for each in sorted(linked)]
            yield self.render_module(
                dialect,
                "_links",
                "python/links.py.j2",
                links=links,
                hooks_module=dialect.hooks_module and dialect.hooks_module.text,
                hooks_file=Path(os.path.relpath(file, package)).as_posix(),
            )

    def _index(self, dialect: Dialect) -> OutputFile:
        exports = {
            names.module_name(file.name): _exports(file) for file in dialect.files
        }
        modules = list(exports)
        if dialect.interfaces:
            refs = filter(None, (each.ref for each in dialect.interfaces))
            exports[names.INTERFACES] = sorted(map(names.name_of, refs))
        public = [
            "dialect",
            *modules,
            *(name for each in exports.values() for name in each),
        ]
        return self.render_module(
            dialect,
            "__init__",
            "python/init.py.j2",
            version=VERSION,
            exports=exports,
            modules=modules,
            attaching=[
                names.module_name(f.name) for f in dialect.files if f.attachments
            ],
            lists={name: found for name, found in _lists(dialect).items() if found},
            public=sorted(public, key=_natural),
            tables={name: table for name, table in _tables(dialect).items() if table},
            traits=tuple(trait.name for file in dialect.files for trait in file.traits),
        )


def hooks_beside_specs(dialect: Dialect) -> Path:
    """Go through a linked directory, whose target may lie elsewhere on another machine."""
    directory = Path(os.path.abspath(dialect.directory))
    return directory.parent.resolve() / directory.name / "hooks.py"


def _is_in_cycle(module: Module, modules: Mapping[str, Module]) -> bool:
    """Whether the module's own imports may lead back to it, perhaps by another dialect."""
    seen: set[str] = set()
    pending = [*module.own, *module.siblings]
    while pending:
        name = pending.pop()
        if name not in seen:
            seen.add(name)
            pending += [*modules[name].own, *modules[name].siblings]
    others = (home for name in seen for home in modules[name].others.values())
    return module.name in seen or not all(home.is_bundled for home in others)


def _rules_in(file: SpecFile) -> list[Rule]:
    rules = [rule for each in file.rule_sets for rule in each.rules]
    return rules + [rule for each in file.conversions for rule in each.rules]


def _rule_functions(file: SpecFile) -> dict[Rule, str]:
    functions: dict[Rule, str] = {}
    taken: set[str] = set()
    for rule in _rules_in(file):
        functions[rule] = f"_apply_{names.local_name(rule.name)}"
        while functions[rule] in taken:
            functions[rule] += "_"
        taken.add(functions[rule])
    return functions


def _natural(name: str) -> tuple[object, ...]:
    """The order in which linters want `__all__`: CONSTANTS, Classes, the rest."""
    group = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
    return group, re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _exports(file: SpecFile) -> list[str]:
    refs = [each.ref for each in file.enums] + [each.ref for each in file.sets]
    refs += [each.ref for each in file.definitions] + [each.ref for each in file.tables]
    refs += [op.ref for op in file.ops if not op.ref.has_prefix]
    refs += [each.ref for each in file.passes]
    kinds = [names.enum_kind(enum.ref) for enum in file.enums]
    rows = [names.row_class(table.ref) for table in file.tables]
    return sorted([*map(names.name_of, refs), *kinds, *rows])


def _tables(dialect: Dialect) -> dict[str, dict[str, str]]:
    """Where the parser finds each name, as `module:object`."""

    def place(ref: Ref) -> str:
        name = names.enum_kind(ref) if ref.section == "enums" else names.name_of(ref)
        return f"{names.module_of(ref)}:{name}"

    enums = {
        e.attribute.partition(".")[2]: place(e.ref)
        for e in dialect.enums
        if e.attribute
    }
    definitions = dialect.definitions
    return {
        "ops": {op.mnemonic: place(op.ref) for op in dialect.ops},
        "types": {d.mnemonic: place(d.ref) for d in definitions if d.is_type},
        "attributes": enums
        | {d.mnemonic: place(d.ref) for d in definitions if not d.is_type},
        "rewrites": {
            s.name: place(s.ref) for file in dialect.files for s in file.rule_sets
        },
        "passes": {
            p.name: f"{names.module_of(p.ref)}:{names.pass_object(p.ref)}"
            for p in dialect.passes
        },
    }


def _lists(dialect: Dialect) -> dict[str, tuple[str, ...]]:
    """What passes look for without importing every module."""
    sets = (each for file in dialect.files for each in file.rule_sets)
    return {
        "canonical": tuple(each.name for each in sets if each.is_canonical),
        "constants": tuple(o.mnemonic for o in dialect.ops if "constant" in o.traits),
        "casts": tuple(op.mnemonic for op in dialect.ops if "cast" in op.traits),
    }

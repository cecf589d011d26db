"""Gathers the records of a dialect, the dialects that it needs, and what ODS cannot say."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass

from opgen.model import formats as f
from opgen.model.behaviour.interfaces import Interface
from opgen.model.dialects import Dialect, TypeSet
from opgen.model.entries import Entry, Hook
from opgen.model.problems import Location, Problem
from opgen.model.references import Namespace, Ref
from opgen.model.words import camel_case

from . import names
from .behaviour.interfaces import implemented, method_clashes
from .constraints import Constraints
from .definitions import DefinitionRecord, definition_problems, definition_record
from .directives import Directives
from .enums import EnumRecord, enum_problems, enum_record
from .formats import directive
from .left_out import left_out
from .ops import OpRecord, OpRecords

_CLASSES = ("types", "attributes", "enums", "interfaces")


@dataclass(frozen=True)
class Plan:
    interfaces: tuple[Interface, ...]
    # The other dialects whose interfaces this one implements.
    lenders: list[Namespace]
    enums: list[EnumRecord]
    types: list[DefinitionRecord]
    attributes: list[DefinitionRecord]
    ops: list[OpRecord]
    # The class and the summary of each trait that the specs declare.
    traits: dict[str, str]
    constraints: dict[str, str]
    directives: Directives
    others: list[Namespace]
    problems: list[Problem]


def plan_dialect(dialect: Dialect) -> Plan:
    home, problems = dialect.namespace, list(_problems(dialect))
    others = _other_dialects(dialect, problems)
    types = Constraints(home)
    for each in (each for file in dialect.files for each in file.sets):
        types.of_set(each.ref, each.pattern)
    declared = [each for file in dialect.files for each in file.traits]
    marks = {}
    for trait in {trait for op in dialect.ops for trait in op.traits if "." in trait}:
        for owner in (home, *others):
            is_written = owner is home or not names.is_compiled_elsewhere(owner)
            if trait.startswith(f"{owner.dialect}.") and is_written:
                marks[trait] = (
                    f'Opgen_Trait<"{names.namespace(owner)}", "{_trait(trait)}">'
                )
    directives = Directives(
        home,
        {"NoDictionary", "Mark", "OptionalMark", "TypeList", *_directives(dialect.ops)},
    )
    records = OpRecords(
        {o.name: o for o in dialect.ops}, marks, types, directives, problems
    )
    definitions = list(map(definition_record, dialect.definitions))
    return Plan(
        interfaces=dialect.interfaces,
        lenders=_lenders(dialect),
        enums=list(map(enum_record, dialect.enums)),
        types=[each for each in definitions if each.entry.is_type],
        attributes=[each for each in definitions if not each.entry.is_type],
        ops=list(map(records.of, dialect.ops)),
        traits={_trait(each.name): each.summary for each in declared},
        constraints=types.records,
        directives=directives,
        others=others,
        problems=problems,
    )


def _trait(name: str) -> str:
    return names.identifier(camel_case(name.partition(".")[2]))


def _directives(entries: tuple[Entry, ...]) -> Iterator[str]:
    for entry in entries:
        elements = entry.format.all_elements if entry.format else ()
        yield from (directive(each) for each in elements if isinstance(each, f.Custom))


def _lenders(dialect: Dialect) -> list[Namespace]:
    entries = (*dialect.definitions, *dialect.ops)
    refs = (each.interface.ref for entry in entries for each in implemented(entry))
    homes = {ref.home for ref in refs if ref} - {dialect.namespace}
    return sorted(homes, key=lambda each: each.package)


def _other_dialects(dialect: Dialect, problems: list[Problem]) -> list[Namespace]:
    found: dict[Namespace, None] = {}
    sets = (each for file in dialect.files for each in file.sets)
    users: list[TypeSet | Entry | Interface] = [*sets, *dialect.interfaces]
    for user in (*users, *dialect.definitions, *dialect.ops):
        assert user.ref is not None
        for each in dict.fromkeys(_mentions(user)):
            home = each.home
            if home is dialect.namespace:
                continue
            if isinstance(each, Hook) or each.section == "functions":
                found |= {} if names.is_compiled_elsewhere(home) else {home: None}
            elif each.section in _CLASSES and home.is_bundled and not each.native.name:
                message = f"MLIR 22 has nothing like '{home.dialect}.{each.key}'"
                problems.append(Problem(user.ref.location, f"{message}; do without it"))
            elif each.section in _CLASSES:
                found[home] = None
    return sorted(found, key=lambda each: each.package)


def _mentions(root: object) -> Iterator[Ref | Hook]:
    pending, seen = [root], set()
    while pending:
        node = pending.pop()
        if id(node) in seen or isinstance(node, Location | str):
            continue
        seen.add(id(node))
        if isinstance(node, Ref | Hook):
            yield node
        elif isinstance(node, tuple):
            pending += node
        elif is_dataclass(node):
            # C++ builds no implied region, so it needs nothing that one mentions.
            kept = (each.name for each in fields(node) if each.name != "implied_body")
            pending += [getattr(node, name) for name in kept]


def _problems(dialect: Dialect) -> Iterator[Problem]:
    for enum in dialect.enums:
        yield from enum_problems(enum)
    for definition in dialect.definitions:
        yield from definition_problems(definition)
    for entry in (*dialect.definitions, *dialect.ops):
        yield from method_clashes(entry)
    yield from _clashes(dialect)
    yield from left_out(dialect)


def _clashes(dialect: Dialect) -> Iterator[Problem]:
    refs = [each.ref for each in (*dialect.definitions, *dialect.ops)]
    refs += [each.ref for each in dialect.enums]
    # An interface has no `cpp` key, so a clash is reported at the other entry.
    refs[:0] = [each.ref for each in dialect.interfaces if each.ref]
    classes = [(names.class_of(ref), ref) for ref in refs]
    classes += [(names.enum_attribute_class(e.ref), e.ref) for e in dialect.enums]
    firsts: dict[str, Ref] = {}
    for name, ref in classes:
        if (first := firsts.setdefault(name, ref)) is not ref:
            message = f"the C++ class {name} is already that of {first.location}"
            yield Problem(ref.location, f"{message}; set 'cpp: {{name: ...}}'")

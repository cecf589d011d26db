"""Lays one dialect's records out as the files of its directory."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from opgen.backends.errors import FileError
from opgen.model.dialects import Dialect
from opgen.model.words import snake_case

from . import prose
from .bases import extract_bases
from .catalog import Catalog, Node, dialect_of
from .constraints import cpp
from .constraints.types import TypeReader
from .definitions import Definitions
from .files.yaml_text import pruned
from .ops import op_keys, op_node
from .records import Dump, Record

_RULES = ("parameters", "attributes", "operands", "results", "where")
# What the spec language turned down: by a record's name, then by the part, the reason.
Refusals = Mapping[str, Mapping[str, str]]
# The part that is given up when giving up the others did not help.
EVERYTHING = "everything"


@dataclass(slots=True)
class Draft:
    files: dict[str, Node] = field(default_factory=dict)
    # The records behind each entry, by its section and its key.
    origins: dict[tuple[str, str], list[Record]] = field(default_factory=dict)
    # Other dialects whose types or attributes the ops use, and whose specs are missing.
    wanted: tuple[str, ...] = ()
    # Why each op, type or attribute that has no entry was given up.
    left_out: dict[str, str] = field(default_factory=dict)


def records_of(dialect: str, dumps: Sequence[Dump], cls: str) -> list[Record]:
    """Several files may include the same record, which counts once."""
    found: dict[str, Record] = {}
    for dump in dumps:
        for record in dump.instances(cls):
            if dialect_of(record) == dialect:
                found.setdefault(record.text("opName") or record.name, record)
    return list(found.values())


def draft(
    dialect: Record,
    dumps: Sequence[Dump],
    others: Sequence[Dialect],
    refusals: Refusals,
) -> Draft:
    name, found = dialect.text("name"), Draft()
    catalog = Catalog(name, dumps, others)
    # The runtime has the builtin types and attributes.
    records = records_of(name, dumps, "AttrOrTypeDef") if name != "builtin" else []
    lost = [r for r in records if EVERYTHING in refusals.get(r.name, ())]
    for record in lost:
        shown = (
            f"{'!' if record.is_a('TypeDef') else '#'}{name}.{record.text('mnemonic')}"
        )
        found.left_out[shown] = refusals[record.name][EVERYTHING]
    definitions = Definitions(
        [record for record in records if record not in lost],
        catalog,
        {key: next(iter(parts.values())) for key, parts in refusals.items()},
    )
    sections: dict[str, Node] = {"types": {}, "attributes": {}}
    for record, key, node in definitions.nodes():
        section = "types" if record.is_a("TypeDef") else "attributes"
        sections[section][key] = node
        found.origins[section, key] = [record]
    head = {"opgen": 1, "dialect": name}
    ops = _op_files(records_of(name, dumps, "Op"), catalog, refusals, found)
    tables = [*sections.values(), *(t for file in ops.values() for t in file.values())]
    used = _used_names((node for table in tables for node in table.values()), catalog)
    _trace_shared_names({**sections, **_by_section(ops)}, catalog, found)
    summary = " ".join(dialect.text("summary").split())
    found.files["definitions.yaml"] = head | {
        "description": f"{summary}\n\n{prose.description(dialect)}".strip(),
        "opaque": _opaque(dialect, dumps, [*definitions.opaque, *lost], catalog),
        "enums": {k: v for k, v in catalog.enums.items() if k in used or v["mnemonic"]},
        "sets": {k: v for k, v in catalog.sets.items() if k in used},
        **sections,
        "traits": catalog.traits,
    }
    spaces = {cls.rpartition("::")[0] for cls in catalog.undefined}
    owners = {
        record.text("name")
        for dump in dumps
        for record in dump.instances("Dialect")
        if cpp.normalized(record.text("cppNamespace")) in spaces
    }
    found.wanted = tuple(sorted(owners - {name, "builtin", *(o.name for o in others)}))
    found.files |= {file: head | content for file, content in ops.items()}
    return found


def _op_files(
    records: list[Record], catalog: Catalog, refusals: Refusals, found: Draft
) -> dict[str, Node]:
    """Ops stay together as they are in the source files."""
    types = TypeReader(catalog)
    by_key = op_keys(records)
    sources = {record.place[0] for record in records}
    files: dict[str, dict[str, Node]] = {}
    for key, record in by_key.items():
        file = _file_name(record, catalog.dialect) if len(sources) > 1 else "ops.yaml"
        refused, name = refusals.get(record.name, {}), record.text("opName")
        if EVERYTHING in refused:
            found.left_out[f"{catalog.dialect}.{name}"] = refused[EVERYTHING]
            continue
        try:
            node = op_node(record, key, catalog, types, refused)
        except FileError as error:
            cause = f"{error.message} ({error.file}:{error.line})"
            found.left_out[f"{catalog.dialect}.{name}"] = cause
            continue
        files.setdefault(file, {})[key] = pruned(node)
        found.origins["ops", key] = [record]
    taken: set[str] = set()
    contents = {}
    for file, ops in files.items():
        contents[file] = {
            "bases": extract_bases(ops, by_key, catalog, taken),
            "ops": ops,
        }
        for key, node in ops.items():
            if "extends" in node:
                found.origins.setdefault(("bases", node["extends"]), []).append(
                    by_key[key]
                )
    return contents


def _by_section(files: Mapping[str, Node]) -> dict[str, Node]:
    return {
        section: {k: v for file in files.values() for k, v in file[section].items()}
        for section in ("bases", "ops")
    }


def _trace_shared_names(sections: Node, catalog: Catalog, found: Draft) -> None:
    """Make what uses an enum or a set answer for it."""
    for name, record in catalog.enum_attributes.items():
        found.origins["enums", name] = [record]
    for section, entries in sections.items():
        for key, node in entries.items():
            for name in _used_names([node], catalog):
                if name in catalog.enums or name in catalog.sets:
                    place = "enums" if name in catalog.enums else "sets", name
                    users = found.origins.setdefault(place, [])
                    users += found.origins[section, key]


def _file_name(op: Record, dialect: str) -> str:
    stem = PurePath(op.place[0]).name.partition(".")[0]
    stem = re.sub(f"^{re.escape(dialect.replace('_', ''))}", "", stem, flags=re.I)
    words = re.sub(r"[\W_]+", "_", snake_case(stem), flags=re.ASCII).strip("_")
    return f"{words.removesuffix('ops').rstrip('_')}_ops.yaml".lstrip("_")


def _used_names(entries: Iterable[Node], catalog: Catalog) -> set[str]:
    """Return the words in the entries' constraints, and in the sets that those name."""
    found: set[str] = set()
    pending = [entry.get(key, "") for entry in entries for key in _RULES]
    while pending:
        words = set(re.findall(r"\w+", str(pending.pop()))) - found
        found |= words
        pending += [catalog.sets[word] for word in words if word in catalog.sets]
    return found


def _opaque(
    dialect: Record, dumps: Sequence[Dump], skipped: list[Record], catalog: Catalog
) -> list[str]:
    """Say which of types and attributes the dialect has more of than its records define."""
    found = {"types" if r.is_a("TypeDef") else "attributes" for r in skipped}
    space = cpp.normalized(dialect.text("cppNamespace")) + "::"
    interfaces = {
        space + record.text("cppInterfaceName")
        for dump in dumps
        for record in dump.instances("Interface")
    }
    for cls in catalog.undefined - interfaces:
        if cls.startswith(space):
            found.add("attributes" if cls.endswith("Attr") else "types")
    return sorted(found, reverse=True)

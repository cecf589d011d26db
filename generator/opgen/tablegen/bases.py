"""Moves what ops of one shape have in common into a base."""

from __future__ import annotations

import json
from collections.abc import Mapping

from opgen.backends.python.names import class_name

from .catalog import Catalog, Node
from .records import Record

_SHAPE = (
    "attributes",
    "operands",
    "results",
    "regions",
    "successors",
    "where",
    "result_names",
    "format",
)


def extract_bases(
    ops: dict[str, Node],
    records: Mapping[str, Record],
    catalog: Catalog,
    taken: set[str],
) -> dict[str, Node]:
    """Make `ops` extend the bases that this returns, whose names join `taken`."""
    groups: dict[str, list[str]] = {}
    for key, node in ops.items():
        shape = {part: node[part] for part in _SHAPE if part in node}
        # One line would only be traded for another.
        if len(shape) > 1:
            groups.setdefault(json.dumps(shape), []).append(key)
    bases = {}
    for keys in sorted(groups.values(), key=len, reverse=True):
        if len(keys) > 1:
            name = _name(keys, records, catalog, taken)
            bases[name] = _take_shared([ops[key] for key in keys])
            ops.update({key: {"extends": name, **ops[key]} for key in keys})
    return bases


def _name(
    keys: list[str], records: Mapping[str, Record], catalog: Catalog, taken: set[str]
) -> str:
    """Prefer the ops' closest TableGen class, unless every op of the dialect has it."""
    shared = [
        cls
        for cls in records[keys[0]].classes
        if all(records[key].is_a(cls) for key in keys)
        and not all(record.is_a(cls) for record in records.values())
    ]
    wishes = [catalog.short(cls).removesuffix("Op") for cls in shared[-1:]]
    wishes += [f"Like{class_name(key)}" for key in keys]
    wishes += [f"{wishes[-1]}{count}" for count in range(len(taken) + 1)]
    taken.add(name := next(wish for wish in wishes if wish and wish not in taken))
    return name


def _take_shared(nodes: list[Node]) -> Node:
    """What is unported stays on each op, where whoever reads the op sees it."""
    first = nodes[0]
    traits = [
        trait
        for trait in first.get("traits", ())
        if all(trait in node.get("traits", ()) for node in nodes)
    ]
    base = {"traits": traits, **{part: first[part] for part in _SHAPE if part in first}}
    for node in nodes:
        node["traits"] = [t for t in node.get("traits", ()) if t not in traits]
        for part in _SHAPE:
            node.pop(part, None)
    return base

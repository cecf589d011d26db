"""Reads what ops, types and attributes have in common."""

from __future__ import annotations

from typing import Any

from opgen.model.entries import Availability, Hook, Unported
from opgen.model.formats import Custom, Format
from opgen.model.words import snake_case

from ..source.nodes import Map
from ..source.problems import Fault, suggestion
from ..source.scope import Declared, World

_SINGLE = (
    "parse",
    "print",
    "name_results",
    "name_arguments",
    "verify_symbols",
)
_LISTED = ("verify", "methods", "class_methods")


def mnemonic(key: str, node: Map) -> str:
    return f"{node.get('prefix', '')}{node.get('mnemonic', key)}"


def read_hooks(node: Map, format: Format | None, world: World) -> list[Hook]:
    hooks = [
        world.hook(name, role, name.location)
        for role in (*_SINGLE, *_LISTED)
        for name in node.each(role)
    ]
    for entry in node.get("infer", {}).values():
        if isinstance(entry, Map):
            hooks.append(world.hook(entry["hook"], "infer", entry["hook"].location))
    for element in format.all_elements if format else ():
        if isinstance(element, Custom):
            stem = snake_case(element.name)
            hooks += [
                world.hook(f"{verb}_{stem}", f"custom_{verb}", element.location)
                for verb in ("parse", "print")
            ]
    if format is None and ("parse" in node) != ("print" in node):
        given, missing = ("parse", "print") if "parse" in node else ("print", "parse")
        raise Fault(
            node[given].location,
            f"a '{given}' hook needs a '{missing}' hook or a format beside it; add one",
        )
    return hooks


def _unported(declared: Declared, node: Map) -> Unported:
    gaps, ported = node.get("unported", Map()), node.each("ported")
    listed = [*gaps.each("checks"), *gaps.each("syntax")]
    for item in ported:
        if item not in listed:
            advice = suggestion(item, listed) or "; remove it"
            declared.scope.report.add(
                item.location, f"'{declared.key}' has no '{item}' unported{advice}"
            )
    return Unported(
        tuple(str(item) for item in gaps.each("checks") if item not in ported),
        tuple(str(item) for item in gaps.each("syntax") if item not in ported),
    )


def common_fields(declared: Declared, node: Map) -> dict[str, Any]:
    name, availability = mnemonic(declared.key, node), node.get("availability", Map())
    return {
        "name": f"{declared.scope.name}.{name}",
        "mnemonic": name,
        "ref": declared.ref,
        "summary": node.prose("summary"),
        "description": node.prose("description"),
        "unported": _unported(declared, node),
        "availability": Availability(
            availability.prose("version") or None,
            tuple(dict.fromkeys(map(str, availability.each("extensions")))),
            tuple(dict.fromkeys(map(str, availability.each("capabilities")))),
        ),
    }

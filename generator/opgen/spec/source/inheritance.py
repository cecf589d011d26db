"""`extends`: mappings merge by key, lists append, and anything else is replaced."""

from __future__ import annotations

from typing import Any

from .nodes import List, Map
from .scope import Declared

# These describe one op, or replace what a base has as a whole.
_SIGNATURES = ("arguments", "yields")
_REPLACED = {"result_names", "parent", "ancestor", "control_flow"}
# One name stands for a list of one, and an op must not drop its base's checks unawares.
_APPENDED = {"verify", "methods", "class_methods"}


def flattened(entry: Declared) -> Map:
    """Return an op or a base with all that it inherits."""

    def compute() -> Map:
        merged: Map = Map()
        for base in _bases(entry):
            merged = merge(merged, base.node, top=True)
        whole: Map = merge(merged, entry.node, top=True)
        whole.location = entry.key.location
        return whole

    return entry.once("flattened", compute)


def _bases(entry: Declared) -> tuple[Declared, ...]:
    """Return all ancestors, each once and after its own bases."""

    def compute() -> tuple[Declared, ...]:
        found: list[Declared] = []
        for name in entry.node.each("extends"):
            base = entry.scope.find(name, "bases")
            if base is None:
                raise entry.scope.missing(name, name.location, "base", ["bases"])
            found += [*_bases(base), base]
        return tuple(dict.fromkeys(found))

    return entry.once("bases", compute)


def merge(base: Any, own: Any, top: bool = False) -> Any:
    if isinstance(base, Map) and isinstance(own, Map):
        merged = Map(base)
        merged.location = own.location
        for key, value in own.items():
            if top and key in _APPENDED:
                merged[key] = list(dict.fromkeys([*base.each(key), *own.each(key)]))
            elif top and key == "computes" and key in base:
                merged[key] = _merged_computes(base[key], value)
            elif key not in base or key in (_REPLACED if top else _SIGNATURES):
                merged[key] = value
            else:
                merged[key] = merge(base[key], value)
        return merged
    if isinstance(base, List) and isinstance(own, List):
        joined = List([*base, *own])
        joined.location = own.location
        return joined
    return own


def _merged_computes(base: Any, own: Any) -> Any:
    """Names and conditions are inherited, and so are cases beside other cases."""
    if not isinstance(base, Map) or "hook" in base or "numpy" in base:
        return own
    if not isinstance(own, Map):
        location, own = own.location, Map(result=own)
        own.location = location
    if "hook" in own or "numpy" in own:
        return own
    if "result" in own:
        replaced = {"result", "by", "cases"}
    else:
        replaced = {"result"} if "cases" in own else set()
    merged = Map({key: base[key] for key in base if key not in replaced})
    merged.location = own.location
    for key, value in own.items():
        if key == "where":
            merged[key] = [*base.each(key), *own.each(key)]
        elif key in ("let", "cases") and key in merged:
            merged[key] = Map(base[key] | value)
            merged[key].location = value.location
        else:
            merged[key] = value
    return merged

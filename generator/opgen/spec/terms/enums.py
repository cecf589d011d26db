"""Resolves enums and bit flags."""

from __future__ import annotations

from opgen.model.kinds import Enum

from ..source.problems import Fault
from ..source.scope import Declared


def enum(declared: Declared) -> Enum:
    return declared.once("enum", lambda: _resolve(declared))


def _resolve(declared: Declared) -> Enum:
    node = declared.node
    is_flags, storage = node.flag("flags"), str(node.get("storage", "i32"))
    width = int(storage.lstrip("sui"))
    cases: dict[str, int] = {}
    for index, name in enumerate(node["cases"]):
        given = node["cases"][name] if isinstance(node["cases"], dict) else None
        number = (1 << index if is_flags else index) if given is None else given.integer
        if is_flags and given is None and name.lower() == "none":
            raise Fault(
                name.location,
                f"a list would give '{name}' a bit; number the cases, as in {{{name}: 0, a: 1}}",
            )
        if name in cases or not name:
            raise Fault(
                name.location, f"the case '{name}' is empty or given twice; rename it"
            )
        if not 0 <= number < 1 << (width - 1 if storage.startswith("s") else width):
            raise Fault(
                (given or name).location,
                f"{number} does not fit in {storage}; set 'storage'",
            )
        if is_flags and (name != name.strip() or "," in name or "|" in name):
            raise Fault(
                name.location,
                f"a flag's name has no ',' or '|' and no space around it; rename '{name}'",
            )
        cases[str(name)] = number
    bits = sum({number for number in cases.values() if number.bit_count() == 1})
    for name in node["cases"] if is_flags else ():
        if cases[name] & ~bits:
            raise Fault(
                name.location,
                f"'{name}' has a bit that no single flag names; add that flag",
            )
    attribute = (
        f"{declared.scope.name}.{node['mnemonic']}" if "mnemonic" in node else None
    )
    style = str(node.get("style", "angle" if attribute else "keyword"))
    if attribute is None and style in ("angle", "bare"):
        raise Fault(
            node["style"].location,
            f"the style '{style}' is an attribute's; add a 'mnemonic'",
        )
    return Enum(
        ref=declared.ref,
        summary=node.prose("summary"),
        cases=tuple(cases.items()),
        is_flags=is_flags,
        attribute=attribute,
        storage=storage,
        style=style,
        separator=str(node.get("separator", ", ")),
    )

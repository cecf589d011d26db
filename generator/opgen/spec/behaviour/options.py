"""Reads the options of passes, which their rules can use as names."""

from __future__ import annotations

import math
from dataclasses import replace

from opgen.model.kinds import Plain
from opgen.model.rewrites import Option

from ..source.nodes import Map, Text
from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Declared


def pass_options(declared: Declared) -> tuple[Option, ...]:
    def compute() -> tuple[Option, ...]:
        found = []
        with declared.scope.report.stage():
            for name, entry in declared.node.get("options", {}).items():
                with declared.scope.report.guard():
                    found.append(_option(name, entry))
        return tuple(found)

    return declared.once("options", compute)


def options_for(rules: Declared) -> tuple[Option, ...]:
    """Return the options of its dialect's passes that run a rule set or a conversion."""
    scope = rules.scope
    key = "rewrites" if rules.section == "rewrites" else "conversion"
    found: dict[str, Option] = {}
    for each in scope.sections.get("passes", {}).values():
        if _has_stray_options(each):
            # The pass's own error is the cause; these rules may be missing its names.
            raise Skip
        named = () if each.is_broken else each.node.each(key)
        if any(scope.find(name, rules.section) is rules for name in named):
            for option in pass_options(each):
                first = found.setdefault(option.name, option)
                if (first.type, first.cases) != (option.type, option.cases):
                    raise Fault(
                        option.location,
                        f"'{rules.key}' gets '{option.name}' with another type at "
                        f"{first.location}; rename one",
                    )
    return tuple(found.values())


def _has_stray_options(declared: Declared) -> bool:
    """Whether a pass has options, and a mistake hides which rules get them."""
    node, scope = declared.node, declared.scope
    if not isinstance(node, Map) or "options" not in node:
        return False
    return declared.is_broken or any(
        scope.find(name, section) is None
        for key, section in (("rewrites", "rewrites"), ("conversion", "conversions"))
        for name in node.each(key)
    )


def _option(name: Text, entry: Map) -> Option:
    type, given = entry["type"], entry["default"]
    cases = tuple(dict.fromkeys(map(str, type))) if isinstance(type, list) else ()
    option = Option(
        str(name),
        "str" if cases else str(type),
        cases,
        (),
        entry.prose("summary"),
        name.location,
    )
    if option.type.startswith("list[") != isinstance(given, list):
        wanted = "one value" if isinstance(given, list) else "a list"
        raise Fault(given.location, f"the default of '{name}' must be {wanted}")
    item = option.type.removeprefix("list[").removesuffix("]")
    items = tuple(_plain(text, item, cases) for text in entry.each("default"))
    return replace(option, default=items if isinstance(given, list) else items[0])


def _plain(text: Text, type: str, cases: tuple[str, ...]) -> Plain:
    if cases and text not in cases:
        hint = suggestion(text, cases) or f"; write one of {', '.join(cases)}"
        raise Fault(text.location, f"'{text}' is not a case of the option{hint}")
    if type == "str":
        return str(text)
    if type == "bool" and text.is_boolean:
        return text == "true"
    if type == "int" and text.is_integer:
        return text.integer
    if type == "float" and (number := _finite(text)) is not None:
        return number
    raise Fault(text.location, f"'{text}' is not of the option's type, {type}")


def _finite(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None

"""Carries over enums, each once for every attribute that wraps it."""

from __future__ import annotations

import re
from keyword import iskeyword

from opgen.model.characters import stable_repr

from .catalog import Catalog, Node, cpp_name
from .records import Record

_STYLES = {"`<`$value`>`": "angle", "```<`$value`>`": "angle", "$value": "bare"}


def style_of(attribute: Record) -> str | None:
    """Return the style of an EnumAttr, or None if it takes a full attribute to say it."""
    return _STYLES.get("".join(attribute.text("assemblyFormat").split()))


def cases(info: Record) -> dict[str, tuple[str, int]]:
    """Return the text and the number of each C++ enumerator."""
    found = {}
    for index, case in enumerate(info.each("enumerants")):
        number = case.number("value")
        if number < 0:
            number = index if number == -1 else number + (1 << _width(info))
        found[case.text("symbol")] = case.text("str") or case.text("symbol"), number
    return found


def _width(info: Record) -> int:
    digits = re.search(r"\d+", info.text("underlyingType"))
    return info.number("bitwidth") or (int(digits[0]) if digits else 32)


def default_of(info: Record, code: str) -> str | None:
    """Read `Enum::A` or `Enum::A | Enum::B`."""
    known = cases(info)
    symbols = [part.strip().rpartition("::")[2] for part in code.split("|")]
    if not all(symbol in known for symbol in symbols):
        return None
    texts = [known[symbol][0] for symbol in symbols]
    names = [
        (
            t
            if re.fullmatch(r"[A-Za-z]\w*", t, re.ASCII) and not iskeyword(t)
            else stable_repr(t)
        )
        for t in texts
    ]
    return names[0] if len(names) == 1 else f"[{', '.join(names)}]"


def enum_name(info: Record, catalog: Catalog, attribute: Record | None = None) -> str:
    """Define an enum if need be: as that attribute, or else stored as an integer."""
    key = cpp_name(info), attribute.name if attribute else ""
    if key not in catalog.enum_names:
        own = info.text("className")
        wish = attribute.text("cppClassName").removesuffix("Attr") if attribute else own
        usual = catalog.bundled_name(attribute) if attribute else ""
        name = catalog.claim(usual, wish, f"{wish}Enum", also="Attr")
        catalog.enum_names[key] = name
        catalog.enums[name] = _node(info, attribute)
        if attribute:
            catalog.enum_attributes[name] = attribute
    return catalog.enum_names[key]


def parameter_enum(info: Record, catalog: Catalog) -> str:
    """A parameter holds only the case, so any definition of the enum will do."""
    name = cpp_name(info)
    found = (v for (enum, _), v in catalog.enum_names.items() if enum == name)
    return next(found, None) or enum_name(info, catalog)


def _node(info: Record, attribute: Record | None) -> Node:
    is_flags = info.is_a("BitEnumBase", "BitEnumAttr")
    numbers = dict(cases(info).values())
    is_counted = not is_flags and list(numbers.values()) == list(range(len(numbers)))
    separator = info.text("separator") if is_flags else ", "
    return {
        "summary": " ".join(info.text("summary").split()),
        "mnemonic": attribute and attribute.text("mnemonic"),
        "style": "bare" if attribute and style_of(attribute) == "bare" else None,
        "flags": is_flags,
        "separator": None if separator == ", " else separator,
        "storage": None if _width(info) == 32 else f"i{_width(info)}",
        "cases": list(numbers) if is_counted else numbers,
    }

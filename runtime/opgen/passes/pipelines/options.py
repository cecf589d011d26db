"""The values of a pass's options, from their text."""

from __future__ import annotations

import re

from ...ir.support.errors import Error, suggestion
from ...ir.support.strings import shorten
from ..declared import Option, Pass

_TRUTHS = {"true": True, "1": True, "false": False, "0": False}
_ITEM = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|\{([^{}]*)\}|([^,]*?))\s*(?:,|\Z)""")
_BRACE_OR_STRING = re.compile(r"""[{}]|"[^"]*"|'[^']*'""")
_WANTED = {"int": "an integer", "float": "a number", "bool": "true or false"}


def spelling(option: Option) -> str:
    return option.name.replace("_", "-")


def find_option(owner: Pass, name: str) -> Option:
    known = {spelling(option): option for option in owner.options}
    found = known.get(name.replace("_", "-"))
    if found is None:
        listed = f"; its options are {', '.join(known)}" if known else "; it has none"
        hint = suggestion(name, known) or listed
        raise Error(f"the pass '{owner.name}' has no option '{shorten(name)}'{hint}")
    return found


def value_of(option: Option, text: str | None) -> object:
    """`text` is what follows the `=`, if there is one."""
    if text is None:
        if option.type != "bool":
            raise Error(f"the option '{spelling(option)}' needs `=` and a value")
        return True
    if not option.type.startswith("list["):
        return _scalar(option, option.type, _unwrapped(text))
    type = option.type.removeprefix("list[").removesuffix("]")
    if _is_one_group(text):
        text = text[1:-1]
    items, start = [], 0
    while start < len(text) and (item := _ITEM.match(text, start)):
        items.append(_scalar(option, type, item[item.lastindex or 0]))
        start = item.end()
    return tuple(items)


def _unwrapped(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    return text[1:-1] if is_quoted or _is_one_group(text) else text


def _is_one_group(text: str) -> bool:
    """Whether one pair of braces holds all of the text, unlike in `{a},{b}`."""
    depth = 0
    for mark in _BRACE_OR_STRING.finditer(text) if text.startswith("{") else ():
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if not depth:
            return mark.end() == len(text)
    return False


def _scalar(option: Option, type: str, text: str) -> object:
    takes = f"the option '{spelling(option)}' takes"
    hint = "; options are separated by spaces" if "=" in text else ""
    if option.cases and text not in option.cases:
        cases, hint = " or ".join(option.cases), hint or suggestion(text, option.cases)
        raise Error(f"{takes} {cases}, not '{shorten(text)}'{hint}")
    try:
        if type == "int":
            return int(text, 16 if "x" in text.lower() else 10)
        if type == "float":
            return float(text)
        return _TRUTHS[text.lower()] if type == "bool" else text
    except (KeyError, ValueError):
        raise Error(f"{takes} {_WANTED[type]}, not '{shorten(text)}'{hint}") from None

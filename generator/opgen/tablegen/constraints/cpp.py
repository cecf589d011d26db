"""Brings the C++ snippets in records to one spelling, so that idioms can be recognized."""

from __future__ import annotations

import re

_NAMESPACES = re.compile(r"(?<![\w:])(?:::)?(?:(?:mlir|llvm)::)+|(?<![\w>)])::")
_CAST = re.compile(r"\b(?:dyn_)?cast<[\w:]+>\(([^()]*(?:\(\)[^()]*)*)\)")
_LONGEST_QUOTE = 100


def normalized(code: str) -> str:
    """Drop `mlir::` and `llvm::`, needless spaces and the outer parentheses."""
    code = _NAMESPACES.sub("", " ".join(code.split()))
    code = re.sub(r"(?<=[(\[{,]) | (?=[)\]},])", "", code)
    while code.startswith("(") and _closes_last(code):
        code = code[1:-1]
    return code


def _closes_last(code: str) -> bool:
    depth = 0
    for index, mark in enumerate(code):
        depth += (mark == "(") - (mark == ")")
        if not depth:
            return index == len(code) - 1
    return False


def without_casts(code: str) -> str:
    count = 1
    while count:
        code, count = _CAST.subn(r"\1", code)
    return code


def quoted(code: str) -> str:
    """Return enough of a snippet to find it by."""
    code = normalized(code)
    return code if len(code) <= _LONGEST_QUOTE else code[:_LONGEST_QUOTE] + "..."


def getter(name: str) -> str:
    """Return the accessor that MLIR generates for a parameter."""
    return "get" + "".join(part[:1].upper() + part[1:] for part in name.split("_"))


def integer(code: str) -> int | None:
    code = re.sub(r"static_cast<\w+>\((.*)\)", r"\1", code.strip())
    match = re.fullmatch(r"(-?(?:0[xX][\da-fA-F]+|0|[1-9]\d*))[uUlL]*", code)
    return int(match[1], 0) if match else None

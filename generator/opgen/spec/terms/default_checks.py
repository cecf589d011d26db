"""Finds a default that its own kind refuses, so that every use of it would fail."""

from __future__ import annotations

import re

from opgen import ir
from opgen.model.entries import Kind, Plain
from opgen.model.expressions import Pattern

from ..source.nodes import Text
from ..source.problems import Report

_SIGNS = {
    "SignlessInteger": "signless",
    "SignedInteger": "signed",
    "UnsignedInteger": "unsigned",
}
_NOT_OF_A_DIALECT = ("Number", "SymbolRef")
_dialect_name = re.compile(r"[#!]([\w$.-]+)").match


def check_default(
    text: Text, start: int, kind: Kind, value: Plain, report: Report
) -> None:
    """`value` was read from `text` at `start`."""
    if _is_refused(kind, value):
        written = text[start:].strip()
        report.warn(
            text.at(text.index(written, start)),
            f"the default {written} is not a value of {kind.text}, so each use of it fails",
        )


def _is_refused(kind: Kind, value: Plain) -> bool:
    if isinstance(value, tuple):
        return kind.parts is not None and _has_other_shape(value, kind.parts)
    if kind.form == "Float" and kind.scalar:
        assert isinstance(value, float)
        try:
            ir.FloatAttr(value, ir.FloatType(kind.scalar))
        except ir.Error:
            return True
    if not isinstance(value, str) or kind.enum is not None:
        return False
    if "#" in value or "!" in value:
        return _is_refused_unread(kind, value.strip())
    if kind.pattern is None:
        return False
    attribute = ir.parse_attribute(value)
    if isinstance(attribute, ir.TypeAttr):
        return _misses(kind.pattern, attribute.value)
    return isinstance(attribute, ir.TypedAttr) and _misses(kind.pattern, attribute.type)


def _has_other_shape(values: tuple[Plain, ...], names: tuple[str, ...]) -> bool:
    """A name that stands twice asks for equal elements."""
    if len(values) != len(names):
        return True
    bound: dict[str, Plain] = {}
    return any(
        name != "_" and bound.setdefault(name, value) != value
        for name, value in zip(names, values, strict=True)
    )


def _is_refused_unread(kind: Kind, text: str) -> bool:
    """No dialect is loaded here, so only the start of such a default can be judged."""
    if not _dialect_name(text):
        return False
    if kind.form == "Type":
        is_builtin = kind.pattern is not None and _is_builtin_only(kind.pattern)
        return text[0] == "#" or is_builtin
    if kind.form in ("Class", "Typed", "Dense", "Dictionary"):
        return text[0] == "!"
    return kind.form in _NOT_OF_A_DIALECT


def _is_builtin_only(pattern: Pattern) -> bool:
    if pattern.form in ("either", "set"):
        return all(map(_is_builtin_only, pattern.parts))
    if pattern.form == "both":
        return any(map(_is_builtin_only, pattern.parts))
    if pattern.ref is not None:
        return not pattern.ref.package and pattern.ref.name != "ShapedType"
    return (
        pattern.form == "exact" or pattern.name in _SIGNS and pattern.form == "builtin"
    )


def _misses(pattern: Pattern, value: object) -> bool:
    """Whether a builtin type, or a part of one, fails whatever the variables are."""
    form = pattern.form
    if form in ("either", "set"):
        return all(_misses(part, value) for part in pattern.parts)
    if form == "both":
        return any(_misses(part, value) for part in pattern.parts)
    if form == "exact":
        return value is not ir.parse_type(pattern.name)
    if form == "builtin" and pattern.name in _SIGNS:
        return getattr(value, "signedness", None) != _SIGNS[pattern.name]
    if form == "builtin":
        return isinstance(value, ir.ShapedType) and not value.is_static
    if form == "computed" and pattern.expression is not None:
        wanted = pattern.expression
        return wanted.form == "literal" and wanted.value != value
    if form == "list":
        return not isinstance(value, tuple) or _misses_items(pattern.parts, value)
    if form == "field":
        return _misses(pattern.parts[0], getattr(value, pattern.name))
    if pattern.ref is None:
        return False
    if pattern.ref.package or not isinstance(value, getattr(ir, pattern.ref.name)):
        return True
    if form == "shaped":
        assert isinstance(value, ir.ShapedType)
        return any(map(_misses, pattern.parts, (value.element, value.shape)))
    return any(_misses(field, value) for field in pattern.parts)


def _misses_items(patterns: tuple[Pattern, ...], values: tuple[object, ...]) -> bool:
    spread = next((i for i, p in enumerate(patterns) if p.form == "spread"), None)
    if spread is None:
        return len(patterns) != len(values) or any(map(_misses, patterns, values))
    before, after = patterns[:spread], patterns[spread + 1 :]
    return (
        len(values) < len(before) + len(after)
        or any(map(_misses, before, values))
        or any(map(_misses, reversed(after), reversed(values)))
    )

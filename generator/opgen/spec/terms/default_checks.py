"""Finds a default that its own kind refuses, so that every use of it would fail."""

from __future__ import annotations

import re
from typing import assert_never

from opgen import ir
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.expressions import Constant
from opgen.model.kinds import Kind, Plain
from opgen.model.patterns import Pattern
from opgen.model.references import BuiltinClass, TypeClass

from ..source.nodes import Text
from ..source.problems import Report

_CLASSES: dict[TypeClass, type[ir.Type]] = {
    BuiltinClass.INTEGER: ir.IntegerType,
    BuiltinClass.FLOAT: ir.FloatType,
    BuiltinClass.TENSOR: ir.TensorType,
    BuiltinClass.VECTOR: ir.VectorType,
    BuiltinClass.MEMREF: ir.MemRefType,
    BuiltinClass.SHAPED: ir.ShapedType,
    BuiltinClass.COMPLEX: ir.ComplexType,
    BuiltinClass.TUPLE: ir.TupleType,
    BuiltinClass.FUNCTION: ir.FunctionType,
}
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
        names = k.element_names(kind)
        return names is not None and _has_other_shape(value, names)
    if isinstance(kind, k.FloatKind) and isinstance(value, float):
        try:
            ir.FloatAttr(value, ir.FloatType(kind.scalar))
        except ir.Error:
            return True
    if not isinstance(value, str) or not k.is_spelled(kind):
        return False
    if "#" in value or "!" in value:
        return _is_refused_unread(kind, value.strip())
    pattern, attribute = k.pattern_of(kind), ir.parse_attribute(value)
    if pattern is None:
        return False
    if isinstance(attribute, ir.TypeAttr):
        return _misses(pattern, attribute.value)
    return isinstance(attribute, ir.TypedAttr) and _misses(pattern, attribute.type)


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
    if not _dialect_name(text) or kind.is_a(k.Atom.ANY, k.Atom.ATTRIBUTE):
        return False
    if isinstance(kind, k.TypeKind):
        return text[0] == "#" or (
            kind.pattern is not None and _is_builtin_only(kind.pattern)
        )
    return text[0] == "!" or isinstance(kind, k.NumberKind | k.SymbolKind)


def _is_builtin_only(pattern: Pattern) -> bool:
    if isinstance(pattern, p.Either | p.InSet):
        return all(map(_is_builtin_only, pattern.choices()))
    if isinstance(pattern, p.Both):
        return any(map(_is_builtin_only, pattern.parts))
    cls = pattern.common_class()
    is_builtin = isinstance(cls, BuiltinClass) and cls is not BuiltinClass.SHAPED
    return is_builtin or isinstance(pattern, p.Exact | p.IntegerOf)


def _misses(pattern: Pattern, value: object) -> bool:
    """Whether a builtin type, or a part of one, fails whatever the variables are."""
    match pattern:
        case p.Either() | p.InSet():
            return all(_misses(choice, value) for choice in pattern.choices())
        case p.Both(parts):
            return any(_misses(part, value) for part in parts)
        case p.Exact(name):
            return value is not ir.parse_type(name)
        case p.IntegerOf(signedness):
            return getattr(value, "signedness", None) != signedness
        case p.Static():
            return isinstance(value, ir.ShapedType) and not value.is_static
        case p.Computed(wanted):
            return isinstance(wanted, Constant) and wanted.value != value
        case p.Sequence():
            return not isinstance(value, tuple) or _misses_items(pattern, value)
        case p.Instance(cls):
            return not _is_instance(value, cls)
        case p.Shaped(cls):
            if not _is_instance(value, cls) or not isinstance(value, ir.ShapedType):
                return True
            return any(map(_misses, p.parts_of(pattern), (value.element, value.shape)))
        case p.Parametric(cls, fields):
            misses = (_misses(part, getattr(value, name)) for name, part in fields)
            return not _is_instance(value, cls) or any(misses)
        case p.Anything() | p.Variable() | p.Where() | p.Rest():
            return False
        case _:
            assert_never(pattern)


def _is_instance(value: object, cls: TypeClass) -> bool:
    return cls in _CLASSES and isinstance(value, _CLASSES[cls])


def _misses_items(pattern: p.Sequence, values: tuple[object, ...]) -> bool:
    parts = pattern.parts
    if not pattern.has_rest:
        return len(parts) != len(values) or any(map(_misses, parts, values))
    rest = next(i for i, part in enumerate(parts) if isinstance(part, p.Rest))
    return (
        len(values) < pattern.least_length
        or any(map(_misses, parts[:rest], values))
        or any(map(_misses, reversed(parts[rest + 1 :]), reversed(values)))
    )

"""Prints the ways to read a member of an op, a type or an attribute."""

from __future__ import annotations

from opgen.model import kinds as k
from opgen.model.members import Attribute, Member, Parameter, Value
from opgen.model.sorts import ATTRIBUTE, BOOL, FLAGS, INT, INTS, STR, TYPE, ListOf, Sort

from .. import names
from ..text import cpp_string
from .literals import literal
from .scopes import Inexpressible, Scope
from .sorts import type_of

_READERS: dict[Sort, str] = {
    INT: "number",
    BOOL: "boolean",
    STR: "string",
    TYPE: "typeIn",
}
_VALUE_READERS = {"optional": "present", "variadic": "values", "groups": "groups"}


def sort_of(member: Member) -> Sort:
    if isinstance(member, Attribute):
        return k.sort_of(member.kind)
    if not isinstance(member, Value):
        raise Inexpressible(f"it reads the region or successor '{member.name}'")
    return member.sort


def operand(value: Value) -> str:
    code = f"op.{names.getter(value)}()"
    return code if value.is_one else f"opgen::{_VALUE_READERS[value.arity]}({code})"


def stored(attribute: Attribute) -> str:
    return f"op.{names.getter(attribute)}Attr()"


def argument(cpp: Scope, parameter: Parameter) -> str:
    """Return the name under which a verifier is given the parameter."""
    return cpp.local(f"given_{parameter.name}#")


def plain(cpp: Scope, attribute: Attribute) -> str:
    """Return an attribute or a parameter as expressions see it."""
    kind = attribute.kind
    if isinstance(attribute, Parameter):
        return _parameter(kind, argument(cpp, attribute))
    code = _attribute(kind, stored(attribute))
    if attribute.default is None or k.is_spelled(k.innermost_kind(kind)):
        return code
    return f"{stored(attribute)} ? {code} : {_default(kind, attribute.default)}"


def is_present(cpp: Scope, parameter: Parameter) -> str:
    """Whether a format would show the parameter."""
    given, kind = argument(cpp, parameter), parameter.kind
    if isinstance(kind, k.ListKind):
        return f"!{given}.empty()"
    if parameter.default is None:
        return f"bool({given})"
    if k.is_spelled(kind):
        return f"opgen::show({given}) != {literal(str(parameter.default))}"
    return f"{plain(cpp, parameter)} != {_default(kind, parameter.default)}"


def _default(kind: k.Kind, value: k.Plain) -> str:
    type = type_of(k.sort_of(kind))
    if isinstance(kind, k.EnumKind) and kind.enum.is_flags:
        cases = dict(kind.enum.cases)
        given = value if isinstance(value, tuple) else (value,)
        bits = 0
        for each in given:
            bits |= cases[str(each)]
        return _flags(kind.enum, f"{bits}u")
    if not isinstance(value, tuple):
        return f"{type}({literal(value)})"
    inner = kind.element if isinstance(kind, k.WithElements) else None
    items = (_default(inner, x) if inner else str(x) for x in value)
    return f"{type}{{{', '.join(items)}}}"


def _flags(enum: k.Enum, number: str) -> str:
    bits = sorted((name, bit) for name, bit in enum.cases if bit.bit_count() == 1)
    listed = ", ".join(f"{{{cpp_string(name)}, {bit}u}}" for name, bit in bits)
    return f"opgen::flags({number}, {{{listed}}})"


def _attribute(kind: k.Kind, code: str) -> str:
    sort = k.sort_of(kind)
    if kind.is_a(k.Atom.UNIT):
        return f"Truth(bool({code}))"
    if isinstance(kind, k.EnumKind):
        enum = kind.enum
        holder = names.enum_attribute(enum) if enum.attribute else "mlir::IntegerAttr"
        number = f"opgen::enumNumber<{holder}>({code})"
        if enum.is_flags:
            return _flags(enum, number)
        return f"opgen::caseOf<{names.qualified(enum.ref)}>({number})"
    if k.dynamic_operand(kind):
        return f"opgen::mixed({code})"
    if isinstance(kind, k.DenseArrayKind | k.DenseIntsKind):
        return f"opgen::{'numbers' if sort == INTS else 'booleans'}({code})"
    if isinstance(kind, k.WithElements):
        assert isinstance(sort, ListOf)
        read = f"[](Attribute x) {{ return {_attribute(kind.element, 'x')}; }}"
        return f"opgen::elements<{type_of(sort.element)}>({code}, {read})"
    return code if sort == ATTRIBUTE else f"opgen::{_READERS[sort]}({code})"


def _parameter(kind: k.Kind, code: str) -> str:
    if kind.is_a(k.Atom.SHAPE):
        return f"opgen::sizes({code})"
    if isinstance(kind, k.EnumKind) and kind.enum.is_flags:
        return _flags(kind.enum, f"opgen::bitsOf({code})")
    if isinstance(kind, k.ListKind) and k.sort_of(kind.element) == FLAGS:
        read = f"[](auto x) {{ return {_parameter(kind.element, 'x')}; }}"
        return f"opgen::each<Flags>({code}, {read})"
    return f"opgen::plain({code})"

"""Prints the kind of an op's attribute: its runtime object, and its default."""

from __future__ import annotations

import re
from typing import assert_never

from opgen.model import kinds as k
from opgen.model.kinds import Kind, Plain
from opgen.model.references import Ref, TypeClass
from opgen.model.words import snake_case

from .. import names
from ..modules import Module
from .literals import literal, scalar_type

_LISTS = {k.ArrayKind: "Array", k.ListKind: "List", k.DenseArrayKind: "DenseArray"}


def kind_object(module: Module, kind: Kind) -> str:
    """Return a name for the runtime object, so that it is made only once."""
    code = _construction(module, kind)
    if _has_own_name(kind):
        return code
    # A module makes its own, so that two modules never wait for each other's.
    if kind.alias is not None and module.is_own(kind.alias.home):
        return module.constant(names.name_of(kind.alias), code)
    return module.constant(f"_{_title(kind)}", code)


def _has_own_name(kind: Kind) -> bool:
    named = (
        k.AtomKind
        | k.EnumKind
        | k.SymbolKind
        | k.NumberKind
        | k.TypedKind
        | k.DenseKind
    )
    return isinstance(kind, named) or bool(k.dynamic_operand(kind))


def _construction(module: Module, kind: Kind) -> str:
    match kind:
        case k.AtomKind(atom):
            return "ods.STRING" if atom is k.Atom.STR else f"ods.{atom.name}"
        case k.IntegerKind(scalar):
            return f"ods.Integer({scalar_type(module, scalar)})"
        case k.FloatKind(scalar):
            return f"ods.Float({scalar_type(module, scalar)})"
        case k.EnumKind(enum):
            return module.enum_kind(enum.ref)
        case k.ClassKind(ref):
            return f"ods.Instance({module.ref(ref)})"
        case k.SymbolKind(is_flat):
            return "ods.FLAT_SYMBOL_REF" if is_flat else "ods.SYMBOL_REF"
        case k.TypeKind():
            return f"ods.TypeOf({module.ref(kind.cls) if kind.cls else 'ir.Type'})"
        case k.NumberKind():
            return "ods.NUMBER"
        case k.TypedKind():
            return "ods.TYPED"
        case k.DenseKind():
            return "ods.DENSE"
        case k.DenseArrayKind() if kind.dynamic:
            return "ods.MIXED"
        case k.ArrayKind(element) | k.ListKind(element) | k.DenseArrayKind(element):
            return f"ods.{_LISTS[type(kind)]}({_construction(module, element)})"
        case k.DenseIntsKind(container, scalar):
            return (
                f"ods.DenseInts({module.ref(container)}, {scalar_type(module, scalar)})"
            )
        case _:
            assert_never(kind)


def _title(kind: Kind) -> str:
    words = [type(kind).__name__.removesuffix("Kind")]
    if isinstance(kind, k.IntegerKind | k.FloatKind):
        words = [kind.scalar]
    elif isinstance(kind, k.AtomKind):
        words = [kind.atom.value]
    elif isinstance(kind, k.SymbolKind):
        words = ["FlatSymbolRef" if kind.is_flat else "SymbolRef"]
    elif isinstance(kind, k.EnumKind):
        words = [kind.enum.name]
    elif isinstance(kind, k.ClassKind):
        words = [names.name_of(kind.ref)]
    elif isinstance(kind, k.TypeKind):
        words = ["Type", _class_title(kind.cls)] if kind.cls else ["Type"]
    elif isinstance(kind, k.DenseIntsKind):
        words = ["DenseInts", kind.scalar]
    elif isinstance(kind, k.ArrayKind | k.ListKind | k.DenseArrayKind):
        words = [_LISTS[type(kind)], _title(kind.element)]
    return re.sub(r"\W", "_", "_".join(map(snake_case, words))).upper()


def _class_title(cls: TypeClass) -> str:
    return names.name_of(cls) if isinstance(cls, Ref) else f"{cls.name.title()}Type"


def default_value(module: Module, kind: Kind, value: Plain) -> str:
    if not k.is_spelled(kind):
        return literal(value)
    if isinstance(kind, k.TypeKind):
        return f"{module.ir}.parse_type({literal(value)})"
    return f"ods.spelled({literal(value)})"

"""Names the class of OpgenSyntax.h that reads and writes a kind of value."""

from __future__ import annotations

import re
from typing import assert_never

from opgen.model import kinds as k
from opgen.model.kinds import Atom, Enum, Kind
from opgen.model.references import BuiltinClass, Ref, TypeClass

from . import names

SYNTAX = "::opgen::syntax::"
_SIGNS = {"i": "Signless", "si": "Signed", "ui": "Unsigned"}
_OTHER_SCALARS = {
    "index": "Index",
    "none": "None",
    "bf16": "BFloat16",
    "tf32": "FloatTF32",
}
_CONTAINERS = {
    BuiltinClass.TENSOR: "::mlir::RankedTensorType",
    BuiltinClass.VECTOR: "::mlir::VectorType",
    BuiltinClass.MEMREF: "::mlir::MemRefType",
}
_ATTRIBUTES = {
    Atom.BOOL: "BoolAttribute",
    Atom.STR: "String",
    Atom.SYMBOL_NAME: "SymbolName",
    Atom.VISIBILITY: "Visibility",
    Atom.UNIT: "Full<::mlir::UnitAttr, 'u'>",
    Atom.DICTIONARY: "Full<::mlir::DictionaryAttr, '{'>",
    Atom.AFFINE_MAP: "Full<::mlir::AffineMapAttr, 'a'>",
    Atom.INTEGER_SET: "Full<::mlir::IntegerSetAttr, 'a'>",
    Atom.ANY: "Full<::mlir::Attribute>",
}
_PARAMETERS = {
    Atom.INT: "Int",
    Atom.FLOAT: "Float",
    Atom.BOOL: "Bool",
    Atom.STR: "Str",
    Atom.KEYWORD: "Keyword",
    Atom.SHAPE: "Shape",
    Atom.VERBATIM: "Verbatim",
    Atom.ATTRIBUTE: "Full<::mlir::Attribute>",
}


def scalar(name: str) -> str:
    """Return a class whose `get` makes the type from a context."""
    if integer := re.fullmatch(r"([su]?i)(\d+)", name):
        return f"{SYNTAX}{_SIGNS[integer[1]]}<{integer[2]}>"
    return f"::mlir::{_OTHER_SCALARS.get(name, f'Float{name[1:]}')}Type"


def container(cls: TypeClass) -> str:
    if isinstance(cls, Ref):
        return names.qualified(cls)
    return _CONTAINERS.get(cls, _CONTAINERS[BuiltinClass.TENSOR])


def dense_array(element: Kind) -> str:
    name = element.scalar if isinstance(element, k.IntegerKind | k.FloatKind) else "i1"
    return f"Dense{'Bool' if name == 'i1' else name.upper()}ArrayAttr"


def of_case(enum: Enum, *, is_quoted: bool = False, in_struct: bool = False) -> str:
    cls = names.qualified(enum.ref)
    lookup = f"{names.namespace(enum.ref.home)}::symbolize{names.class_of(enum.ref)}"
    if not enum.is_flags:
        return f"{SYNTAX}Case<{cls}, {lookup}{', true' if is_quoted else ''}>"
    form = "Listed"
    if is_quoted or enum.attribute is None:
        form = "Quoted" if is_quoted else "OneToken"
    elif in_struct:
        form = "InStruct"
    mark = enum.separator.strip()
    return f"{SYNTAX}Flags<{cls}, {lookup}, '{mark}', {SYNTAX}FlagsForm::{form}>"


def of_attribute(kind: Kind) -> str:
    """Return the syntax of an op's attribute in a format."""
    match kind:
        case k.AtomKind(atom):
            return SYNTAX + _ATTRIBUTES[atom]
        case k.IntegerKind(name):
            return f"{SYNTAX}Number<::mlir::IntegerAttr, {scalar(name)}>"
        case k.FloatKind(name):
            return f"{SYNTAX}Number<::mlir::FloatAttr, {scalar(name)}>"
        case k.EnumKind(enum):
            return _enum_attribute_class(enum)
        case k.ClassKind(ref):
            return _stripped(ref, names.qualified(ref))
        case k.SymbolKind(is_flat):
            return (
                f"{SYNTAX}Full<::mlir::{'Flat' if is_flat else ''}SymbolRefAttr, '@'>"
            )
        case k.TypeKind():
            return f"{SYNTAX}TypeAttribute"
        case k.NumberKind() | k.TypedKind():
            return f"{SYNTAX}Full<::mlir::TypedAttr>"
        case k.DenseKind():
            return f"{SYNTAX}Full<::mlir::DenseElementsAttr>"
        case k.ArrayKind():
            return f"{SYNTAX}Full<::mlir::ArrayAttr, '['>"
        case k.ListKind(element):
            return f"{SYNTAX}AttributeList<{of_attribute(element)}>"
        case k.DenseArrayKind(element):
            cls = f"::mlir::{dense_array(element)}"
            return f"{SYNTAX}Stripped<{cls}, {cls}, '['>"
        case k.DenseIntsKind(cls, name):
            return f"{SYNTAX}DenseInts<{container(cls)}, {scalar(name)}>"
        case _:
            assert_never(kind)


def _enum_attribute_class(enum: Enum) -> str:
    case = of_case(enum, is_quoted=enum.style == "string")
    if enum.attribute is None:
        return f"{SYNTAX}IntegerEnum<{case}, {scalar(enum.storage)}>"
    cls = f"{names.namespace(enum.ref.home)}::{names.enum_attribute_class(enum.ref)}"
    if enum.style == "angle":
        return f"{SYNTAX}Stripped<{cls}, {cls}, '<'>"
    return f"{SYNTAX}EnumAttribute<{case}, {cls}>"


def _stripped(ref: Ref, stored: str) -> str:
    opener = f", '{ref.opener[0]}'" if ref.opener else ""
    return f"{SYNTAX}Stripped<{names.qualified(ref)}, {stored}{opener}>"


def of_parameter(kind: Kind, stripped: Ref | None, in_struct: bool) -> str:
    """`stripped` is the class of the parameter or its items, if its name is left out."""
    if isinstance(kind, k.ListKind):
        form = "Bracketed" if in_struct else "List"
        return f"{SYNTAX}{form}<{of_parameter(kind.element, stripped, False)}>"
    if isinstance(kind, k.EnumKind):
        return of_case(kind.enum, in_struct=in_struct)
    if isinstance(kind, k.AtomKind):
        return SYNTAX + _PARAMETERS[kind.atom]
    stored = "::mlir::Type" if isinstance(kind, k.TypeKind) else "::mlir::Attribute"
    if stripped is not None:
        return _stripped(stripped, stored)
    if isinstance(kind, k.ClassKind):
        return f"{SYNTAX}Qualified<{names.qualified(kind.ref)}>"
    return f"{SYNTAX}AnyType"

"""The ODS constraint of an op's attribute, with its default."""

from __future__ import annotations

import math
import struct
from typing import assert_never

from opgen.model import kinds as k
from opgen.model.kinds import Atom, Kind, Plain
from opgen.model.members import Attribute
from opgen.model.references import Namespace, Ref

from . import enums, names, syntax
from .constraints import ANY, Constraints, scalar
from .text import cpp_integer, cpp_string, mlir_string, td_string

_ATOMS = {
    Atom.BOOL: ("BoolAttr", "BoolAttr"),
    Atom.STR: ("StrAttr", "StringAttr"),
    Atom.ANY: ("AnyAttr", "Attribute"),
    Atom.UNIT: ("UnitAttr", "UnitAttr"),
    Atom.SYMBOL_NAME: ("SymbolNameAttr", "StringAttr"),
    Atom.VISIBILITY: ("Opgen_VisibilityAttr", "StringAttr"),
    Atom.DICTIONARY: ("DictionaryAttr", "DictionaryAttr"),
    Atom.AFFINE_MAP: ("AffineMapAttr", "AffineMapAttr"),
    Atom.INTEGER_SET: ("IntegerSetAttr", "IntegerSetAttr"),
}
DENSE_ARRAYS = tuple(
    f"Dense{e}ArrayAttr" for e in "Bool I8 I16 I32 I64 F32 F64".split()
)


def declaration(attribute: Attribute, types: Constraints) -> str:
    kind, default = attribute.kind, attribute.default
    base = constraint(kind, types)
    if attribute.is_unit:
        return base
    if default is None:
        return base if attribute.is_one else f"OptionalAttr<{base}>"
    value = _plain_default(kind, default, types)
    if isinstance(kind, k.DenseIntsKind):
        base = f'Opgen_Listed<{base}, "{syntax.of_attribute(kind)}">'
        value = "{" + spelled(kind, default)[1:-1] + "}"
    elif value is None:
        base, value = f"Opgen_Spelled<{base}>", cpp_string(spelled(kind, default))
    wrapper = "DefaultValuedAttr" if attribute.is_one else "DefaultValuedOptionalAttr"
    return f"{wrapper}<{base}, {td_string(value)}>"


def constraint(kind: Kind, types: Constraints) -> str:
    match kind:
        case k.AtomKind(atom):
            return _ATOMS[atom][0]
        case k.IntegerKind(name) | k.FloatKind(name):
            return _number(name)
        case k.EnumKind(enum):
            return enums.attribute_constraint(enum, types.home, types.records)
        case k.ClassKind(ref):
            return _class(ref, types)
        case k.SymbolKind(is_flat):
            return "FlatSymbolRefAttr" if is_flat else "SymbolRefAttr"
        case k.TypeKind(pattern):
            inner = types.of(pattern)
            return "TypeAttr" if inner == ANY else f"TypeAttrOf<{inner}>"
        case k.NumberKind():
            return "Opgen_NumberAttr"
        case k.TypedKind():
            return "TypedAttrInterface"
        case k.DenseKind():
            return "Opgen_DenseAttr"
        case k.ArrayKind(element) | k.ListKind(element):
            if element.is_a(Atom.ANY):
                return "ArrayAttr"
            what = td_string(f"array of {element.text}")
            return f"TypedArrayAttrBase<{constraint(element, types)}, {what}>"
        case k.DenseArrayKind(element):
            name, parts = syntax.dense_array(element), kind.parts
            if parts is None:
                return name
            return f"ConfinedAttr<{name}, [DenseArrayCount<{len(parts)}>]>"
        case k.DenseIntsKind(cls, name):
            return f"Opgen_DenseIntsAttr<{types.of_class(cls)}, {scalar(name)}>"
        case _:
            assert_never(kind)


def _number(name: str) -> str:
    type = scalar(name)
    if name.startswith(("f", "bf", "tf")):
        is_named = name in ("f32", "f64")
        return (
            f"{type}Attr" if is_named else f'FloatAttrBase<{type}, "{name} attribute">'
        )
    if "<" not in type:
        return f"{type}Attr"
    sign = {"s": "Signed", "u": "Unsigned"}.get(name[0], "Signless")
    return f'{sign}IntegerAttrBase<{type}, "{name} attribute">'


def _class(ref: Ref, types: Constraints) -> str:
    name = names.record(ref, types.home)
    if ref.home is not types.home:
        what = td_string(f"{ref.home.dialect}.{ref.key}")
        types.records[name] = f'Opgen_ForeignAttr<"{names.qualified(ref)}", {what}>'
    return name


def storage(kind: Kind, user: Namespace) -> str:
    """Return the class in which the constraint keeps the attribute."""
    if isinstance(kind, k.EnumKind):
        enum, ref = kind.enum, kind.enum.ref
        if enum.attribute or (enums.is_plain_integer(enum) and ref.home is user):
            return f"{names.namespace(ref.home)}::{names.enum_attribute_class(ref)}"
    if isinstance(kind, k.ClassKind):
        return names.qualified(kind.ref)
    return f"::mlir::{_builtin_storage(kind)}"


def _builtin_storage(kind: Kind) -> str:
    if isinstance(kind, k.AtomKind):
        return _ATOMS[kind.atom][1]
    if isinstance(kind, k.SymbolKind):
        return "FlatSymbolRefAttr" if kind.is_flat else "SymbolRefAttr"
    if isinstance(kind, k.DenseArrayKind):
        return syntax.dense_array(kind.element)
    return {
        k.IntegerKind: "IntegerAttr",
        k.EnumKind: "IntegerAttr",
        k.FloatKind: "FloatAttr",
        k.TypeKind: "TypeAttr",
        k.NumberKind: "TypedAttr",
        k.TypedKind: "TypedAttr",
        k.DenseKind: "DenseElementsAttr",
        k.DenseIntsKind: "DenseIntElementsAttr",
    }.get(type(kind), "ArrayAttr")


def _plain_default(kind: Kind, value: Plain, types: Constraints) -> str | None:
    """Return the default as a C++ value, if ODS can make the attribute from one."""
    if isinstance(kind, k.EnumKind):
        return enums.value(kind.enum, value, types.home)
    if kind.is_a(Atom.BOOL):
        return str(value).lower()
    if isinstance(kind, k.IntegerKind) and isinstance(value, int):
        is_usual = "<" not in scalar(kind.scalar) and kind.scalar != "index"
        return cpp_integer(int(value)) if is_usual else None
    if kind.is_a(Atom.STR, Atom.SYMBOL_NAME, Atom.VISIBILITY):
        return cpp_string(str(value))
    if isinstance(kind, k.DenseArrayKind) and isinstance(value, tuple):
        if all(type(each) is int and abs(each) < 128 for each in value):
            return "{" + ", ".join(map(str, value)) + "}"
    return None


def spelled(kind: Kind, value: Plain) -> str:
    """Return a default as the text of an attribute."""
    if isinstance(value, tuple) and isinstance(kind, k.DenseArrayKind):
        element = kind.element
        name = (
            element.scalar if isinstance(element, k.IntegerKind | k.FloatKind) else "i1"
        )
        items = ", ".join(_bare(each, name) for each in value)
        return f"array<{name}: {items}>" if items else f"array<{name}>"
    if isinstance(value, tuple) and isinstance(kind, k.DenseIntsKind):
        return str(list(value))
    if isinstance(value, tuple) and isinstance(kind, k.WithElements):
        return f"[{', '.join(spelled(kind.element, each) for each in value)}]"
    if isinstance(kind, k.IntegerKind | k.FloatKind):
        return f"{_bare(value, kind.scalar)} : {kind.scalar}"
    if isinstance(kind, k.EnumKind):
        enum = kind.enum
        if enum.attribute is None:
            return f"{enums.number(enum, value)} : {enum.storage}"
        cases = value if isinstance(value, tuple) else (value,)
        body = enum.separator.join(mlir_string(str(each)) for each in cases)
        dialect, _, mnemonic = enum.attribute.partition(".")
        body = f" {body}" if enum.style == "bare" else f"<{body}>"
        return f"#{dialect}<{mnemonic}{body}>"
    if isinstance(value, str) and not k.is_spelled(kind):
        at = "@" if isinstance(kind, k.SymbolKind) else ""
        return at + mlir_string(value)
    return value if isinstance(value, str) else _bare(value, "")


def _bare(value: Plain, type: str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) or (isinstance(value, int) and "f" in type):
        if math.isfinite(value):
            return f"{value:.17e}"
        code = {"f16": ">e", "f32": ">f"}.get(type, ">d")
        return f"0x{struct.pack(code, value).hex().upper()}"
    return str(value)

"""Reads what an op's attribute holds, such as `Optional[I32] = 0`."""

from __future__ import annotations

import ast
import re
from dataclasses import replace

from opgen.ir.support.floats import FORMATS
from opgen.model import kinds as k
from opgen.model.dialects import NamedKind
from opgen.model.kinds import Atom, Kind
from opgen.model.members import Attribute
from opgen.model.patterns import Variable
from opgen.model.references import BuiltinClass, TypeClass
from opgen.model.sorts import ATTRIBUTE, BOOL, INT, INTS, STR

from ..source.nodes import Text
from ..source.problems import Skip
from ..source.scope import Declared
from ..source.snippets import Snippet, dotted, subscript
from .bindings import Binding
from .enums import enum
from .patterns import Reader

_SECTIONS = ("kinds", "enums", "attributes")
_ATOMS = (
    "Any Bool Unit Str SymbolName Visibility Dictionary AffineMap IntegerSet".split()
)
_WITH_TYPE: dict[str, type[k.TypeKind | k.NumberKind | k.TypedKind | k.DenseKind]] = {
    "Type": k.TypeKind,
    "Number": k.NumberKind,
    "Typed": k.TypedKind,
    "Dense": k.DenseKind,
}
_SYMBOLS = ("SymbolRef", "FlatSymbolRef")
_LISTS: dict[str, type[k.ArrayKind | k.ListKind | k.DenseArrayKind]] = {
    "Array": k.ArrayKind,
    "List": k.ListKind,
    "DenseArray": k.DenseArrayKind,
}
_OTHERS = ("DenseInts", "Mixed", "I32", "I64", "F32", "F64", "Index", "Optional")
_BUILTIN = (*_ATOMS, *_WITH_TYPE, *_SYMBOLS, *_LISTS, *_OTHERS)
_is_integer = re.compile(r"[SU]?I[1-9][0-9]{0,2}|Index").fullmatch
_FLOATS = {name[0].upper() + name[1:]: name for name in FORMATS} | {"BF16": "bf16"}
_default_sign = re.compile(r"(?<![=<>!])=(?!=)")
ANY = k.AtomKind(Atom.ANY, text="Any")
_I64 = k.IntegerKind("i64", text="I64")


def split_default(text: Text) -> tuple[Snippet, int | None, bool]:
    """Return the bare kind of `Optional[Kind] = default`, and where the default starts."""
    sign = _default_sign.search(text)
    snippet = Snippet(text, 0, sign.start() if sign else None)
    name, arguments = subscript(snippet.tree)
    is_optional = name == "Optional" and len(arguments or ()) == 1
    if is_optional and arguments:
        snippet.tree = arguments[0]
    return snippet, sign.end() if sign else None, is_optional


def scalar_kind(name: str) -> k.IntegerKind | k.FloatKind | None:
    if _is_integer(name):
        return k.IntegerKind(name.lower(), text=name)
    return k.FloatKind(_FLOATS[name], text=name) if name in _FLOATS else None


def read_kind(reader: Reader, node: ast.expr) -> Kind:
    snippet, text = reader.snippet, reader.snippet.source(node)
    name, arguments = subscript(node)
    if name is None:
        raise snippet.fault(
            node, "expected an attribute kind, such as I32 or Array[Str]"
        )
    declared = reader.scope.find(name, *_SECTIONS)
    if declared is not None and declared.section == "kinds":
        kind = replace(named_kind(declared).kind, text=text, alias=declared.ref)
        return _with_parts(kind, reader, arguments or [], node)
    if arguments is None:
        return _bare(name, declared, reader, node)
    if declared is not None:
        raise snippet.fault(node, f"'{name}' takes no parameters")
    if name in _WITH_TYPE and len(arguments) == 1:
        return _WITH_TYPE[name](reader.pattern(arguments[0]), text=text)
    if name in _SYMBOLS:
        targets = tuple(_op_name(reader, argument) for argument in arguments)
        return k.SymbolKind(name == "FlatSymbolRef", targets, text=text)
    if name == "DenseInts" and len(arguments) >= 2:
        return _with_parts(
            _dense_ints(reader, arguments, text), reader, arguments[2:], node
        )
    if name == "Mixed" and len(arguments) == 1 and (operand := dotted(arguments[0])):
        return k.DenseArrayKind(_I64, dynamic=operand, text=text)
    if name in _LISTS and arguments:
        listed = _LISTS[name](_element(name, reader, arguments[0]), text=text)
        return _with_parts(listed, reader, arguments[1:], node)
    if name in _BUILTIN or scalar_kind(name):
        raise snippet.fault(node, f"'{name}' cannot be written with these parameters")
    raise _unknown(name, reader, node)


def _op_name(reader: Reader, node: ast.expr) -> str:
    name = dotted(node) or getattr(node, "value", "")
    return reader.scope.op_name(str(name), reader.snippet.locate(node))


def _element(name: str, reader: Reader, node: ast.expr) -> Kind:
    element, fault = read_kind(reader, node), reader.snippet.fault
    is_number = isinstance(element, k.IntegerKind | k.FloatKind) or element.is_a(
        Atom.BOOL
    )
    if name == "DenseArray" and not is_number:
        raise fault(node, "a DenseArray holds numbers, as in DenseArray[I32]")
    flags = k.enum_of(element)
    is_open = flags and flags.is_flags and flags.style in ("keyword", "bare")
    if name == "List" and (isinstance(element, k.ListKind) or is_open):
        raise fault(
            node, "a List has no brackets to hold lists or flags apart; write Array"
        )
    if k.dynamic_operand(element):
        raise fault(node, "a Mixed list cannot be an element of another")
    pattern = k.pattern_of(element)
    if k.element_names(element) or (pattern and pattern.variables()):
        raise fault(node, "the elements of a list cannot bind names")
    return element


def _unknown(name: str, reader: Reader, node: ast.expr) -> Exception:
    more = [*_BUILTIN, name.upper()] if scalar_kind(name.upper()) else _BUILTIN
    where = reader.snippet.locate(node)
    return reader.scope.missing(name, where, "attribute kind", _SECTIONS, more)


def _bare(name: str, declared: Declared | None, reader: Reader, node: ast.expr) -> Kind:
    if declared is not None and declared.section == "enums":
        return k.EnumKind(enum(declared), text=name)
    if declared is not None:
        if declared.is_broken:
            raise Skip
        return k.ClassKind(declared.ref, text=name)
    if name in _ATOMS:
        return k.AtomKind(Atom(name), text=name)
    if name in _WITH_TYPE:
        return _WITH_TYPE[name](text=name)
    if name in _SYMBOLS:
        return k.SymbolKind(name == "FlatSymbolRef", text=name)
    if name == "Array":
        return k.ArrayKind(ANY, text=name)
    if kind := scalar_kind(name):
        return kind
    if name in _BUILTIN:
        raise reader.snippet.fault(
            node, f"'{name}' needs parameters in square brackets"
        )
    raise _unknown(name, reader, node)


def _dense_ints(reader: Reader, arguments: list[ast.expr], text: str) -> Kind:
    from .parameters import field_sorts, is_shaped

    name, scalar = dotted(arguments[0]) or "", dotted(arguments[1]) or ""
    declared = reader.scope.find(name, "types")
    container: TypeClass
    if declared and is_shaped(declared) and len(field_sorts(declared)) == 2:
        container = declared.ref
    elif name in ("tensor", "vector", "shaped"):
        container = BuiltinClass(name)
    else:
        raise reader.snippet.fault(
            arguments[0], "write tensor, vector or a shaped type of a dialect"
        )
    as_kind = "Index" if scalar == "index" else scalar.upper()
    if not _is_integer(as_kind) or not scalar.islower():
        raise reader.snippet.fault(arguments[1], "write an integer type, such as i32")
    return k.DenseIntsKind(container, scalar, text=text)


def _with_parts(
    kind: Kind, reader: Reader, nodes: list[ast.expr], whole: ast.expr
) -> Kind:
    if not nodes:
        return kind
    if k.sort_of(kind) != INTS or not all(isinstance(n, ast.Name) for n in nodes):
        raise reader.snippet.fault(
            whole,
            "only a list of integers can name its elements, each with a plain name",
        )
    assert isinstance(kind, k.WithElements | k.DenseIntsKind)
    patterns = [reader.pattern(node, INT) for node in nodes]
    names = (each.name if isinstance(each, Variable) else "_" for each in patterns)
    return replace(kind, parts=tuple(names))


def named_kind(declared: Declared) -> NamedKind:
    def compute() -> NamedKind:
        snippet = Snippet(declared.node)
        return NamedKind(
            declared.ref, read_kind(Reader(snippet, declared.scope), snippet.tree)
        )

    return declared.once("kind", compute)


def binding_of(kind: Kind) -> Binding:
    """Return what expressions see of an attribute or a parameter that is present."""
    own = k.enum_of(kind)
    cases = tuple(name for name, _ in own.cases) if own else ()
    if k.dynamic_operand(kind):
        return Binding(INTS, may_be_unknown=True, has_length=True)
    may_be_unknown = kind.is_a(Atom.SHAPE)
    return Binding(k.sort_of(kind), may_be_unknown, cases, kind=k.innermost_kind(kind))


def attribute_binding(attribute: Attribute) -> Binding:
    """An absent number or list is unknown to expressions, and an absent string is empty."""
    binding = binding_of(attribute.kind)
    if attribute.has_value or binding.sort == BOOL:
        return binding
    if binding.sort in (INT, INTS):
        return replace(binding, may_be_unknown=True)
    if binding.sort == STR:
        return replace(binding, cases=(*binding.cases, "") if binding.cases else ())
    return Binding(ATTRIBUTE)

"""Reads what an op's attribute holds, such as `Optional[I32] = 0`."""

from __future__ import annotations

import ast
import re
from dataclasses import replace

from opgen.ir.support.floats import FORMATS
from opgen.model import expressions as terms
from opgen.model.entries import Kind, NamedKind
from opgen.model.expressions import Ref

from ..source.nodes import Text
from ..source.problems import Skip
from ..source.scope import Declared
from ..source.snippets import Snippet, dotted, subscript
from .enums import enum
from .expressions import Binding
from .patterns import Reader

KIND_SECTIONS = ("kinds", "enums", "attributes")
SIMPLE = ("Any", "Bool", "Unit", "Str", "SymbolName", "Visibility", "Dictionary")
TYPED = ("Type", "Number", "Typed", "Dense")
REFERENCES = ("SymbolRef", "FlatSymbolRef")
LISTS = ("Array", "List", "DenseArray", "DenseInts")
_BUILTIN = (
    *SIMPLE,
    *TYPED,
    *REFERENCES,
    *LISTS,
    "I32",
    "I64",
    "F32",
    "F64",
    "Index",
    "Optional",
)
_is_integer = re.compile(r"[SU]?I[1-9][0-9]{0,2}|Index").fullmatch
_FLOATS = {name[0].upper() + name[1:]: name for name in FORMATS} | {"BF16": "bf16"}
_default_sign = re.compile(r"(?<![=<>!])=(?!=)")


def split_default(text: Text) -> tuple[Snippet, int | None, bool]:
    """Return the bare kind of `Optional[Kind] = default`, and where the default starts."""
    sign = _default_sign.search(text)
    snippet = Snippet(text, 0, sign.start() if sign else None)
    name, arguments = subscript(snippet.tree)
    is_optional = name == "Optional" and len(arguments or ()) == 1
    if is_optional and arguments:
        snippet.tree = arguments[0]
    return snippet, sign.end() if sign else None, is_optional


def scalar_kind(name: str) -> Kind | None:
    if _is_integer(name):
        return Kind("Integer", name, scalar=name.lower())
    return Kind("Float", name, scalar=_FLOATS[name]) if name in _FLOATS else None


def read_kind(reader: Reader, node: ast.expr) -> Kind:
    snippet, text = reader.snippet, reader.snippet.source(node)
    name, arguments = subscript(node)
    if name is None:
        raise snippet.fault(
            node, "expected an attribute kind, such as I32 or Array[Str]"
        )
    declared = reader.scope.find(name, *KIND_SECTIONS)
    if declared is not None and declared.section == "kinds":
        kind = replace(named_kind(declared).kind, text=text, alias=declared.ref)
        return kind if arguments is None else _with_parts(kind, reader, arguments, node)
    if arguments is None or declared is not None:
        if arguments is not None:
            raise snippet.fault(node, f"'{name}' takes no parameters")
        return _bare(name, declared, reader, node)
    if name in TYPED and len(arguments) == 1:
        pattern = reader.pattern(arguments[0])
        return Kind(
            name,
            text,
            pattern=pattern,
            ref=pattern.common_class() if name == "Type" else None,
        )
    if name in REFERENCES:
        names = [dotted(a) or getattr(a, "value", "") for a in arguments]
        pairs = zip(names, arguments, strict=True)
        return Kind(
            name,
            text,
            targets=tuple(
                reader.scope.op_name(str(n), snippet.locate(a)) for n, a in pairs
            ),
        )
    if name == "DenseInts" and len(arguments) >= 2:
        return _with_parts(
            _dense_ints(reader, arguments, text), reader, arguments[2:], node
        )
    if name in LISTS[:3] and arguments:
        element = read_kind(reader, arguments[0])
        if name == "DenseArray" and element.form not in ("Integer", "Float", "Bool"):
            raise snippet.fault(
                arguments[0], "a DenseArray holds numbers, as in DenseArray[I32]"
            )
        is_open = (
            element.enum
            and element.enum.is_flags
            and element.enum.style in ("keyword", "bare")
        )
        if name == "List" and (element.form == "List" or is_open):
            raise snippet.fault(
                arguments[0],
                "a List has no brackets to hold lists or flags apart; write Array",
            )
        if element.parts or element.pattern and element.pattern.variables():
            raise snippet.fault(
                arguments[0], "the elements of a list cannot bind names"
            )
        return _with_parts(
            Kind(name, text, element=element), reader, arguments[1:], node
        )
    if name in _BUILTIN or scalar_kind(name):
        raise snippet.fault(node, f"'{name}' cannot be written with these parameters")
    raise _unknown(name, reader, node)


def _unknown(name: str, reader: Reader, node: ast.expr) -> Exception:
    more = [*_BUILTIN, name.upper()] if scalar_kind(name.upper()) else _BUILTIN
    return reader.scope.missing(
        name, reader.snippet.locate(node), "attribute kind", KIND_SECTIONS, more
    )


def _bare(name: str, declared: Declared | None, reader: Reader, node: ast.expr) -> Kind:
    if declared is not None and declared.section == "enums":
        return Kind("Enum", name, enum=enum(declared))
    if declared is not None:
        if declared.is_broken:
            raise Skip
        return Kind("Class", name, ref=declared.ref)
    if name in (*SIMPLE, *TYPED, *REFERENCES):
        return Kind(name, name)
    if name == "Array":
        return Kind(name, name, element=Kind("Any", "Any"))
    if name in _BUILTIN and not scalar_kind(name):
        raise reader.snippet.fault(
            node, f"'{name}' needs parameters in square brackets"
        )
    if kind := scalar_kind(name):
        return kind
    raise _unknown(name, reader, node)


def _dense_ints(reader: Reader, arguments: list[ast.expr], text: str) -> Kind:
    from .parameters import field_sorts, is_shaped

    container, scalar = dotted(arguments[0]) or "", dotted(arguments[1]) or ""
    declared = reader.scope.find(container, "types")
    if declared and is_shaped(declared) and len(field_sorts(declared)) == 2:
        ref = declared.ref
    elif container in ("tensor", "vector"):
        ref = Ref(f"{container.title()}Type")
    else:
        raise reader.snippet.fault(
            arguments[0], "write tensor, vector or a shaped type of a dialect"
        )
    if (
        not _is_integer(scalar.title() if scalar == "index" else scalar.upper())
        or not scalar.islower()
    ):
        raise reader.snippet.fault(arguments[1], "write an integer type, such as i32")
    return Kind("DenseInts", text, scalar=scalar, ref=ref)


def _with_parts(
    kind: Kind, reader: Reader, nodes: list[ast.expr], whole: ast.expr
) -> Kind:
    if not nodes:
        return kind
    if binding_of(kind) != Binding(terms.INTS) or not all(
        isinstance(n, ast.Name) for n in nodes
    ):
        raise reader.snippet.fault(
            whole,
            "only a list of integers can name its elements, each with a plain name",
        )
    patterns = [reader.pattern(node, terms.INT) for node in nodes]
    return replace(kind, parts=tuple(pattern.name or "_" for pattern in patterns))


def named_kind(declared: Declared) -> NamedKind:
    def compute() -> NamedKind:
        snippet = Snippet(declared.node)
        kind = read_kind(Reader(snippet, declared.scope), snippet.tree)
        return NamedKind(str(declared.key), declared.ref, kind)

    return declared.once("kind", compute)


def binding_of(kind: Kind) -> Binding:
    """Return what rules see of an attribute or a parameter."""
    return replace(_binding(kind), kind=kind.innermost)


def _binding(kind: Kind) -> Binding:
    if kind.enum is not None:
        cases = tuple(name for name, _ in kind.enum.cases)
        return Binding(terms.FLAGS if kind.enum.is_flags else terms.STR, cases=cases)
    if kind.element is not None:
        return Binding(terms.list_of(binding_of(kind.element).sort))
    if kind.form == "Shape":
        return Binding(terms.INTS, may_be_unknown=True)
    sorts = {
        terms.INT: ("Integer", "Float", "Number", "Int"),
        terms.INTS: ("DenseInts",),
        terms.BOOL: ("Bool", "Unit"),
        terms.STR: ("Str", "SymbolName", "Visibility", "FlatSymbolRef", "Keyword"),
        terms.TYPE: ("Type",),
    }
    return Binding(
        next((s for s, forms in sorts.items() if kind.form in forms), terms.ATTRIBUTE)
    )

"""Reads the parameters of a dialect's types and attributes."""

from __future__ import annotations

import ast

from opgen.model import kinds as k
from opgen.model.kinds import Atom, Kind
from opgen.model.members import Parameter
from opgen.model.sorts import ATTRIBUTE, Sort
from opgen.model.vocabulary import CLASSES, SETS, is_scalar_type

from ..source.nodes import Text
from ..source.problems import Fault, Skip
from ..source.scope import Declared
from ..source.snippets import subscript
from .bindings import TYPE_SECTIONS
from .default_checks import check_default
from .defaults import read_plain
from .enums import enum
from .kinds import split_default
from .patterns import Reader

_SIMPLE = tuple("Int Float Bool Str Keyword Shape Type Attribute Verbatim".split())


def parameters(declared: Declared) -> tuple[Parameter, ...]:
    def compute() -> tuple[Parameter, ...]:
        found = []
        with declared.scope.report.stage():
            for name, text in declared.node.get("parameters", {}).items():
                with declared.scope.report.guard():
                    found.append(_parameter(name, text, declared, shallow=False))
        return tuple(found)

    return declared.once("parameters", compute)


def _outline(declared: Declared) -> tuple[Parameter, ...]:
    """The parameters without their type patterns, which may refer back to this type."""
    entries = {} if declared.is_broken else declared.node.get("parameters", {})
    return declared.once(
        "outline",
        lambda: tuple(
            _parameter(n, t, declared, shallow=True) for n, t in entries.items()
        ),
    )


def field_sorts(declared: Declared) -> tuple[tuple[str, Sort], ...]:
    """Return each parameter's name and sort, as a pattern sees them."""
    return tuple(
        (each.name, k.sort_of(each.kind) if each.has_value else ATTRIBUTE)
        for each in _outline(declared)
    )


def is_shaped(declared: Declared) -> bool:
    kinds = {each.name: each.kind for each in _outline(declared) if each.is_required}
    has_shape = "shape" in kinds and kinds["shape"].is_a(Atom.SHAPE)
    has_element = isinstance(kinds.get("element"), k.TypeKind)
    return declared.section == "types" and has_shape and has_element


def _parameter(name: Text, text: Text, declared: Declared, shallow: bool) -> Parameter:
    snippet, default, is_optional = split_default(text)
    kind = _kind(Reader(snippet, declared.scope), snippet.tree, shallow)
    if kind.is_a(Atom.SHAPE) and (is_optional or default):
        raise Fault(text.location, "a Shape cannot be optional")
    value = None if default is None else read_plain(text, kind, default)
    if value and isinstance(kind, k.ListKind):
        raise Fault(
            text.location, "a List is absent when it is empty, so its default is []"
        )
    if default is not None and value is not None:
        check_default(text, default, kind, value, declared.scope.report)
    if value is None and is_optional and isinstance(kind, k.ListKind):
        value = ()
    return Parameter(
        name=str(name),
        owner=declared.ref,
        arity="optional" if is_optional and value is None else "one",
        text=str(text),
        location=name.location,
        kind=kind,
        default=value,
    )


def _kind(reader: Reader, node: ast.expr, shallow: bool) -> Kind:
    text = reader.snippet.source(node)
    name, arguments = subscript(node)
    declared = reader.scope.find(name or "", "enums", "attributes", *TYPE_SECTIONS)
    if declared is not None and declared.is_broken:
        raise Skip
    if declared is not None and arguments is None and declared.section == "enums":
        return k.EnumKind(enum(declared), text=text)
    if declared is not None and arguments is None and declared.section == "attributes":
        return k.ClassKind(declared.ref, text=text)
    if declared is None and name in _SIMPLE and arguments is None:
        return (
            k.TypeKind(text=text)
            if name == "Type"
            else k.AtomKind(Atom(name), text=text)
        )
    if declared is None and name == "List" and len(arguments or ()) == 1 and arguments:
        element = _kind(reader, arguments[0], shallow)
        if isinstance(element, k.ListKind) or element.is_a(Atom.SHAPE):
            raise reader.snippet.fault(
                arguments[0], "a List cannot hold lists; wrap them in an attribute"
            )
        if k.holds_flags(element):
            raise reader.snippet.fault(
                arguments[0], "flags are a list already; wrap them in an attribute"
            )
        return k.ListKind(element, text=text)
    is_type = (
        name is None
        or name in CLASSES
        or name in SETS
        or is_scalar_type(name)
        or name == "Where"
    )
    if declared is None and not is_type:
        sections = ("enums", "attributes", *TYPE_SECTIONS)
        more = (*_SIMPLE, "List", "Optional", *CLASSES, *SETS)
        raise reader.scope.missing(
            name or text, reader.snippet.locate(node), "parameter kind", sections, more
        )
    return k.TypeKind(None if shallow else reader.pattern(node), text=text)

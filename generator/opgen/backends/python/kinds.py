"""The code for an attribute's kind: its runtime object, annotations and default."""

from __future__ import annotations

import re

from opgen.model.entries import Kind, Plain
from opgen.spec.terms.defaults import SPELLED_FORMS

from .context import Context, exact_type
from .names import snake_case
from .source import literal

_CONSTANTS = {"Str": "STRING"} | {
    form: snake_case(form).upper()
    for form in "Any Bool Unit SymbolName Visibility Dictionary SymbolRef FlatSymbolRef Number Typed Dense".split()
}
_ANNOTATIONS = {
    "Integer": "int", "Int": "int", "Float": "float", "Bool": "bool", "Unit": "bool",
    "Any": "ir.Attribute", "Attribute": "ir.Attribute", "Type": "ir.Type",
    "SymbolRef": "ir.SymbolRefAttr | str", "Number": "float | ir.IntegerAttr | ir.FloatAttr",
    "Typed": "object", "Dense": "object",
}  # fmt: skip


def kind_object(kind: Kind, context: Context) -> str:
    """Return a name for the runtime object, so that it is made only once."""
    if kind.enum is not None or kind.form in _CONSTANTS:
        return _construction(kind, context)
    # A module makes its own, so that two modules never wait for each other's.
    if kind.alias is not None and context.is_own(kind.alias):
        return context.constant(kind.alias.name, _construction(kind, context))
    return context.constant(f"_{_title(kind)}", _construction(kind, context))


def _title(kind: Kind) -> str:
    inner = (
        _title(kind.element)
        if kind.element
        else kind.scalar or (kind.ref.name if kind.ref else "")
    )
    words = (
        [kind.enum.name]
        if kind.enum
        else [kind.form * (kind.form not in ("Integer", "Float", "Class")), inner]
    )
    return re.sub(
        r"\W", "_", "_".join(snake_case(word) for word in words if word)
    ).upper()


def _construction(kind: Kind, context: Context) -> str:
    if kind.enum is not None:
        return context.ref(kind.enum.kind_ref)
    if kind.form in _CONSTANTS:
        return f"ods.{_CONSTANTS[kind.form]}"
    if kind.element is not None:
        return f"ods.{kind.form}({_construction(kind.element, context)})"
    cls = context.ref(kind.ref) if kind.ref else "ir.Type"
    if kind.form == "DenseInts":
        return f"ods.DenseInts({cls}, {exact_type(kind.scalar)})"
    if kind.scalar:
        return f"ods.{kind.form}({exact_type(kind.scalar)})"
    return f"ods.{'TypeOf' if kind.form == 'Type' else 'Instance'}({cls})"


def given_annotation(kind: Kind, context: Context) -> str:
    """Return what a constructor takes."""
    if kind.enum is not None:
        case = context.ref(kind.enum.ref)
        return (
            f"{context.name('Iterable')}[{case}] | {case}"
            if kind.enum.is_flags
            else case
        )
    if kind.element is not None or kind.form == "DenseInts":
        element = given_annotation(kind.element, context) if kind.element else "int"
        return f"{context.name('Sequence')}[{element}]"
    if kind.form == "Shape":
        return f"{context.name('Sequence')}[int | None] | None"
    if kind.form == "Dictionary":
        return f"{context.name('Mapping')}[str, ir.Attribute]"
    return context.ref(kind.ref) if kind.ref else _ANNOTATIONS.get(kind.form, "str")


def default_code(kind: Kind, value: Plain) -> str:
    if kind.form == "Type":
        return f"ir.parse_type({literal(value)})"
    return (
        f"ir.parse_attribute({literal(value)})"
        if kind.form in SPELLED_FORMS
        else literal(value)
    )

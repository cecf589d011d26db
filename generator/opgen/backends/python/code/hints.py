"""Prints the Python types of what constructors, hooks and rules take and give."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from opgen.model import kinds as k
from opgen.model import sorts
from opgen.model.behaviour.interfaces import MethodSort
from opgen.model.kinds import Atom, Kind
from opgen.model.members import Attribute, Member, Parameter, Region, Successor
from opgen.model.rewrites import Option
from opgen.plan.result_classes import ResultClass
from opgen.plan.syntax.slots import Slot

from ..modules import Module
from .literals import literal

_PLAIN_ATOMS = {
    Atom.BOOL: "bool",
    Atom.UNIT: "bool",
    Atom.INT: "int",
    Atom.FLOAT: "float",
}
_IR_ATOMS = {
    Atom.ANY: "Attribute",
    Atom.ATTRIBUTE: "Attribute",
    Atom.AFFINE_MAP: "AffineMapAttr",
    Atom.INTEGER_SET: "IntegerSetAttr",
}
_IR_SORTS = {
    sorts.TYPE: "Type",
    sorts.VALUE: "Value",
    sorts.ATTRIBUTE: "Attribute",
    sorts.REGION: "Region",
    sorts.BLOCK: "Block",
    sorts.EFFECT: "Effect",
    sorts.EDGE: "RegionEdge",
}


def given(module: Module, kind: Kind) -> str:
    """Return what a constructor takes."""
    match kind:
        case k.AtomKind(atom):
            return _given_atom(module, atom)
        case k.IntegerKind():
            return "int"
        case k.FloatKind():
            return "float"
        case k.EnumKind(enum):
            case = module.ref(enum.ref)
            return (
                f"{module.library('Iterable')}[{case}] | {case}"
                if enum.is_flags
                else case
            )
        case k.ClassKind(ref):
            return module.ref(ref)
        case k.SymbolKind(is_flat):
            return "str" if is_flat else "ir.SymbolRefAttr | str"
        case k.TypeKind():
            return module.ref(kind.cls) if kind.cls else f"{module.ir}.Type"
        case k.NumberKind():
            return "float | ir.IntegerAttr | ir.FloatAttr"
        case k.TypedKind() | k.DenseKind():
            return "object"
        case k.DenseArrayKind() if kind.dynamic:
            return f"{module.library('Sequence')}[int | None]"
        case k.ArrayKind(element) | k.ListKind(element) | k.DenseArrayKind(element):
            return f"{module.library('Sequence')}[{given(module, element)}]"
        case k.DenseIntsKind():
            return f"{module.library('Sequence')}[int]"
        case _:
            assert_never(kind)


def _given_atom(module: Module, atom: Atom) -> str:
    if atom in _IR_ATOMS:
        return f"{module.ir}.{_IR_ATOMS[atom]}"
    if atom is Atom.SHAPE:
        return f"{module.library('Sequence')}[int | None] | None"
    if atom is Atom.DICTIONARY:
        return f"{module.library('Mapping')}[str, ir.Attribute]"
    return _PLAIN_ATOMS.get(atom, "str")


def stored(module: Module, parameter: Parameter) -> str:
    """Return what a type or an attribute holds for a parameter."""
    held = _stored_kind(module, parameter.kind)
    return held if parameter.is_one else f"{held} | None"


def _stored_kind(module: Module, kind: Kind) -> str:
    if isinstance(kind, k.ListKind):
        return f"tuple[{_stored_kind(module, kind.element)}, ...]"
    if isinstance(kind, k.EnumKind) and kind.enum.is_flags:
        return f"frozenset[{module.ref(kind.enum.ref)}]"
    return (
        "tuple[int | None, ...] | None"
        if kind.is_a(Atom.SHAPE)
        else given(module, kind)
    )


def result_class(module: Module, cls: ResultClass) -> str:
    return f"{module.ir}.{cls.title()}Type" if isinstance(cls, str) else module.ref(cls)


def of_sort(module: Module, sort: sorts.Sort, cases: Sequence[str] = ()) -> str:
    if cases:
        return f"{module.library('Literal')}[{', '.join(map(literal, cases))}]"
    if isinstance(sort, sorts.ListOf):
        return f"tuple[{of_sort(module, sort.element)}, ...]"
    if sort in _IR_SORTS:
        return f"{module.ir}.{_IR_SORTS[sort]}"
    return "frozenset[str]" if sort == sorts.FLAGS else str(sort)


def of_method(module: Module, sort: MethodSort) -> str:
    if sort == sorts.CALLEE:
        return f"str | {module.ir}.Attribute | ir.Value"
    return "float" if sort == "float" else of_sort(module, sort)


def of_option(module: Module, option: Option) -> str:
    if isinstance(option.sort, sorts.ListOf):
        return f"{module.library('Sequence')}[{option.sort.element}]"
    return of_sort(module, option.sort, option.cases) if option.cases else option.type


def several(module: Module, item: str, member: Member | None) -> str:
    """Return the type of an argument that has as many items as the member; None has any."""
    arity = "variadic" if member is None else member.arity
    if arity in ("one", "optional"):
        return item if arity == "one" else f"{item} | None"
    items = f"{module.library('Sequence')}[{item}]"
    return f"Sequence[{items}]" if arity == "groups" else items


def _item(slot: Slot, value: str) -> str:
    if slot.is_type:
        return "ir.Type"
    if isinstance(slot.holds, Region):
        return "ir.Region"
    return "ir.Block" if isinstance(slot.holds, Successor) else value


def parsed(module: Module, slot: Slot) -> str:
    """Return what a parser holds in a slot."""
    holds = slot.holds
    if isinstance(holds, Parameter):
        return stored(module, holds)
    if isinstance(holds, Attribute):
        return "ir.Attribute" if holds.is_required else "ir.Attribute | None"
    if holds == "attributes":
        return "dict[str, ir.Attribute]"
    item = _item(slot, "ir.Use")
    arity = holds.arity if isinstance(holds, Member) else "variadic"
    return {"one": item, "groups": f"list[list[{item}]]"}.get(arity, f"list[{item}]")


def printed(module: Module, slot: Slot) -> str:
    """Return what the printer of a custom directive gets for the same."""
    holds = slot.holds
    if isinstance(holds, Parameter):
        return stored(module, holds)
    if isinstance(holds, Attribute):
        return "ir.Attribute" if holds.is_one else "ir.Attribute | None"
    if holds == "attributes":
        return f"{module.library('Mapping')}[str, ir.Attribute]"
    member = holds if isinstance(holds, Member) else None
    return several(module, _item(slot, "ir.Value"), member)

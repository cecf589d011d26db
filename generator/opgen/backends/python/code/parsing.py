"""Prints the expressions of a parser."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.model.expressions import ScalarType
from opgen.model.members import Attribute, Member, Parameter, Region, Successor, Value
from opgen.plan.syntax.parse_steps import Create, Derived, Item, ReadItem, Run, Sizes
from opgen.plan.syntax.slots import Slot

from ..scopes import Scope
from . import parameters
from .expressions import Printer
from .kinds import kind_object
from .literals import list_of, literal

_VALUE_READERS = {
    "one": "p.operand()",
    "optional": "p.optional_operand()",
    "variadic": "p.operands()",
    "groups": "ods.parse_groups(p, p.operands)",
}
_TYPE_READERS = {
    "one": "p.type()",
    "optional": "[p.type()] if p.at_type() else []",
    "variadic": "p.optional_types()",
    "groups": "ods.parse_groups(p, p.optional_types)",
}
_DIRECTIVE_READERS = {
    "operands": "p.operands()",
    "regions": "p.regions()",
    "successors": "p.successors()",
    "properties": "p.prop_dict(cls)",
    "signature": "ods.parse_signature(p)",
}


def _arity(run: Run) -> str:
    holds = run.value if isinstance(run, Derived) else run.holds
    return holds.arity if isinstance(holds, Member) else "variadic"


def reading(py: Scope, item: Item) -> str:
    module, holds = py.module, item.slot.holds
    if isinstance(holds, Parameter):
        return parameters.reading(module, holds.kind, item.stripped)
    if isinstance(holds, Attribute):
        method = "parse_qualified" if item.element.is_qualified else "parse"
        return f"{kind_object(module, holds.kind)}.{method}(p)"
    if item.slot.is_type:
        if item.stripped is not None:
            return f"ods.parse_stripped(p, {module.ref(item.stripped)})"
        return _TYPE_READERS[_arity(item.slot)]
    if isinstance(holds, Region):
        return "p.region()" if holds.is_one else "p.regions()"
    if isinstance(holds, Successor):
        return "p.successor()" if holds.is_one else "p.successors()"
    if isinstance(holds, Member):
        return _VALUE_READERS[holds.arity]
    if holds == "attributes":
        return "p.attr_dict_with_keyword()" if item.has_keyword else "p.attr_dict()"
    return _DIRECTIVE_READERS[holds]


def field_reader(py: Scope, item: Item) -> str:
    assert isinstance(item.slot.holds, Parameter)
    return parameters.field_reader(py.module, item.slot.holds.kind, item.stripped)


def is_next(py: Scope, item: Item) -> str:
    holds = item.slot.holds
    if isinstance(holds, Parameter):
        return parameters.is_next(py.module, holds.kind, item.stripped)
    if isinstance(holds, Attribute):
        if item.element.is_qualified:
            return "p.at_attribute()"
        return f"{kind_object(py.module, holds.kind)}.at(p)"
    if _arity(item.slot) == "groups":
        return 'p.at("(")'
    if item.slot.is_type:
        return "p.at_type()"
    if isinstance(holds, Region):
        return 'p.at("{")'
    return 'p.at("^")' if isinstance(holds, Successor) else 'p.at("%")'


def absent(py: Scope, slot: Slot) -> str:
    """Return what a slot holds if its optional part is left out."""
    holds = slot.holds
    if isinstance(holds, Parameter):
        return parameters.absent_value(py.module, holds)
    if isinstance(holds, Attribute):
        return "ir.ArrayAttr([])" if holds.is_required else "None"
    if isinstance(holds, Region) and holds.is_one:
        return "ir.Region()"
    return "{}" if holds == "attributes" else "[]"


def ended(py: Scope, step: ReadItem) -> str:
    """Return what a slot holds if the op ends before it."""
    if isinstance(step.item.slot.holds, Attribute):
        return "None" if step.is_optional else "ir.ArrayAttr([])"
    return absent(py, step.item.slot)


def is_filled(py: Scope, slot: Slot) -> str:
    holds, local = slot.holds, py.slot(slot)
    if isinstance(holds, Parameter):
        return parameters.is_present(py.module, holds, local)
    if isinstance(holds, Attribute) and not holds.is_required:
        return f"{local} is not None"
    return f"{local}.blocks" if isinstance(holds, Region) and holds.is_one else local


def flat(py: Scope, run: Run) -> str:
    """Return a run that is one item as that item, and any other as a flat list."""
    if isinstance(run, Slot):
        local = py.slot(run)
        return f"ods.flat({local})" if _arity(run) == "groups" else local
    if run.type is None:
        return "ods.PENDING" if run.value.is_one else "[ods.PENDING]"
    type = Printer(py).text(run.type)
    if run.counted is None:
        return type
    count = f"len({flat(py, run.counted)})"
    if not isinstance(run.counted.holds, Value):
        count = f"({count} - {run.others})"
    if isinstance(run.type, ScalarType):
        return f"[{type}] * {count}"
    # Working the type out may fail, which must not matter if no value has it.
    return f"[{type} for _ in range({count})]"


def chained(py: Scope, runs: Sequence[Run]) -> str:
    if len(runs) == 1 and _arity(runs[0]) != "one":
        return flat(py, runs[0])
    return list_of(
        flat(py, r) if _arity(r) == "one" else f"*{flat(py, r)}" for r in runs
    )


def _sizes(py: Scope, sizes: Sizes) -> str:
    if isinstance(sizes.runs, Slot):
        return f"ods.segments(*map(len, {py.slot(sizes.runs)}))"
    lengths = []
    for run in sizes.runs:
        is_pending = isinstance(run, Derived) and run.type is None
        lengths.append(
            "1" if is_pending or _arity(run) == "one" else f"len({flat(py, run)})"
        )
    return f"ods.segments({', '.join(lengths)})"


def _properties(py: Scope, step: Create) -> str | None:
    entries = [f"{literal(a.name)}: {py.slot(Slot(a))}" for a in step.shown]
    if step.signature is not None:
        entries.append(f"**{py.slot(step.signature)}.properties")
    entries += [f"{literal(sizes.name)}: {_sizes(py, sizes)}" for sizes in step.sizes]
    written = f"{{{', '.join(entries)}}}" if entries else None
    if step.properties is None:
        return written
    listed = py.slot(step.properties)
    return f"ods.merged({listed}, {written})" if written else listed


def creation_arguments(py: Scope, step: Create) -> str:
    """Return the arguments of `p.create`, by position until one is left out."""

    def runs(each: Sequence[Run]) -> str | None:
        return chained(py, each) if each else None

    arguments = {
        "operands": runs(step.operands),
        "operand_types": runs(step.operand_types),
        "result_types": runs(step.result_types),
        "properties": _properties(py, step),
        "attributes": py.slot(step.attributes) if step.attributes else None,
        "regions": runs(step.regions),
        "successors": runs(step.successors),
    }
    listed, by_position = ["cls"], True
    for name, code in arguments.items():
        by_position = by_position and code is not None and name != "regions"
        if code is not None:
            listed.append(code if by_position else f"{name}={code}")
    return ", ".join(listed)

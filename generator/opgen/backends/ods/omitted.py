"""Says how ODS gets the types that a format leaves out, and which types are the same."""

from __future__ import annotations

from dataclasses import dataclass, field

from opgen.model import expressions as e
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.entries import Op
from opgen.model.expressions import Expr
from opgen.model.formats import Format
from opgen.model.members import Attribute, Member, Value
from opgen.model.problems import Problem
from opgen.model.references import Ref
from opgen.model.sorts import TYPE, TYPES
from opgen.plan.syntax.slots import Slot, filled_slots

from . import names, syntax
from .checks.needs import infers
from .text import cpp_integer, td_string

_CALLS = {
    "element": "elementOf",
    "with_element": "withElement",
    "shape": "shapeOf",
    "inputs": "inputsOf",
    "outputs": "outputsOf",
    "type_in": "typeIn",
}


class _Inexpressible(Exception):
    pass


@dataclass
class OmittedTypes:
    # Members of one type, by the variable that names it.
    groups: dict[str, list[Member]] = field(default_factory=dict)
    # Values that take the constraint of another in their group.
    sharing: dict[Value, Value] = field(default_factory=dict)
    scalars: dict[Value, str] = field(default_factory=dict)
    traits: list[str] = field(default_factory=list)
    # What a directive at the end of the format reads, and the types that it works out.
    given: dict[Slot, str] = field(default_factory=dict)
    worked_out: dict[Value, str] = field(default_factory=dict)
    counted: dict[Value, str] = field(default_factory=dict)

    def name_of(self, slot: Slot) -> str:
        return self.given.setdefault(slot, variable(slot))

    def arguments(self) -> list[str]:
        given = [f"ref({_spelled(slot)})" for slot in self.given]
        return given + [_spelled(slot) for slot in self.filled]

    @property
    def filled(self) -> list[Slot]:
        return [Slot(value, is_type=True) for value in self.worked_out]


def variable(slot: Slot) -> str:
    holds = slot.holds
    name = names.declared(holds) if isinstance(holds, Member) else holds
    if slot.is_type:
        return f"{name}Type" if slot.is_one else f"{name}Types"
    return f"{name}_" if name in ("op", "parser", "printer") else name


def _spelled(slot: Slot) -> str:
    holds = slot.holds
    text = f"${names.declared(holds)}" if isinstance(holds, Member) else holds
    return f"type({text})" if slot.is_type else text


def omitted_types(
    op: Op, format: Format | None, problems: list[Problem]
) -> OmittedTypes:
    found = OmittedTypes()
    _group(op, found)
    if format is None:
        return found
    written = {slot.holds for slot in filled_slots(format) if slot.is_type}
    derived = dict(format.derived)
    open_results = (
        [] if "results" in written else [r for r in op.results if r not in written]
    )
    is_inferred = infers(op) and len(open_results) == len(op.results)
    for value in (*op.operands, *open_results):
        type = derived.get(value)
        if type is not None and _declare(value, type, found):
            continue
        if value.is_result and is_inferred or type is None and not value.is_result:
            continue
        found.worked_out[value] = type_code(value, type, format, found, problems)
        if type is not None and type.sort == TYPE and not value.is_one:
            found.counted[value] = found.name_of(Slot(value))
    return found


def type_code(
    value: Value,
    type: Expr | None,
    format: Format,
    found: OmittedTypes,
    problems: list[Problem],
) -> str:
    """Return C++ for a type that the format leaves out, and note what that reads."""
    try:
        return _code(type, found)
    except _Inexpressible:
        message = f"ODS cannot work out the type of '{value.name}' in this format"
        where = format.elements[0].location
        problem = Problem(where, f"{message}; add type(${value.name})")
        # A region's arguments may need the type too.
        if problem not in problems:
            problems.append(problem)
        return ""


def _group(op: Op, found: OmittedTypes) -> None:
    typed = k.NumberKind | k.TypedKind | k.DenseKind
    members: list[tuple[Member, p.Pattern | None]] = [
        (each, k.pattern_of(each.kind))
        for each in op.attributes
        if each.is_required and isinstance(each.kind, typed)
    ]
    exact = [*op.operands, *(each for each in op.results if not each.is_loose)]
    members += [(each, each.pattern) for each in exact if each.is_one]
    for member, pattern in members:
        for part in pattern.conjuncts() if pattern else ():
            if isinstance(part, p.Variable):
                found.groups.setdefault(part.name, []).append(member)
    for group in found.groups.values():
        if len(group) > 1:
            found.traits.append(_all_match(group))
        values = [each for each in group if isinstance(each, Value)]
        plain = [each for each in values if isinstance(each.pattern, p.Variable)]
        if source := next((each for each in values if each not in plain), None):
            found.sharing |= dict.fromkeys(plain, source)


def _all_match(members: list[Member]) -> str:
    listed = ", ".join(f'"{names.declared(each)}"' for each in members)
    return f"AllTypesMatch<[{listed}]>"


def _declare(value: Value, type: Expr, found: OmittedTypes) -> bool:
    """Give ODS a constraint or a trait from which it gets the type, if there is one."""
    if isinstance(type, e.ScalarType) and (value.is_one or not value.is_result):
        found.scalars[value] = type.name
        return True
    function = type.function if isinstance(type, e.Call) else ""
    first, *others = type.arguments if isinstance(type, e.Call) else (type,)
    source = first.part if isinstance(first, e.Written) else None
    if not isinstance(source, Member) or not source.is_one or not value.is_one:
        return False
    if value.is_loose or isinstance(source, Value) and source.is_loose:
        return False
    groups = found.groups.values()
    if function in ("", "type_in") and any(source in g and value in g for g in groups):
        return True
    if function == "":
        found.traits.append(_all_match([source, value]))
        return True
    if function == "element":
        transform, what = "::mlir::getElementTypeOrSelf($_self)", "element type"
    elif function == "with_element" and isinstance(others[0], e.ScalarType):
        element = f"{syntax.scalar(others[0].name)}::get($_self.getContext())"
        transform = f"{syntax.SYNTAX}withElement($_self, {element})"
        what = f"shape, with {others[0].name} elements,"
    else:
        return False
    summary = td_string(f"{value.name} has the {what} of {source.name}")
    pair = f'"{names.declared(source)}", "{names.declared(value)}"'
    found.traits.append(f'TypesMatchWith<{summary}, {pair}, "{transform}">')
    return True


def _code(node: Expr | None, found: OmittedTypes) -> str:
    """Return C++ that gives a null type, or no list, where the written types do not fit."""

    def call(function: str, *arguments: Expr) -> str:
        listed = ", ".join(_code(each, found) for each in arguments)
        return f"syntax::{function}({listed})"

    if isinstance(node, e.Written) and isinstance(node.part, Member):
        part = node.part
        return found.name_of(Slot(part, is_type=not isinstance(part, Attribute)))
    if isinstance(node, e.ScalarType):
        return f"{syntax.scalar(node.name)}::get(parser.getContext())"
    if isinstance(node, e.Constant) and type(node.value) is int:
        return f"int64_t({cpp_integer(node.value)})"
    if isinstance(node, e.Call) and node.function in _CALLS:
        return call(_CALLS[node.function], *node.arguments)
    if isinstance(node, e.Index):
        return call("itemOf", node.items, node.index)
    if isinstance(node, e.Spread):
        return _code(node.items, found)
    if isinstance(node, e.Items):
        is_types = node.sort == TYPES
        return call(f"listOf<{'::mlir::Type' if is_types else 'int64_t'}>", *node.items)
    if isinstance(node, e.MakeShaped):
        parts = f"{_code(node.sizes, found)}, {_code(node.element, found)}"
        return f"syntax::shaped<{syntax.container(node.cls)}>(parser, {parts})"
    if isinstance(node, e.MakeType) and isinstance(node.cls, Ref):
        if all(each.sort == TYPE for each in node.parameters):
            parts = ", ".join(_code(each, found) for each in node.parameters)
            return f"syntax::made<{names.qualified(node.cls)}>(parser, {parts})"
    raise _Inexpressible

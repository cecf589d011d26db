"""Resolves one op."""

from __future__ import annotations

import re

from opgen.model import kinds as k
from opgen.model import vocabulary
from opgen.model.entries import Hook, Op
from opgen.model.members import Value

from ..formats.ops import read_format
from ..formats.syntax import check_variables
from ..source.inheritance import flattened
from ..source.nodes import Map
from ..source.problems import Fault, Skip
from ..source.scope import Declared, Scope
from ..terms.bindings import Variables
from ..terms.member_lists import SECTIONS, Members
from .building import BuildingReader
from .bytecode import read_property_layout
from .common import common_fields, read_hooks
from .constraints import read_constraints
from .members import check_names


def resolved_op(declared: Declared) -> Op:
    """Resolve an op once, though rewrite rules may ask for it many times."""
    return declared.once("op", lambda: op(declared))


def names_in_methods(declared: Declared) -> Variables:
    """Return the names that the expressions in an op's methods can use."""
    resolved_op(declared)
    variables: Variables = declared.results["names"]
    return variables


def op(declared: Declared) -> Op:
    # Methods can build ops, so that reading them stands on this module.
    from ..behaviour.array_calls import read_array_call
    from ..behaviour.computations import computing_hooks, read_computation
    from ..behaviour.implied_regions import read_implied_body
    from ..behaviour.names import extended
    from ..behaviour.ops import read_behaviour

    node, scope, report = flattened(declared), declared.scope, declared.scope.report
    places: dict[str, tuple[str, ...]] = {}
    with report.stage():
        traits, trait_hooks = _traits(node, scope)
        if "format" in node:
            names = [name for section in SECTIONS for name in node.get(section, ())]
            check_variables(node["format"], names, report)
        for key in ("parent", "ancestor"):
            with report.guard():
                places[key] = tuple(
                    scope.world.home(n).op_name(n, n.location) for n in node.each(key)
                )
        read = read_constraints(node, declared.ref, scope, traits)
        members, choices, format = read.members, read.choices, None
        with report.guard():
            _check_structure(node, members, traits, scope)
        with report.guard():
            if "format" in node:
                chosen = {variable for _, variable in choices}
                format = read_format(
                    node["format"], members, read.constraints, chosen, report
                )
            hooks = read_hooks(node, format, scope.world)
        with report.guard():
            constant_operands = _constant_operands(node, members)
        with report.guard():
            property_layout = read_property_layout(node, members)
        variables = extended(read.variables, [*members.regions, *members.successors])
        declared.results["names"] = variables
        if not members.broken:
            behaviour = read_behaviour(declared, node, members, variables, traits)
            computation = read_computation(node, members, read.variables, scope)
            array_call = read_array_call(node, variables, scope)
            arguments = [argument for argument, _ in choices]
            literals, defaults = BuildingReader(node, members, arguments, scope).read()
            implied_body = read_implied_body(node, members, variables, scope)
    assert read.constraints is not None
    hooks += [hook for each in behaviour.implementations for hook in each.hooks]
    hooks += computing_hooks(node, scope)
    return Op(
        **common_fields(declared, node),
        constraints=read.constraints,
        format=format,
        hooks=(*trait_hooks, *hooks),
        operands=tuple(members.operands),
        results=tuple(members.results),
        attributes=tuple(members.attributes),
        regions=tuple(members.regions),
        successors=tuple(members.successors),
        traits=traits,
        property_layout=property_layout,
        parents=places["parent"],
        ancestors=places["ancestor"],
        default_dialect=node.prose("default_dialect"),
        result_names=tuple(map(str, node.each("result_names"))),
        choices=choices,
        literals=literals,
        defaults=defaults,
        unchecked_lets=read.unchecked,
        is_format_first=node.flag("format_first"),
        has_operand_segments=_has_segments(members.operands, "operand", traits),
        has_result_segments=_has_segments(members.results, "result", traits),
        opcode=node["opcode"].integer if "opcode" in node else None,
        instruction_set=node.prose("instruction_set") or None,
        constant_operands=constant_operands,
        example=declared.node.quote("example"),
        implementations=behaviour.implementations,
        effects=behaviour.effects,
        control_flow=behaviour.control_flow,
        computation=computation,
        array_call=array_call,
        implied_body=implied_body,
    )


def _constant_operands(node: Map, members: Members) -> tuple[Value, ...]:
    names = node.each("constant_operands")
    for name in names:
        if not any(operand.name == name for operand in members.operands):
            raise Fault(name.location, f"'{name}' is not an operand of the op")
    return tuple(operand for operand in members.operands if operand.name in names)


def _has_segments(values: list[Value], noun: str, traits: tuple[str, ...]) -> bool:
    if f"attr_sized_{noun}s" in traits:
        return True
    return (
        sum(not v.is_one for v in values) > 1
        and f"same_variadic_{noun}_size" not in traits
    )


def _traits(node: Map, scope: Scope) -> tuple[tuple[str, ...], list[Hook]]:
    names: dict[str, None] = {}
    hooks: list[Hook] = []
    for name in node.each("traits"):
        with scope.report.guard():
            home = scope.world.home(name)
            own = home.find(name, "traits")
            if own is None and name not in vocabulary.TRAITS:
                raise home.missing(
                    name, name.location, "trait", ["traits"], vocabulary.TRAITS
                )
            if own is not None and own.is_broken:
                raise Skip
            full = str(name) if own is None else f"{own.scope.name}.{own.key}"
            if own is not None and full not in names:
                hooks += [
                    scope.world.hook(h, "verify", h.location)
                    for h in own.node.each("verify")
                ]
            names[full] = None
    return tuple(names), hooks


def _check_structure(
    node: Map, members: Members, traits: tuple[str, ...], scope: Scope
) -> None:
    methods = [*node.each("methods"), *node.each("class_methods")]
    if methods:
        check_names(
            [*(name for s in SECTIONS for name in node.get(s, ())), *methods],
            scope.report,
        )
    if "opcode" in node and not 0 <= node["opcode"].integer < 1 << 32:
        scope.report.add(node["opcode"].location, "an opcode is from 0 to 2**32 - 1")
    if members.broken:
        return
    for name in node.each("traits"):
        if name in traits and (lack := _lack(name, members)):
            raise Fault(name.location, f"the trait '{name}' needs {lack}; add that")
    names = node.each("result_names")
    if len(names) > len(members.results) and all(r.is_one for r in members.results):
        raise Fault(
            names[-1].location, "there are more names than results; remove this one"
        )
    numbers = [
        a.name
        for a in members.attributes
        if a.is_one and (isinstance(a.kind, k.IntegerKind) or a.kind.is_a(k.Atom.BOOL))
    ]
    for name in names:
        for field in re.findall(r"\{(.*?)\}", name):
            if field not in numbers:
                raise Fault(
                    name.location,
                    f"'{field}' is not a required integer or Bool attribute of the op",
                )


def _lack(trait: str, members: Members) -> str | None:
    """Return what a builtin trait needs, if the op does not have it."""
    kinds = {attribute.name: attribute.kind for attribute in members.attributes}
    if trait == "function":
        has_type = isinstance(kinds.get("function_type"), k.TypeKind)
        if not (has_type and members.regions and members.regions[0].is_one):
            return "the attribute 'function_type: Type[function]' and a region"
    if trait == "symbol":
        name = kinds.get("sym_name")
        if name is None or not name.is_a(k.Atom.SYMBOL_NAME, k.Atom.STR):
            return "the attribute 'sym_name: SymbolName'"
    has_value = "value" in kinds or len(kinds) == 1
    if trait == "constant" and not (has_value and len(members.results) == 1):
        return "one result, and a 'value' attribute or just one attribute"
    if trait == "cast" and not (len(members.operands) == len(members.results) == 1):
        return "one operand and one result"
    if trait == "reads_plain_form" and (members.regions or members.successors):
        return "an op without regions and successors"
    if trait in ("symbol_table", "recursive_effects") and not members.regions:
        return "a region"
    return None

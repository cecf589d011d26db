"""Ops as ODS records."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from opgen.model import formats as f
from opgen.model import kinds as k
from opgen.model.entries import Op
from opgen.model.members import Region, Value
from opgen.model.problems import Problem

from . import attributes, names, syntax
from .behaviour import interfaces
from .behaviour.branches import is_branch
from .behaviour.effects import Effects, plan_effects
from .checks.needs import has_symbol_verifier, infers
from .constraints import Constraints, scalar
from .directives import Directives, format_in_ods, op_format, print_guards
from .omitted import OmittedTypes, omitted_types
from .text import cpp_string

_TRAITS = {
    "pure": "Pure",
    "commutative": "Commutative",
    "terminator": "Terminator",
    "symbol": "Symbol",
    "symbol_table": "SymbolTable",
    "isolated_from_above": "IsolatedFromAbove",
    "single_block": "SingleBlock",
    "no_terminator": "NoTerminator",
    "no_region_arguments": "NoRegionArguments",
    "elementwise": "Elementwise",
    "graph_regions": "RegionKindInterface, HasOnlyGraphRegion",
    "same_variadic_operand_size": "SameVariadicOperandSize",
    "same_variadic_result_size": "SameVariadicResultSize",
}
_REGIONS = {
    "any": "AnyRegion",
    "one": "SizedRegion<1>",
    "at_most_one": "MaxSizedRegion<1>",
    "at_least_one": "MinSizedRegion<1>",
}


@dataclass(frozen=True)
class OpRecord:
    entry: Op
    name: str
    cls: str
    traits: tuple[str, ...]
    # Each field's name, the operator of its dag, and what that holds.
    members: tuple[tuple[str, str, list[str]], ...]
    format: list[str] | None
    # C++ for what must hold of the op, or else it prints in generic form.
    guards: tuple[str, ...]
    # Whether its format names the arguments of a region.
    names_arguments: bool
    # For each named result: C++ for the pieces of its name.
    result_names: tuple[list[str], ...]
    # An implicit terminator is built from nothing.
    needs_empty_builder: bool

    @property
    def has_own_parser(self) -> bool:
        has_hook = self.entry.hook("parse") is not None
        return self.format is not None and (has_hook or self.names_arguments)

    @property
    def has_own_printer(self) -> bool:
        has_hook = self.entry.hook("print") is not None
        return self.format is not None and (has_hook or bool(self.guards))


class OpRecords:
    def __init__(
        self,
        ops: Mapping[str, Op],
        marks: Mapping[str, str],
        types: Constraints,
        directives: Directives,
        problems: list[Problem],
    ) -> None:
        """`marks` are the records of the traits that specs declare."""
        self._ops, self._marks, self._types = ops, marks, types
        self._directives, self._problems = directives, problems
        self._terminators = {r.terminator for op in ops.values() for r in op.regions}

    def of(self, op: Op) -> OpRecord:
        self._problems += _op_problems(op)
        format, directives = format_in_ods(op), self._directives
        omitted, effects = omitted_types(op, format, self._problems), plan_effects(op)
        traits = [*self._traits(op), *effects.traits, *omitted.traits, *_interfaces(op)]
        lines = None
        if format is not None:
            lines = op_format(op, format, omitted, directives, self._problems)
        members = (
            ("arguments", "ins", list(self._arguments(op, omitted, effects))),
            ("results", "outs", [self._value(x, omitted, effects) for x in op.results]),
            ("regions", "region", list(map(_region, op.regions))),
            ("successors", "successor", list(_successors(op))),
        )
        return OpRecord(
            op,
            names.record(op.ref, op.ref.home),
            names.class_of(op.ref),
            tuple(dict.fromkeys(traits)),
            tuple(each for each in members if each[2]),
            lines,
            tuple(print_guards(op, format, directives)) if format else (),
            any(each.op is op for each in directives.regions),
            tuple(_name_pieces(op, each) for each in op.result_names),
            op.name in self._terminators and bool(op.members),
        )

    def _arguments(
        self, op: Op, omitted: OmittedTypes, effects: Effects
    ) -> Iterator[str]:
        # A builder's arguments with defaults must come last.
        yield from (self._value(each, omitted, effects) for each in op.operands)
        for each in op.attributes:
            yield f"{attributes.declaration(each, self._types)}:${names.declared(each)}"
        yield from (f"DenseI32ArrayAttr:${v.sizes}" for v in op.operands if v.sizes)

    def _value(self, value: Value, omitted: OmittedTypes, effects: Effects) -> str:
        if value in omitted.scalars:
            type = scalar(omitted.scalars[value])
        else:
            type = self._types.of(omitted.sharing.get(value, value).pattern)
        if value.arity == "groups":
            type = f'VariadicOfVariadic<{type}, "{value.sizes}">'
        elif not value.is_one:
            type = f"{value.arity.title()}<{type}>"
        return f"{effects.marked(value, type)}:${names.declared(value)}"

    def _traits(self, op: Op) -> Iterator[str]:
        terminator = self._terminator(op)
        for trait in op.traits:
            if trait in _TRAITS and not (trait == "single_block" and terminator):
                yield _TRAITS[trait]
            elif trait in self._marks:
                yield self._marks[trait]
            elif "." in trait:
                message = f"in C++, '{op.name}' is not marked with the trait '{trait}'"
                self._problems.append(Problem(op.location, message, "warning"))
        if is_constant(op):
            yield "ConstantLike"
        if is_function(op):
            yield "FunctionOpInterface"
        if {"returns", "terminator"} <= set(op.traits):
            yield from () if op.results or op.successors else ("ReturnLike",)
        if op.has_operand_segments:
            yield "AttrSizedOperandSegments"
        if op.has_result_segments:
            yield "AttrSizedResultSegments"
        if terminator:
            yield f'SingleBlockImplicitTerminator<"{terminator}">'
        if op.parents and all(each in self._ops for each in op.parents):
            classes = [f'"{names.class_of(self._ops[n].ref)}"' for n in op.parents]
            listed = ", ".join(classes)
            yield (
                f"HasParent<{listed}>"
                if len(classes) == 1
                else f"ParentOneOf<[{listed}]>"
            )

    def _terminator(self, op: Op) -> str | None:
        first = next((each for each in op.regions if each.terminator), None)
        if first is None or first.terminator is None:
            return None
        if first.terminator not in self._ops:
            problem = "must be an op of the same dialect"
        elif any(each.terminator != first.terminator for each in op.regions):
            problem = "must be that of all the op's regions"
        elif any(each.blocks in ("any", "at_least_one") for each in op.regions):
            problem = "needs regions of at most one block"
        else:
            return names.class_of(self._ops[first.terminator].ref)
        message = f"in ODS, an implicit terminator {problem}; change that, or remove it"
        self._problems.append(Problem(first.location, message))
        return None


def is_constant(op: Op) -> bool:
    is_simple = not op.operands and [each.arity for each in op.results] == ["one"]
    return "constant" in op.traits and is_simple


def is_function(op: Op) -> bool:
    kinds = {each.name: each.kind for each in op.attributes}
    is_whole = kinds.keys() >= set(f.SIGNATURE_ATTRIBUTES) and len(op.regions) == 1
    return {"function", "symbol"} <= set(op.traits) and is_whole


def is_cast(op: Op) -> bool:
    return "cast" in op.traits and all(x.is_one for x in (*op.operands, *op.results))


def _interfaces(op: Op) -> Iterator[str]:
    yield from interfaces.traits(op)
    if is_branch(op):
        yield "DeclareOpInterfaceMethods<BranchOpInterface>"
    if is_cast(op):
        yield "DeclareOpInterfaceMethods<CastOpInterface>"
    if infers(op):
        # Named alone, it keeps mlir-tblgen from writing an inference of its own.
        yield "InferTypeOpInterface"
        yield 'DeclareOpInterfaceMethods<InferTypeOpInterface, ["refineReturnTypes"]>'
    if has_symbol_verifier(op):
        yield "DeclareOpInterfaceMethods<SymbolUserOpInterface>"
    if op.result_names or op.hook("name_results"):
        yield 'DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>'
    elif op.default_dialect or len(op.results) > 1:
        # Without it, mlir-tblgen would print several results under their own names.
        yield "OpAsmOpInterface"


def _region(region: Region) -> str:
    base = _REGIONS[region.blocks]
    base = base if region.is_one else f"VariadicRegion<{base}>"
    return f"{base}:${names.declared(region)}"


def _successors(op: Op) -> Iterator[str]:
    for each in op.successors:
        base = "AnySuccessor" if each.is_one else "VariadicSuccessor<AnySuccessor>"
        yield f"{base}:${names.declared(each)}"


def _name_pieces(op: Op, name: str) -> list[str]:
    getters = {f"{{{a.name}}}": f"{names.getter(a)}Attr()" for a in op.attributes}
    pieces = filter(None, re.split(r"(\{\w+\})", name))
    return [getters.get(each) or cpp_string(each) for each in pieces]


def _op_problems(op: Op) -> Iterator[Problem]:
    getters: dict[str, str] = {}
    for member in op.members:
        if (
            first := getters.setdefault(names.getter(member), member.name)
        ) != member.name:
            message = f"'{first}' and '{member.name}' have one accessor in C++"
            yield Problem(member.location, f"{message}; rename one")
    for each in op.attributes:
        if names.declared(each) != each.name:
            message = f"ODS cannot call an attribute '{each.name}'"
            yield Problem(each.location, f"{message}; rename it")
        kind = each.kind
        while isinstance(kind, k.ArrayKind | k.ListKind):
            kind = kind.element
        if isinstance(kind, k.DenseArrayKind):
            if syntax.dense_array(kind.element) not in attributes.DENSE_ARRAYS:
                message = f"ODS has no dense array of {kind.element.text}"
                yield Problem(each.location, f"{message}; use Array")
    if "strict_properties" in op.traits:
        message = "MLIR 22 has no 'strict_properties'"
        if op.format and op.format.has(f.Properties):
            yield Problem(op.location, f"{message}; remove that trait")
        else:
            effect = "so in C++ attr-dict may hold properties"
            yield Problem(op.location, f"{message}, {effect}", "warning")
    if "constant" in op.traits and not is_constant(op):
        message = "in ODS, a constant has a 'value', one result and no operands"
        yield Problem(op.location, f"{message}; change that, or remove the trait")

"""Plans the IRDL definition of each op, type, attribute and enum."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from opgen.model import expressions as e
from opgen.model import formats as f
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.dialects import Dialect
from opgen.model.entries import Definition, Op
from opgen.model.inference import built
from opgen.model.kinds import Atom, Enum
from opgen.model.members import Attribute, Member, Parameter, Region, Value
from opgen.model.references import Ref

from . import constraints as c
from . import gaps
from .constraints import Constraint
from .gaps import Gap
from .names import Symbols, distinct
from .terms import Terms
from .values import Line, Values, shared_names

_VARIADICITY = {
    "one": "",
    "optional": "optional",
    "variadic": "variadic",
    "groups": "variadic",
}


@dataclass(frozen=True)
class Slot:
    name: str
    value: str
    variadicity: str = ""


@dataclass(frozen=True)
class RegionSlot:
    name: str
    # None takes any arguments.
    arguments: tuple[str, ...] | None
    has_one_block: bool


@dataclass(frozen=True)
class Plan:
    keyword: Literal["operation", "type", "attribute"]
    ref: Ref
    # As the spec has it, in full.
    name: str
    summary: str
    gaps: Sequence[Gap]
    lines: Sequence[Line]
    parameters: Sequence[Slot] = ()
    operands: Sequence[Slot] = ()
    results: Sequence[Slot] = ()
    attributes: Sequence[Slot] = ()
    regions: Sequence[RegionSlot] = ()


def plan_entries(dialect: Dialect, symbols: Symbols) -> Iterator[Plan]:
    definitions = {each.ref: each for each in dialect.definitions}
    for enum in dialect.enums:
        if enum.attribute:
            yield _Planner(symbols, definitions, enum.ref).enum(enum, enum.attribute)
    for ref, definition in definitions.items():
        yield _Planner(symbols, definitions, ref).definition(definition)
    for op in dialect.ops:
        names = [name for each in op.attributes for name in _plain_names(each)]
        yield _Planner(symbols, definitions, op.ref, names).op(op)


class _Planner:
    def __init__(
        self,
        symbols: Symbols,
        definitions: Mapping[Ref, Definition],
        ref: Ref,
        attribute_names: Sequence[str] = (),
    ) -> None:
        self._ref, self._name = ref, symbols.full_name(ref)
        self._terms = Terms(symbols, definitions, ref, attribute_names)
        self._gaps: list[Gap] = []

    def _note(self, member: Member, *more: str) -> None:
        lost = [*self._terms.take_lost(), *more]
        self._gaps += gaps.left_out(member.location, member.name, lost)

    def _note_entry(self, name: str, lost: Sequence[str], spelling: str = "") -> None:
        """Put what is said of the whole in front of what is said of its members."""
        location = self._ref.location
        own = list(gaps.left_out(location, "", [*lost, *self._terms.take_lost()]))
        if spelling:
            own.insert(0, Gap(location, "", f"writes it as {spelling}"))
        elif name != self._name:
            own.insert(0, Gap(location, "", f"calls it {self._name}"))
        self._gaps[:0] = own

    def enum(self, enum: Enum, name: str) -> Plan:
        cases = self._terms.cases(enum)
        values = Values([cases], {})
        slot = Slot("value", values.add(cases))
        self._note_entry(name, [], f'#{self._name}<"{enum.cases[0][0]}">')
        return Plan(
            "attribute", enum.ref, name, enum.summary, self._gaps, values.lines, [slot]
        )

    def definition(self, definition: Definition) -> Plan:
        constraints = [self._parameter(each) for each in definition.parameters]
        values = Values(constraints, {})
        names = distinct([each.name for each in definition.parameters])
        slots = list(map(Slot, names, map(values.add, constraints)))
        spelling = ""
        if not _is_written_alike(definition):
            listed = ", ".join(map(_placeholder, definition.parameters))
            spelling = ("!" if definition.is_type else "#") + self._name
            spelling += f"<{listed}>" if listed else ""
        self._note_entry(definition.name, list(gaps.of_entry(definition)), spelling)
        if definition.is_shaped:
            how = "has no shaped types, so dense elements cannot have this one"
            self._gaps.append(gaps.stricter(definition.location, "", how))
        return Plan(
            "type" if definition.is_type else "attribute",
            definition.ref,
            definition.name,
            definition.summary,
            self._gaps,
            values.lines,
            slots,
        )

    def _parameter(self, parameter: Parameter) -> Constraint:
        found = self._terms.parameter(parameter.kind)
        if not parameter.has_value:
            found, _ = c.loadable_choice([found, c.Is("unit")])
        self._note(parameter, *([] if parameter.default is None else ["the default"]))
        return found

    def op(self, op: Op) -> Plan:
        attributes = {a.name: self._attribute(a) for a in op.attributes}
        stated = {name: each for name, each in attributes.items() if each is not None}
        typed = {value: self._value(value) for value in (*op.operands, *op.results)}
        arguments = [self._region(region, op) for region in op.regions]
        constraints = [*stated.values(), *typed.values()]
        constraints += [each for listed in arguments for each in listed or ()]
        bounds, lost = self._overloads(op, set(shared_names(constraints)))
        self._note_entry(op.name, [*lost, *gaps.of_op(op)])
        self._gaps += gaps.refusals(op)

        values = Values(constraints, bounds)
        members = [*typed, *op.regions]
        names = dict(zip(members, distinct([m.name for m in members]), strict=True))
        attribute_slots = [Slot(name, values.add(x)) for name, x in stated.items()]
        slots = {
            value: Slot(names[value], values.add(each), _VARIADICITY[value.arity])
            for value, each in typed.items()
        }
        regions = [
            RegionSlot(
                names[region],
                None if listed is None else tuple(map(values.add, listed)),
                region.blocks == "one",
            )
            for region, listed in zip(op.regions, arguments, strict=True)
        ]
        return Plan(
            "operation",
            op.ref,
            op.name,
            op.summary,
            self._gaps,
            values.lines,
            operands=[slots[value] for value in op.operands],
            results=[slots[value] for value in op.results],
            attributes=attribute_slots,
            regions=regions,
        )

    def _attribute(self, attribute: Attribute) -> Constraint | None:
        # IRDL has only required attributes, and lets an op carry any others.
        if not attribute.is_required or attribute.is_unit:
            self._note(attribute, "the attribute, since it may be absent")
            return None
        found = self._terms.kind(attribute.kind)
        self._note(attribute)
        if isinstance(attribute.kind, k.TypeKind):
            return c.all_of([c.Shared(attribute.variable), found])
        return found

    def _value(self, value: Value) -> Constraint:
        # A shared name would demand the very same type.
        is_open = value.is_loose and any(
            isinstance(part, p.Variable | p.Computed)
            for part in value.pattern.conjuncts()
        )
        found = self._terms.pattern(p.ANYTHING if is_open else value.pattern)
        lost = (
            [f"the types in '{value.text.strip()}'"] if value.types or is_open else []
        )
        self._note(value, *lost, *(["the groups"] if value.sizes else []))
        if value.is_one:
            return c.all_of([c.Shared(value.variable), found])
        if value.arity != "optional" and not _is_one_type(value.pattern):
            how = "takes values of one type only"
            self._gaps.append(gaps.stricter(value.location, value.name, how))
        return found

    def _region(self, region: Region, op: Op) -> list[Constraint] | None:
        found: list[Constraint] | None = None
        lost = []
        listed = _listed_arguments(region)
        if listed is not None:
            found = [
                self._terms.expression(each, f"argument {index}")
                for index, each in enumerate(listed)
            ]
        elif region.arguments is not None:
            lost.append("the arguments")
        elif "no_region_arguments" in op.traits:
            found = []
        if region.blocks not in ("any", "one"):
            lost.append("the number of blocks")
        if region.terminator:
            lost.append(f"the terminator {region.terminator}")
        if region.holds:
            lost.append("which dialects it holds")
        if region.yields is not None:
            lost.append("the types that it yields")
        self._note(region, *lost)
        return found

    def _overloads(
        self, op: Op, shared: set[str]
    ) -> tuple[dict[str, Constraint], list[str]]:
        """Return the types that each column allows, and what that does not say."""
        table = op.overloads
        if table is None:
            return {}, []
        bounds, lost = {}, []
        for index, name in enumerate(table.columns):
            cells = [row[index] or (p.ANYTHING,) for row in table.rows]
            choices = [each for cell in cells for each in cell]
            patterns = [each for each in choices if isinstance(each, p.PatternNode)]
            if name in shared and len(patterns) == len(choices):
                bounds[name] = self._terms.either(patterns, f"the overloads of {name}")
            else:
                lost.append(name)
        if not bounds:
            return {}, ["the overloads"]
        notes = [f"the overloads of {', '.join(lost)}"] if lost else []
        if len(table.columns) > 1 and len(table.rows) > 1:
            notes.append("which overloads go together")
        return bounds, notes


def _plain_names(attribute: Attribute) -> list[str]:
    if isinstance(attribute.kind, k.TypeKind):
        return []
    return [attribute.variable, *(k.element_names(attribute.kind) or ())]


def _is_one_type(pattern: p.Pattern) -> bool:
    """A shaped pattern is not, since it takes a dynamic size beside a static one."""
    return any(
        built(part) is not None
        and not any(isinstance(each, p.Shaped) for each in part.walk())
        for part in pattern.conjuncts()
    )


def _listed_arguments(region: Region) -> Sequence[e.Expr] | None:
    if not isinstance(region.arguments, e.Items):
        return None
    items = region.arguments.items
    # IRDL would miss the arguments of a region that has no block.
    may_be_empty = bool(items) and not region.needs_block
    if may_be_empty or any(isinstance(each, e.Spread) for each in items):
        return None
    return items


def _placeholder(parameter: Parameter) -> str:
    name, kind = parameter.name, parameter.kind
    if isinstance(kind, k.ListKind) or kind.is_a(Atom.SHAPE):
        name = f"[{name}]"
    elif isinstance(kind, k.EnumKind) or kind.is_a(Atom.KEYWORD):
        name = f'"{name}"'
    return name if parameter.has_value else f"{name} or unit"


def _is_written_alike(definition: Definition) -> bool:
    """Whether its format is IRDL's: each parameter as an attribute, in `<` and `>`."""
    parameters, format = definition.parameters, definition.format
    if format is None or definition.hooks_for("parse", "print"):
        return not parameters
    wanted: list[str | Member | None] = ["<"]
    for parameter in parameters:
        if not _is_attribute(parameter):
            return False
        wanted += [parameter, ","]
    wanted[-1] = ">"
    return wanted == [
        each.text if isinstance(each, f.Token) else f.member_of(each)
        for each in format.elements
        if not isinstance(each, f.Space)
    ]


def _is_attribute(parameter: Parameter) -> bool:
    kind = parameter.kind
    if isinstance(kind, k.TypeKind):
        # A format leaves the name of a dialect's type out, if only that one can stand.
        return not isinstance(kind.cls, Ref)
    return kind.is_a(Atom.INT, Atom.FLOAT, Atom.BOOL, Atom.STR, Atom.ATTRIBUTE)

"""What the templates need to lay out one op, type, attribute, enum or set."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.entries import Availability, Definition, Entry, Enum, Op, TypeSet
from opgen.plan.syntax.ends import has_open_end, op_tail
from opgen.spec.formats.lookahead import sequence_start

from . import definitions, op_methods
from .checks import check_method, overload_table
from .context import Context, exact_type
from .expressions import Compiler
from .inspection import ends_in_types, has_one_type, inspected_operands, prints_plainly
from .op_parser import parse_method
from .op_printer import print_method
from .parameters import annotation
from .source import Method, docstring, literal


@dataclass(frozen=True, slots=True)
class Class:
    name: str
    bases: str
    doc: str
    # Runs of statements in the class body, with a blank line between runs.
    fields: list[list[str]]
    methods: list[Method]


def _doc(entry: Entry, sigil: str) -> str:
    gaps = (
        ("Not checked", entry.unported.checks),
        ("Syntax not ported", entry.unported.syntax),
    )
    return docstring(
        entry.summary or f"`{sigil}{entry.name}`.",
        entry.description,
        *(f"{title}: {'; '.join(items)}." for title, items in gaps if items),
        indent=4,
    )


def _availability(availability: Availability) -> list[str]:
    if availability == Availability():
        return []
    parts = (availability.version, availability.extensions, availability.capabilities)
    return [f"ir.Availability({', '.join(map(literal, parts))})"]


def op_class(op: Op, context: Context) -> Class:
    facts = ["__slots__ = ()", f"name = {literal(op.name)}"]
    if op.traits:
        facts.append(f"traits = ods.traits({', '.join(map(literal, op.traits))})")
    if op.opcode is not None:
        facts.append(f"opcode = {op.opcode}")
    facts += [
        f"availability = {context.constant('_AVAILABILITY', code)}"
        for code in _availability(op.availability)
    ]
    places = (
        ("_parents", op.parents),
        ("_ancestors", op.ancestors),
        ("_default_dialect", op.default_dialect),
    )
    facts += [f"{name} = {literal(value)}" for name, value in places if value]
    if ends_in_types(op):
        facts.append("_ends_in_types = True")
    if op.format is not None and (words := op_tail(op, op.format).words):
        facts.append(f"_last_words = {literal(words)}")
    if not prints_plainly(op):
        facts.append("_is_plain = False")
    if "elementwise" in op.traits and has_one_type(op):
        facts.append("_has_one_type = True")
    if (inspected := inspected_operands(op)) != ():
        facts.append(f"_inspected = {inspected}")
    if op.overloads is not None:
        facts.append(f"_overloads = {overload_table(op.overloads, context)}")
    members = [
        *op_methods.accessors(op, context),
        *op_methods.hook_methods(op, context),
    ]
    methods = [
        op_methods.constructor(op, context),
        check_method(op, context),
        *op_methods.verify_methods(op, context),
        op_methods.naming_method(op, context),
        parse_method(op, context),
        print_method(op, context),
    ]
    fields = [facts, [f"{name} = {code}" for name, code in members]]
    return Class(
        op.ref.name,
        "ir.Operation",
        _doc(op, ""),
        [run for run in fields if run],
        [m for m in methods if m],
    )


def definition_class(definition: Definition, context: Context) -> Class:
    parameters = definition.parameters
    bases = "ods.DialectType" + ", ir.ShapedType" * definition.is_shaped
    if not definition.is_type:
        is_typed = any(
            p.name == "type" and p.kind.form == "Type" and p.is_one for p in parameters
        )
        bases = "ods.DialectAttribute" + ", ir.TypedAttr" * is_typed
    facts = [f"_name = {literal(definition.name)}"]
    if parameters:
        facts.append(f"_parameters = {literal(tuple(p.python for p in parameters))}")
    if definition.ref.opener:
        facts.append(f"_opener = {literal(definition.ref.opener)}")
    if definition.format is not None:
        start = sequence_start(definition.format.elements)
        facts += ["_is_open = True"] * (
            start.may_be_empty and bool(start.tokens - {"<"})
        )
        if has_open_end(definition.format):
            facts.append("_has_open_end = True")
    if not definition.mixes_sizes:
        facts.append("_mixes_sizes = False")
    facts += [
        f"availability = {code}" for code in _availability(definition.availability)
    ]
    members = [f"{p.python}: {annotation(p, context)}" for p in parameters]
    members += [
        f"{name} = {code}"
        for name, code in op_methods.hook_methods(definition, context)
    ]
    doc = _doc(definition, "!" if definition.is_type else "#")
    return Class(
        definition.ref.name,
        bases,
        doc,
        [run for run in (facts, members) if run],
        list(definitions.methods(definition, context)),
    )


def enum_statements(enum: Enum, context: Context) -> list[str]:
    cases = ", ".join(f"{literal(name)}: {number}" for name, number in enum.cases)
    arguments = [literal(enum.name), f"{{{cases}}}"]
    options = (
        ("attribute", enum.attribute, None),
        ("style", enum.style, "keyword"),
        ("separator", enum.separator, ", "),
    )
    arguments += [
        f"{name}={literal(value)}" for name, value, usual in options if value != usual
    ]
    if enum.storage != "i32":
        arguments.append(f"storage={exact_type(enum.storage)}")
    return [
        f"{enum.ref.name} = {context.name('Literal')}[{', '.join(literal(name) for name, _ in enum.cases)}]",
        *([docstring(enum.summary)] if enum.summary else ()),
        f"{enum.kind_ref.name} = ods.{'Flags' if enum.is_flags else 'Enum'}[{enum.ref.name}]({', '.join(arguments)})",
    ]


def set_statement(types: TypeSet, context: Context) -> str:
    test = Compiler(context, {}, context.locals("type")).test(types.pattern, "type")
    listed = " | ".join(
        dict.fromkeys(choice.text for choice in types.pattern.choices())
    )
    description = f"{types.name} ({listed})" if len(listed) < 120 else types.name
    return (
        f"{types.ref.name} = ods.TypeSet({literal(description)}, lambda type: {test})"
    )

"""Where the IRDL of an op, a type or an attribute departs from its spec."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from opgen.model.constraints import Condition, Let
from opgen.model.dialects import Dialect
from opgen.model.entries import Entry, Op
from opgen.model.problems import Location

# An op with one of these is refused where the spec takes it.
_STRICTER_TRAITS = {
    "terminator": "has no terminators, so the op cannot end a block",
    "no_terminator": "wants a terminator in each block",
    "symbol_table": "has no symbol tables, so the op cannot hold a function",
    "graph_regions": "wants each value in the regions defined before its use",
}
_NOUNS = {"interfaces": "interface", "conversions": "conversion", "passes": "pass"}


@dataclass(frozen=True)
class Gap:
    location: Location
    # The member that it is about, or "" for the whole entry.
    member: str
    # What IRDL does, as the rest of a sentence that starts with its name.
    text: str


def left_out(location: Location, member: str, things: Iterable[str]) -> Iterator[Gap]:
    if listed := "; ".join(things):
        yield Gap(location, member, f"leaves out {listed}")


def of_entry(entry: Entry) -> Iterator[str]:
    """Yield what IRDL has no word for, whatever the members are."""
    for constraint in entry.constraints:
        if isinstance(constraint, Condition):
            yield f"the condition '{constraint.text}'"
        elif isinstance(constraint, Let):
            yield f"'{constraint.name}: {constraint.text}'"
    for each in entry.implementations:
        if not each.is_implied:
            yield f"the interface {each.interface.name}"
    for name in dict.fromkeys(hook.name for hook in entry.hooks):
        yield f"the hook {name}"
    if entry.availability.is_limited:
        yield "the availability"


def of_op(op: Op) -> Iterator[str]:
    if op.format:
        yield "the format"
    stated = (*_STRICTER_TRAITS, "no_region_arguments")
    if traits := [trait for trait in op.traits if trait not in stated]:
        yield f"the {'trait' if len(traits) == 1 else 'traits'} {', '.join(traits)}"
    if op.parents:
        yield f"the parent {' or '.join(op.parents)}"
    if op.ancestors:
        yield f"the ancestor {' or '.join(op.ancestors)}"
    if op.result_names:
        yield "the result names"
    if op.effects is not None:
        yield "the effects"
    if op.control_flow:
        yield "the control flow, and the types along it"
    for operand, attribute in op.mixed_lists:
        yield f"that {operand.name} fills the gaps of {attribute.name}"
    if op.implied_body is not None:
        yield f"what {op.regions[0].name} implies"
    if op.computation:
        yield "what it computes"
    yield from of_entry(op)


def refusals(op: Op) -> Iterator[Gap]:
    """Yield what makes IRDL refuse a valid op, since it cannot be said or left unsaid."""
    for trait in op.traits:
        if trait in _STRICTER_TRAITS:
            yield stricter(op.location, "", _STRICTER_TRAITS[trait])
    for values, has_sizes, attribute in (
        (op.operands, op.has_operand_segments, "operandSegmentSizes"),
        (op.results, op.has_result_segments, "resultSegmentSizes"),
    ):
        if sum(not value.is_one for value in values) > 1 and not has_sizes:
            yield stricter(op.location, "", f"needs the attribute {attribute}")
    for region in op.regions:
        if not region.is_one:
            yield stricter(region.location, region.name, "takes exactly one region")
    for successor in op.successors:
        yield stricter(successor.location, successor.name, "has no successors")


def stricter(location: Location, member: str, how: str) -> Gap:
    return Gap(location, member, f"is stricter: it {how}")


def of_dialect(dialect: Dialect) -> Iterator[Gap]:
    if hook := dialect.verify_attribute:
        yield from left_out(hook.location, "", [f"the hook {hook.name}"])
    for section in dialect.opaque:
        how = f"takes only the {section} that are defined"
        yield stricter(dialect.files[0].location, "", how)
    for file in dialect.files:
        for rules in file.rule_sets:
            yield from left_out(rules.ref.location, "", [f"the rewrites {rules.name}"])
        for table in file.tables:
            yield from left_out(table.ref.location, "", [f"the table {table.name}"])
        refs = [each.ref for each in file.interfaces if each.ref]
        refs += [each.ref for each in file.conversions]
        refs += [each.ref for each in file.passes]
        for ref in refs:
            what = f"the {_NOUNS[ref.section]} {ref.key}"
            yield from left_out(ref.location, "", [what])
        for attached in (x for a in file.attachments for x in a.implementations):
            what = f"attaching {attached.interface.name}"
            yield from left_out(attached.location, "", [what])

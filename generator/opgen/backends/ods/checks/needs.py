"""Which functions an entry gets in C++, so that its TableGen can declare them."""

from __future__ import annotations

from opgen.model.dialects import Function
from opgen.model.entries import Definition, Entry, Op
from opgen.plan.check.definitions import plan_definition_check
from opgen.plan.check.ops import plan_check
from opgen.plan.check.structure import plan_structure, plan_symbols

from .sorts import type_of

# MLIR has no trait for these.
OWN_TRAITS = ("returns", "prefixed_attributes")


def has_verifier(entry: Entry) -> bool:
    if isinstance(entry, Definition):
        return bool(plan_definition_check(entry, checks_classes=True))
    assert isinstance(entry, Op)
    is_placed = entry.ancestors or any(each in entry.traits for each in OWN_TRAITS)
    has_structure = plan_structure(entry) and not has_region_verifier(entry)
    return bool(is_placed or plan_check(entry).steps or has_structure)


def has_region_verifier(op: Op) -> bool:
    """A terminator can say what it yields only once it has been verified itself."""
    return bool(op.control_flow) or any(x.yields is not None for x in op.regions)


def has_symbol_verifier(entry: Entry) -> bool:
    return isinstance(entry, Op) and bool(plan_symbols(entry))


def infers(entry: Entry) -> bool:
    """Whether the operands and attributes alone give the type of every result."""
    if not isinstance(entry, Op) or entry.choices or entry.has_result_segments:
        return False
    return bool(entry.results) and all(
        entry.infers(result) or result.types is not None for result in entry.results
    )


def function_signature(function: Function) -> tuple[str, list[tuple[str, str]]]:
    """Return the result's type, and the type and name of each argument."""
    arguments = [
        (type_of(sort, "::opgen::"), name) for name, sort in function.arguments
    ]
    return type_of(function.returns, "::opgen::"), arguments

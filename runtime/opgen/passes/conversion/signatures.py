"""Converts the types of functions, calls, branches and loops that stay what they are."""

from __future__ import annotations

from opgen import ir
from opgen.ir.core.constants import constant_attribute
from opgen.ir.core.interfaces.control_flow import exits_of, yielded_by
from opgen.ir.verify.traits import function_type

from .values import Values


def convert_signatures(top: ir.Operation, values: Values) -> None:
    """Only values that an op merely hands on change their type. Casts serve the rest."""
    senders: list[tuple[ir.Operation, list[ir.Value]]] = []
    ops = list(top.walk())
    for op in ops:
        try:
            _retype(op, values)
        except ir.Error as error:
            raise op.error(error.message) from None
    for op in ops:
        senders += _sent(op)
    for op, sent in senders:
        for value in dict.fromkeys(sent):
            if (new := values.value(value)) is not value:
                op._use_at(op._indices_of(value), new)


def _retype(op: ir.Operation, values: Values) -> None:
    for value in _received(op):
        values.retype(value)
    if "function" in op.traits and (old := function_type(op)) is not None:
        op.attributes["function_type"] = ir.TypeAttr(values.type(old))


def _received(op: ir.Operation) -> list[ir.Value]:
    found: list[ir.Value] = []
    if isinstance(op, ir.CallInterface) or _is_symbol_constant(op):
        found += op.results
    if isinstance(op, ir.RegionBranchInterface):
        found += [value for edge in op.region_edges() for value in edge.receivers]
    if "function" in op.traits:
        found += op.regions[0].arguments
    if isinstance(op, ir.BranchInterface):
        found += [value for block in op.successors for value in block.arguments]
    return list(dict.fromkeys(found))


def _is_symbol_constant(op: ir.Operation) -> bool:
    """Whether it yields a function as a value, whose type must go on matching."""
    is_reference = isinstance(constant_attribute(op), ir.SymbolRefAttr)
    return "constant" in op.traits and is_reference


def _sent(op: ir.Operation) -> list[tuple[ir.Operation, list[ir.Value]]]:
    """Return the ops that hand values on for this one, each with those values."""
    found: list[tuple[ir.Operation, list[ir.Value]]] = []
    if isinstance(op, ir.CallInterface):
        target = op.call_target()
        called = [target] if isinstance(target, ir.Value) else []
        found.append((op, [*called, *op.call_arguments()]))
    if isinstance(op, ir.BranchInterface):
        found.append((op, [v for group in op.successor_operands() for v in group]))
    if isinstance(op, ir.RegionBranchInterface):
        found += [(edge.source, list(edge.passed)) for edge in op.region_edges()]
    if "returns" in op.traits:
        found.append((op, list(op.operands)))
    elif "function" in op.traits:
        ends = (end for end in exits_of(op.regions[0]) if "returns" not in end.traits)
        found += [(end, list(yielded_by(end))) for end in ends]
    return found

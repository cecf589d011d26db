"""Hand-written parts of the func dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from opgen.dialects.func.ops import Call, Constant

from opgen import ir


def _need_type(symbols: ir.SymbolTable, name: str, used_as: ir.Type) -> None:
    declared = symbols[name].properties["function_type"]
    if declared != ir.TypeAttr(used_as):
        raise ir.Error(
            f"{ir.SymbolRefAttr(name)} is {declared}, but is used as {used_as}"
        )


def verify_call(op: Call, symbols: ir.SymbolTable) -> None:
    inputs, results = (v.type for v in op.operands), (v.type for v in op.results)
    _need_type(symbols, op.callee, ir.FunctionType(inputs, results))


def verify_constant(op: Constant, symbols: ir.SymbolTable) -> None:
    _need_type(symbols, op.value, op.result.type)

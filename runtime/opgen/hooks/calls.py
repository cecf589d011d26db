"""What the calls of several dialects share."""

from __future__ import annotations

from opgen import ir


def verify_call(op: ir.Operation, symbols: ir.SymbolTable) -> None:
    """The op's operands and results are those of the function that its `callee` names."""
    callee = op.properties["callee"]
    assert isinstance(callee, ir.SymbolRefAttr)
    inputs, results = (v.type for v in op.operands), (v.type for v in op.results)
    need_type(symbols, callee.path[0], ir.FunctionType(inputs, results))


def need_type(symbols: ir.SymbolTable, name: str, used_as: ir.Type) -> None:
    declared = symbols[name].properties["function_type"]
    if declared != ir.TypeAttr(used_as):
        function = ir.SymbolRefAttr(name)
        raise ir.Error(f"{function} is {declared}, but is used as {used_as}")

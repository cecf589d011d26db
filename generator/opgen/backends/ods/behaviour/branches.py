"""Says which terminators can be a `BranchOpInterface`."""

from __future__ import annotations

from opgen.model import constraints as c
from opgen.model.behaviour.interfaces import BRANCH
from opgen.model.entries import Op
from opgen.model.members import Value


def is_branch(op: Op) -> bool:
    """MLIR's passes add and erase what a branch passes on, so nothing may depend on it."""
    if not any(x.interface is BRANCH and x.is_implied for x in op.implementations):
        return False
    passed = [each.operands for each in op.successors if each.operands is not None]
    return (
        len(set(passed)) == len(passed)
        and "same_variadic_operand_size" not in op.traits
        and all(_is_free(op, each) for each in passed)
    )


def _is_free(op: Op, operand: Value) -> bool:
    takes_any = operand.types is None and operand.pattern.text in ("AnyType", "_")
    others = (
        each
        for each in op.constraints
        if not (isinstance(each, c.Match) and each.member is operand)
    )
    return (
        operand.arity in ("variadic", "groups")
        and takes_any
        and not any(operand.variable in c.mentioned_names(each) for each in others)
    )

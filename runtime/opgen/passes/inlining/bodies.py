"""What the body of a function asks of the place to which it goes."""

from __future__ import annotations

from ...ir.builtin.types import IndexType
from ...ir.core.blocks import Region
from ...ir.core.interfaces.calls import CallableInterface
from ...ir.core.operation import Operation, UnregisteredOp
from ...ir.core.values import Value
from ..call_graph import returns_in
from ..symbol_uses import Path, paths_in, table_around


class Body:
    """One look at a body, which serves for all its calls."""

    def __init__(self, callee: CallableInterface) -> None:
        self.callee, self.region = callee, callee.callable_region()
        self.table = table_around(callee)
        self.returns = returns_in(self.region, callee)
        # The classes of the ops that would lie directly in the caller's region.
        self.classes: set[type[Operation]] = set()
        # Each lists ops, of which one must be around the call.
        self.ancestors: set[tuple[str, ...]] = set()
        self.paths: set[Path] = set()
        # The indices that may be valid only because they are at the top of a function.
        self.scoped: set[Value] = set()
        self.depth = 0
        blocks = self.region.blocks
        ends_early = blocks[0].terminator is not None and not self.returns
        self.needs_blocks = len(blocks) > 1 or ends_early
        self.is_movable = self._survey() and callee.may_inline()
        if self.needs_blocks and not callee.jump_op():
            self.is_movable = False

    def _survey(self) -> bool:
        returns = set(self.returns)
        # Each region, with the ops between it and the callee.
        pending: list[tuple[Region, tuple[Operation, ...]]] = [(self.region, ())]
        while pending:
            region, around = pending.pop()
            self.depth = max(self.depth, len(around))
            for op in (op for block in region.blocks for op in block.operations):
                if not self._uses_own_values(op):
                    return False
                if op in returns:
                    continue
                if _is_tied(op, around):
                    return False
                if not around:
                    self.classes.add(type(op))
                if op._ancestors and not any(o.name in op._ancestors for o in around):
                    self.ancestors.add(op._ancestors)
                if "scoped_indices" in op.traits:
                    self.scoped.update(filter(self._depends_on_scope, op.operands))
                self.paths.update(paths_in(op))
                pending += [(inner, (*around, op)) for inner in op.regions]
        return True

    def _depends_on_scope(self, value: Value) -> bool:
        if not isinstance(value.type, IndexType):
            return False
        op = value.defining_op
        if op is None:
            return value.block is None or value.block.region is self.region
        # The operands of another such op are looked at in their turn.
        is_derived = "scoped_indices" in op.traits and "pure" in op.traits
        return not is_derived and "constant" not in op.traits

    def _uses_own_values(self, op: Operation) -> bool:
        if "isolated_from_above" in self.callee.traits:
            return True
        homes = [value.block.parent if value.block else None for value in op.operands]
        return all(home is not None and self.callee.contains(home) for home in homes)


def _is_tied(op: Operation, around: tuple[Operation, ...]) -> bool:
    """Whether the op may mean something else in another function."""
    if isinstance(op, UnregisteredOp) or op.traits & {"symbol", "symbol_table"}:
        return True
    return "returns" in op.traits and not any("function" in o.traits for o in around)

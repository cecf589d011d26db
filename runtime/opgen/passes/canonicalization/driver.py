"""The rule driver, with what every op gets from its traits and interfaces alone."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.ir.core import dialects
from opgen.ir.core.interfaces.control_flow import is_jump
from opgen.ir.core.values import as_op
from opgen.ir.rewriting.casts import refines
from opgen.ir.rewriting.driver import Driver
from opgen.ir.rewriting.folding import can_fold, fold
from opgen.ir.rewriting.refining import allows

from . import branches
from .constants import Constants, constant_of


class Canonicalizer(Driver):
    def __init__(self, top: ir.Operation) -> None:
        super().__init__(as_op(top))
        self._constants = Constants(top)
        self._dialects: set[ir.Dialect] = set()
        self._can_fold: dict[type[ir.Operation], bool] = {}
        # Blocks that nothing leads to any more, and that go at the end of the sweep.
        self._cut_off: set[ir.Block] = set()
        # Whether a change may have left a block that nothing leads to.
        self._may_strand = False
        # Ops for which nothing can be done while they have users, and these operands.
        self._settled: dict[ir.Operation, tuple[ir.Value, ...]] = {}
        for dialect in list(dialects._registered.values()):
            self._add_dialect(dialect)

    def _add_dialect(self, dialect: ir.Dialect | None) -> None:
        if dialect is not None and dialect not in self._dialects:
            self._dialects.add(dialect)
            self._settled.clear()
            for name in dialect._canonical:
                self.add_rules(dialect._load(dialect.rewrites[name]))

    def run(self) -> int:
        # There an op may use its own result, which rules need not be ready for.
        branches.erase_unreachable(self._top)
        return super().run()

    def _finish_sweep(self) -> None:
        super()._finish_sweep()
        self._cut_off.clear()
        if self._may_strand:
            self._count += branches.erase_unreachable(self._top)

    def _unsettled(self, ops: list[ir.Operation]) -> list[ir.Operation]:
        settled = self._settled
        if not settled:
            return ops
        return [
            op
            for op in ops
            if settled.get(op) is not op.operands or not op.results[0]._users
        ]

    def _wants(self, op: ir.Operation) -> bool:
        return True

    def _push(self, ops: Sequence[ir.Operation]) -> None:
        self._worklist.update(dict.fromkeys(reversed(ops)))

    def _visit(self, op: ir.Operation) -> None:
        cls = type(op)
        if cls not in self._can_fold:
            # A rule may have brought in a dialect that was not loaded at the start.
            self._add_dialect(dialects._registered.get(op.name.partition(".")[0]))
            self._can_fold[cls] = can_fold(cls)
            self._may_strand |= bool(cls._successor_layout)
        is_used = op.results and op.results[0]._users
        if op.block in self._cut_off or not is_used and self._erase_if_dead(op):
            return
        traits = op.traits
        if "constant" in traits and (first := self._constants.place(op)) is not op:
            self._replace(op, first.results)
            return
        # Most ops fail this one test, which both of the next steps need.
        source = op.operands[0].defining_op if op.operands else None
        if not op.operands or source is not None and "constant" in source.traits:
            if "commutative" in traits:
                _put_constant_last(op)
            if self._can_fold[cls] and self._fold(op):
                return
        if "cast" in traits and self._skip_cast(op):
            return
        if op.successors and is_jump(op) and self._merge_blocks(op):
            return
        has_rules = op.name in self._rules and self._try_rules(op)
        if not has_rules and op.results and "cast" not in traits and not op.successors:
            self._settled[op] = op.operands

    def _erase_if_dead(self, op: ir.Operation) -> bool:
        for result in op.results:
            if result._users:
                return False
        self._replacer.erase_dead([op])
        if op.block is None:
            self._note_change([])
        return op.block is None

    def _fold(self, op: ir.Operation) -> bool:
        operands = []
        for value in op.operands:
            if (attribute := constant_of(value)) is None:
                return False
            operands.append(attribute)
        # An op that may do more than compute has to stay.
        results = fold(op, operands) if ir.effects_of(op) == [] else None
        made = None if results is None else self._constants.make(results, op)
        if made is not None:
            self._replace(op, [each.results[0] for each in made], made)
        return made is not None

    def _skip_cast(self, op: ir.Operation) -> bool:
        """Give each user an earlier value, if that has the same type or a better one."""
        if len(op.operands) != 1 or len(op.results) != 1:
            return False
        value, (result,) = op.operands[0], op.results
        source = value.defining_op
        if (
            source is not None
            and type(source) is type(op)
            and len(source.operands) == 1
        ):
            if source.operands[0].type is result.type:
                value = source.operands[0]
        if value is result:
            return False
        if value.type is result.type:
            self._replace(op, [value])
            return True
        if refines(value.type, result.type):
            for user in result.users:
                self._replacer.refresh(user)
                if allows(user, {result: value}):
                    user._use_at(user._indices_of(result), value)
                    self._note_change([user])
        return self._erase_if_dead(op)

    def _replace(
        self,
        op: ir.Operation,
        values: Sequence[ir.Value],
        built: Sequence[ir.Operation] = (),
    ) -> None:
        targets = op.successors
        super()._replace(op, values, built)
        if targets:
            self._push(branches.cut_off(targets, self._cut_off))

    def _merge_blocks(self, jump: ir.Operation) -> bool:
        """Join each block that only a jump leads to with the block of that jump."""
        assert jump.block is not None
        head, count = branches.head_of_chain(jump.block), self._count
        while (target := branches.only_jumped_to_from(head)) is not None:
            end = head.last
            assert end is not None and head.region is not None
            self._replacer.refresh(end)
            users = [user for each in target.arguments for user in each._users]
            self._replacer.redirect(target.arguments, end.operands)
            self._replacer.replace(end, [])
            for op in target.operations:
                head.append(op)
            head.region.remove(target)
            self._note_change(users)
        return self._count != count


def _put_constant_last(op: ir.Operation) -> None:
    """Rules then have one order fewer to look for, and CSE finds more."""
    if len(op.operands) == 2:
        first, second = op.operands
        is_wrong = constant_of(first) is not None and constant_of(second) is None
        if is_wrong and first.type is second.type:
            op._use((second, first))

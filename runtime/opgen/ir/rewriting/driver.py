"""Applies rewrite rules until none matches."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..core.operation import Operation
from ..core.values import Value
from ..support import collector
from .attempts import Attempt, Histories, add_attempts, first_to_apply
from .refining import fit_to_users
from .replacing import Replacer

if TYPE_CHECKING:
    from ..ods import RuleSet


def apply_rules(top: Operation, sets: Iterable[RuleSet]) -> int:
    driver = Driver(top)
    for each in dict.fromkeys(sets):
        driver.add_rules(each)
    return driver.run()


class Driver:
    """A subclass may do more to an op than apply rules: see `_wants` and `_visit`."""

    def __init__(self, top: Operation) -> None:
        self._top = top
        self._rules: dict[str, list[Attempt]] = {}
        self._replacer = Replacer(top)
        self._histories = Histories(sum(1 for _ in top.walk()))
        # A stack without repeats.
        self._worklist: dict[Operation, None] = {}
        self._count = 0

    def add_rules(self, rules: RuleSet) -> None:
        add_attempts(self._rules, rules.rules, f"{rules.name}/")

    def run(self) -> int:
        # Operands come first, so one sweep does nearly all. The last shows that none is left.
        with collector.paused:
            while True:
                before = self._count
                try:
                    self._sweep()
                finally:
                    self._finish_sweep()
                if self._count == before:
                    return self._count

    def _sweep(self) -> None:
        inside = (op for op in self._top.walk() if op is not self._top)
        self._push(operands_first(inside))
        while self._worklist:
            op, _ = self._worklist.popitem()
            if op.block is not None and op not in self._replacer.retired:
                self._replacer.refresh(op)
                self._visit(op)

    def _finish_sweep(self) -> None:
        self._replacer.finish()

    def _wants(self, op: Operation) -> bool:
        return op.name in self._rules

    def _visit(self, op: Operation) -> None:
        attempts = self._rules.get(op.name)
        found = first_to_apply(attempts, op, fit_to_users) if attempts else None
        if found is not None:
            name, (values, built) = found
            self._replace(op, values, built)
            self._histories.note(name, op, filter(self._wants, built))

    def _push(self, ops: Sequence[Operation]) -> None:
        """Have these tried next, in order, unless their turn is yet to come."""
        for op in reversed(ops):
            if self._wants(op):
                self._worklist[op] = None

    def _replace(
        self, op: Operation, values: Sequence[Value], built: Sequence[Operation] = ()
    ) -> None:
        affected = [user for result in op.results for user in result._users]
        self._replacer.replace(op, values)
        self._replacer.erase_dead(built)
        self._note_change(affected)
        self._push(built)

    def _note_change(self, affected: list[Operation]) -> None:
        self._count += 1
        # A rule may have been waiting for an op to become the only user of a value.
        for value in self._replacer.loosened:
            if len(value._users) == 1:
                affected += value._users
        self._replacer.loosened.clear()
        again = (each for each in affected if each not in self._worklist)
        self._push([each for each in again if self._is_due_again(each)])

    def _is_due_again(self, op: Operation) -> bool:
        # An op with many operands waits for the next sweep, to be updated only once.
        is_inside = op is not self._top and self._top.contains(op)
        return is_inside and not self._replacer.is_stale(op)


def operands_first(ops: Iterable[Operation]) -> list[Operation]:
    """Keep the order of the text, but move up an op that is used ahead of its place."""
    waiting = dict.fromkeys(ops)
    ordered = []
    stack = [(op, False) for op in reversed(waiting)]
    while stack:
        op, is_ready = stack.pop()
        if is_ready:
            ordered.append(op)
        elif op in waiting:
            del waiting[op]
            stack.append((op, True))
            for value in op.operands:
                source = value.defining_op
                if source is not None and source in waiting:
                    stack.append((source, False))
    return ordered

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
        # The attempts that are worth making, by the classes of an op and of its sources.
        self._shortlists: dict[tuple[object, ...], list[Attempt]] = {}
        self._replacer = Replacer(top)
        self._histories = Histories(0)
        # A stack without repeats.
        self._worklist: dict[Operation, None] = {}
        self._count = 0

    def add_rules(self, rules: RuleSet) -> None:
        add_attempts(self._rules, rules.rules, f"{rules.name}/")
        self._shortlists.clear()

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
        ops = ops_inside(self._top)
        if not self._count:
            self._histories = Histories(len(ops) + 1)
        self._push(operands_first(self._unsettled(ops)))
        worklist, replacer = self._worklist, self._replacer
        while worklist:
            op, _ = worklist.popitem()
            if op.block is not None and op not in replacer.retired:
                if op in replacer.stale:
                    replacer.refresh(op)
                self._visit(op)

    def _unsettled(self, ops: list[Operation]) -> list[Operation]:
        """Return those of `ops` that a sweep has to visit."""
        return ops

    def _finish_sweep(self) -> None:
        self._replacer.finish()

    def _wants(self, op: Operation) -> bool:
        return op.name in self._rules

    def _visit(self, op: Operation) -> None:
        if op.name in self._rules:
            self._try_rules(op)

    def _try_rules(self, op: Operation) -> bool:
        """Return whether any rule was worth trying."""
        key: tuple[object, ...]
        if len(op.operands) == 2:
            a, b = op.operands
            key = type(op), type(a.defining_op), type(b.defining_op), a is b
        else:
            key = type(op), *[type(value.defining_op) for value in op.operands]
        attempts = self._shortlists.get(key)
        if attempts is None:
            attempts = [each for each in self._rules[op.name] if each.may_apply(op)]
            self._shortlists[key] = attempts
        found = first_to_apply(attempts, op, fit_to_users) if attempts else None
        if found is not None:
            name, (values, built) = found
            self._replace(op, values, built)
            self._histories.note(name, op, filter(self._wants, built))
        return bool(attempts)

    def _push(self, ops: Sequence[Operation]) -> None:
        """Have these tried next, in order, unless their turn is yet to come."""
        self._worklist.update(dict.fromkeys(filter(self._wants, reversed(ops))))

    def _replace(
        self, op: Operation, values: Sequence[Value], built: Sequence[Operation] = ()
    ) -> None:
        affected: list[Operation] = []
        for result in op.results:
            affected += result._users
        self._replacer.replace(op, values)
        if built:
            self._replacer.erase_dead(built)
        self._note_change(affected)
        if built:
            self._push(built)

    def _note_change(self, affected: list[Operation]) -> None:
        self._count += 1
        # A rule may have been waiting for an op to become the only user of a value.
        for value in self._replacer.loosened:
            if len(value._users) == 1:
                affected += value._users
        self._replacer.loosened.clear()
        again = []
        for each in affected:
            if each not in self._worklist and self._is_due_again(each):
                again.append(each)
        if again:
            self._push(again)

    def _is_due_again(self, op: Operation) -> bool:
        # An op with many operands waits for the next sweep, to be updated only once.
        is_inside = op is not self._top and self._top.contains(op)
        return is_inside and op not in self._replacer.stale


def ops_inside(top: Operation) -> list[Operation]:
    """Return what `walk` would yield after `top`, without its care for edits on the way."""
    found: list[Operation] = []
    pending = _first_ops(top)
    while pending:
        op = pending.pop()
        while op is not None:
            found.append(op)
            if op.regions:
                pending += [op._next, *_first_ops(op)]
                break
            op = op._next
    return found


def _first_ops(op: Operation) -> list[Operation | None]:
    """Those of the op's blocks, from the last block to the first."""
    return [block.first for region in op.regions for block in region.blocks][::-1]


def operands_first(ops: Iterable[Operation]) -> list[Operation]:
    """Keep the order of the text, but move up an op that is used ahead of its place."""
    listed = list(ops)
    waiting: set[Operation | None] = set(listed)
    ordered: list[Operation] = []
    for op in listed:
        for value in op.operands:
            if value.defining_op in waiting:
                _add_with_sources(op, waiting, ordered)
                break
        if op in waiting:
            waiting.remove(op)
            ordered.append(op)
    return ordered


def _add_with_sources(
    first: Operation, waiting: set[Operation | None], ordered: list[Operation]
) -> None:
    stack = [(first, False)]
    while stack:
        op, is_ready = stack.pop()
        if is_ready:
            ordered.append(op)
        elif op in waiting:
            waiting.remove(op)
            stack.append((op, True))
            for value in op.operands:
                source = value.defining_op
                if source is not None and source in waiting:
                    stack.append((source, False))

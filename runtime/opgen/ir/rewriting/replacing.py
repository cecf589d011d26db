"""Replaces ops and erases what that leaves dead, in time linear in the uses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..core.interfaces.effects import is_removable
from ..core.operation import Operation
from ..core.values import Value

# Changing one operand copies them all. An op with more than these therefore gets all its
# new operands at once, in `refresh`; until then, what it uses stays in place.
_MOST_EAGER_OPERANDS = 16


class Replacer:
    """Erases nothing but ops inside `top`."""

    def __init__(self, top: Operation) -> None:
        self._top = top
        # Ops that are replaced, but that a stale op still uses.
        self.retired: set[Operation] = set()
        # Values that lost a use. It is for the caller to empty this.
        self.loosened: list[Value] = []
        # Ops that wait for new operands.
        self.stale: dict[Operation, None] = {}
        self._successors: dict[Value, Value] = {}
        # Values that a stale op is going to use.
        self._awaited: Counter[Value] = Counter()

    def replace(self, op: Operation, values: Sequence[Value]) -> None:
        if len(values) == 1 and not self._awaited and not op.regions:
            if self._move_uses(op.results[0], values[0]):
                self.loosened += op.operands
                operands = op.operands
                op.erase()
                self.erase_dead([v.defining_op for v in operands if not v._users])
                return
        self.redirect(op.results, values)
        self.retired.add(op)
        self.erase_dead([op])

    def _move_uses(self, old: Value, new: Value) -> bool:
        """The usual case of `redirect`. Return False if a user has to wait."""
        for user in dict.fromkeys(old._users):
            if len(user.operands) > _MOST_EAGER_OPERANDS:
                return False
            user._use(tuple([new if each is old else each for each in user.operands]))
        return not old._users

    def redirect(self, olds: Sequence[Value], news: Sequence[Value]) -> None:
        successors: dict[Value, Value] = {}
        users: list[Operation] = []
        for old, new in zip(olds, news, strict=True):
            successors[old] = self._latest(new)
            users += old._users
        for user in dict.fromkeys(users):
            if len(user.operands) > _MOST_EAGER_OPERANDS:
                self.stale[user] = None
            else:
                user._use(tuple(map(successors.get, user.operands, user.operands)))
        for old, new in successors.items():
            if old._users or old in self._awaited:
                self._successors[old] = new
                self._awaited[new] += 1

    def _latest(self, value: Value) -> Value:
        while value in self._successors:
            value = self._successors[value]
        return value

    def refresh(self, op: Operation) -> None:
        """Give `op` the operands that it has been waiting for."""
        if op in self.stale:
            del self.stale[op]
            before = op.operands
            op._use(tuple(map(self._latest, before)))
            self.erase_dead([value.defining_op for value in before])

    def finish(self) -> None:
        """Leave no op stale, and no replaced op in place."""
        # A rule that looked through a stale op may have made new uses of old values.
        for old in self._successors:
            self.stale.update(dict.fromkeys(old._users))
        for op in list(self.stale):
            self.refresh(op)
        awaited = [value.defining_op for value in self._awaited]
        self._successors.clear()
        self._awaited.clear()
        self.erase_dead([*self.retired, *awaited])

    def erase_dead(self, candidates: Iterable[Operation | None]) -> None:
        """Erase those that are dead, and then whatever only they used."""
        pending = list(candidates)
        while pending:
            op = pending.pop()
            if op is not None and self._is_dead(op):
                for inner in list(op.walk()) if op.regions else (op,):
                    # Whoever still holds it knows by its block that it is gone.
                    self.retired.discard(inner)
                    self.loosened += inner.operands
                    for value in inner.operands:
                        pending.append(value.defining_op)
                op.erase()

    def _is_dead(self, op: Operation) -> bool:
        if op.block is None:
            return False
        for result in op.results:
            if result._users:
                return False
        if op in self.retired:
            return True
        if op is self._top or not is_removable(op):
            return False
        if self._awaited and any(result in self._awaited for result in op.results):
            return False
        return self._top.contains(op)

"""Applies rewrite rules until none matches."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..builtin.locations import UNKNOWN_LOCATION
from ..builtin.types import types_text
from ..core.insertion import InsertionPoint
from ..core.layout import counted
from ..core.operation import Operation
from ..core.values import Value, as_value
from ..support import collector
from ..support.errors import Error, NoAnswer
from ..support.strings import shorten
from .replacing import Replacer

if TYPE_CHECKING:
    from ..ods import Rule, RuleSet

# One op, with all that is built in its place, may be rewritten this many times, and once
# more for each op of the input, so that a rule can carry it through the whole graph.
_SPARE_REWRITES = 1000


def apply_rules(top: Operation, sets: Iterable[RuleSet]) -> int:
    rules: dict[str, list[tuple[str, Rule]]] = {}
    for each in dict.fromkeys(sets):
        for rule in each.rules:
            rules.setdefault(rule.root, []).append((f"{each.name}/{rule.name}", rule))
    for rivals in rules.values():
        rivals.sort(key=lambda named: -named[1].benefit)
    with collector.paused:
        return _Driver(top, rules).run()


class _Driver:
    def __init__(self, top: Operation, rules: dict[str, list[tuple[str, Rule]]]):
        self._top, self._rules = top, rules
        self._replacer = Replacer(top)
        self._most_rewrites = _SPARE_REWRITES + sum(1 for _ in top.walk())
        # For a new op: the rules applied to the op of the input that it stems from, and to
        # all else that stems from that one.
        self._histories: dict[Operation, list[str]] = {}
        # A stack without repeats.
        self._worklist: dict[Operation, None] = {}
        self._count = 0

    def run(self) -> int:
        # Operands come first, so one sweep does nearly all. The last shows that none is left.
        while True:
            before = self._count
            try:
                self._sweep()
            finally:
                self._replacer.finish()
            if self._count == before:
                return self._count

    def _sweep(self) -> None:
        inside = (op for op in self._top.walk() if op is not self._top)
        self._push(_operands_first(inside))
        while self._worklist:
            op, _ = self._worklist.popitem()
            if op.block is None or op in self._replacer.retired:
                continue
            self._replacer.refresh(op)
            for name, rule in self._rules.get(op.name, ()):
                built = self._try(name, rule, op)
                if built is not None:
                    self._note(name, op, built)
                    break

    def _push(self, ops: list[Operation]) -> None:
        """Have these tried next, in order, unless their turn is yet to come."""
        for op in reversed(ops):
            if op.name in self._rules:
                self._worklist[op] = None

    def _replace(
        self, op: Operation, values: list[Value], built: list[Operation]
    ) -> None:
        replacer = self._replacer
        affected = [user for result in op.results for user in result._users]
        replacer.replace(op, values)
        replacer.erase_dead(built)
        # A rule may have been waiting for an op to become the only user of a value.
        for value in replacer.loosened:
            if len(value._users) == 1:
                affected += value._users
        replacer.loosened.clear()
        again = (each for each in affected if each not in self._worklist)
        self._push([each for each in again if self._is_due_again(each)])
        self._push(built)

    def _is_due_again(self, op: Operation) -> bool:
        # An op with many operands waits for the next sweep, to be updated only once.
        is_inside = op is not self._top and self._top.contains(op)
        return is_inside and not self._replacer.is_stale(op)

    def _try(self, name: str, rule: Rule, op: Operation) -> list[Operation] | None:
        """Return the new ops if the rule applies. If not, leave none of them behind."""
        previous, values = op._previous, None
        try:
            with InsertionPoint.before(op):
                values = _checked(rule.apply(op), op)
        except NoAnswer:
            pass
        except Error as error:
            raise op.error(f"the rule {name} failed: {error.message}") from None
        finally:
            built = _between(previous, op)
            if values is None:
                for new in reversed(built):
                    new.erase()
        if values is None:
            return None
        everything = [inner for new in built for inner in new.walk()]
        for new in everything:
            if new._origin is UNKNOWN_LOCATION:
                new._origin, new._offset = op._origin, op._offset
        self._replace(op, values, everything)
        return everything

    def _note(self, name: str, op: Operation, built: list[Operation]) -> None:
        self._count += 1
        history = self._histories.pop(op, [])
        history.append(name)
        for new in built:
            if new.name in self._rules:
                self._histories[new] = history
        if len(history) > self._most_rewrites:
            recent = ", ".join(sorted(set(history[len(history) // 2 :])))
            raise op.error(
                f"the rules never settle: after {len(history)} rewrites here, "
                f"these still apply: {recent}"
            )


def _checked(given: Sequence[Value] | None, op: Operation) -> list[Value] | None:
    if given is None:
        return None
    values = [as_value(value) for value in given]
    if len(values) != len(op.results):
        has = counted(len(op.results), "result")
        raise Error(f"it gives {counted(len(values), 'value')} for {has}")
    found, wanted = ([v.type for v in each] for each in (values, op.results))
    if found != wanted:
        shown = (shorten(types_text(types), 400) for types in (found, wanted))
        raise Error("it gives ({}) in place of ({})".format(*shown))
    # In a graph region an op can feed itself, and then nothing can stand in for it.
    return None if any(value.defining_op is op for value in values) else values


def _between(previous: Operation | None, op: Operation) -> list[Operation]:
    found, each = [], op._previous
    while each is not previous and each is not None:
        found.append(each)
        each = each._previous
    return found[::-1]


def _operands_first(ops: Iterable[Operation]) -> list[Operation]:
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

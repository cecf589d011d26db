"""Tries one rule on one op, and leaves nothing behind if it does not apply."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..builtin.locations import UNKNOWN_LOCATION
from ..builtin.types import Type, types_text
from ..core import insertion
from ..core.layout import counted
from ..core.operation import Operation
from ..core.values import Value, as_value
from ..support.errors import Error, NoAnswer
from ..support.strings import shorten

if TYPE_CHECKING:
    from ..ods import Rule

# Makes the values that a rule gives fit the op's results, or returns None.
Fitting = Callable[[Operation, list[Value]], list[Value] | None]


class Attempt(NamedTuple):
    """A rule, for one order of its commutative operands."""

    name: str
    benefit: int
    apply: Callable[[Any], Sequence[Value] | None]
    sources: tuple[str, ...]

    def may_apply(self, op: Operation) -> bool:
        """Whether the operands come from the ops that the rule looks for."""
        for name, value in zip(self.sources, op.operands, strict=False):
            source = value.defining_op
            if name == "<same>":
                fits = op.operands[0] is op.operands[1]
            elif name == "<constant>":
                fits = source is not None and "constant" in source.traits
            else:
                fits = not name or source is not None and source.name == name
            if not fits:
                return False
        return True


class Outcome(NamedTuple):
    values: list[Value]
    # With the ops inside them.
    built: list[Operation]


def add_attempts(
    by_root: dict[str, list[Attempt]], rules: Iterable[Rule], prefix: str = ""
) -> None:
    """Keep the attempts for each op's name in the order in which they are made."""
    for rule in rules:
        rivals = by_root.setdefault(rule.root, [])
        rivals += [
            Attempt(prefix + rule.name, rule.benefit, apply, sources)
            for apply, sources in zip(rule.attempts, rule.sources, strict=True)
        ]
    for rivals in by_root.values():
        rivals.sort(key=lambda each: -each.benefit)


def first_to_apply(
    attempts: Iterable[Attempt],
    op: Operation,
    fit: Fitting,
    refusals: dict[str, str] | None = None,
) -> tuple[str, Outcome] | None:
    """Return the rule that applies and what it built. `refusals` gains why others do not."""
    outer = insertion.open_ahead_of(op)
    try:
        for name, _, apply, _ in attempts:
            previous, values = op._previous, None
            try:
                if (given := apply(op)) is not None:
                    values = _fitted(given, op, fit)
            except NoAnswer as refusal:
                if refusals is not None:
                    refusals.setdefault(name, refusal.message)
            except Error as error:
                raise op.error(f"the rule {name} failed: {error.message}") from None
            finally:
                if values is None and op._previous is not previous:
                    for new in reversed(_between(previous, op)):
                        new.erase()
            if values is not None:
                if op._previous is previous:
                    return name, Outcome(values, [])
                return name, Outcome(values, _located(_between(previous, op), op))
    finally:
        insertion.restore(outer)
    return None


def _fitted(given: Sequence[Value], op: Operation, fit: Fitting) -> list[Value] | None:
    values = list(map(as_value, given))
    if len(values) != len(op.results):
        has = counted(len(op.results), "result")
        raise Error(f"it gives {counted(len(values), 'value')} for {has}")
    # In a graph region an op can feed itself, and then nothing can stand in for it.
    for value in values:
        if value.defining_op is op:
            return None
    return fit(op, values)


def wrong_types(values: Sequence[Value], wanted: Sequence[Type]) -> Error:
    found = [value.type for value in values]
    shown = (shorten(types_text(types), 400) for types in (found, wanted))
    return Error("it gives ({}) in place of ({})".format(*shown))


def _located(built: list[Operation], old: Operation) -> list[Operation]:
    everything = built
    if any(new.regions for new in built):
        everything = [inner for new in built for inner in new.walk()]
    for new in everything:
        if new._origin is UNKNOWN_LOCATION:
            new._origin, new._offset = old._origin, old._offset
    return everything


def _between(previous: Operation | None, op: Operation) -> list[Operation]:
    found, each = [], op._previous
    while each is not previous and each is not None:
        found.append(each)
        each = each._previous
    return found[::-1]


class Histories:
    """Stops rules that would go on for ever.

    One op, with all that is built in its place, may be rewritten 1,000 times, and once
    more for each op of the input, so that a rule can carry it through the whole graph.
    """

    def __init__(self, op_count: int) -> None:
        self._most = 1000 + op_count
        # For a new op: the rules applied to the op of the input that it stems from, and to
        # all else that stems from that one.
        self._rules: dict[Operation, list[str]] = {}

    def note(self, name: str, op: Operation, built: Iterable[Operation]) -> None:
        history = self._rules.pop(op, [])
        history.append(name)
        self._rules.update(dict.fromkeys(built, history))
        if len(history) > self._most:
            recent = ", ".join(sorted(set(history[len(history) // 2 :])))
            raise op.error(
                f"the rules never settle: after {len(history)} rewrites here, "
                f"these still apply: {recent}"
            )

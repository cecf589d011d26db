"""Asks one op's own constraints for the types of what it defines."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ...ir.builtin.pending import PENDING
from ...ir.builtin.types import FunctionType, ShapedType, Type
from ...ir.core.operation import Operation
from ...ir.core.values import Value
from ...ir.ods.checks.functions import element, with_element
from ...ir.ods.checks.matching import former_types
from ...ir.rewriting.casts import are_compatible, refines
from ...ir.support.errors import Error
from ...ir.verify import traits
from ...ir.verify.verifier import check_alone
from .history import History, assign
from .shapes import informed

_Types = dict[Value, Type]


def accepts(check: Callable[[Operation], None], op: Operation) -> bool:
    try:
        check(op)
    except Error:
        return False
    return True


def _check(op: Operation) -> None:
    op._check()
    if any(result.type is PENDING for result in op.results):
        raise Error("a result is not inferred")
    if "elementwise" in op.traits:
        traits._elementwise(op)
    # The checks on regions and successors must wait until types have flowed there.
    if not op.regions and not op.successors:
        op._verify()


class OpInference:
    """Each method returns types, and leaves the op as it is."""

    def __init__(self, history: History, loosen: bool) -> None:
        self._history, self._loosen = history, loosen

    def of(self, op: Operation) -> _Types:
        """Return the types of the results and entry arguments; none if the op objects."""
        values = [*op.results, *[each for r in op.regions for each in r.arguments]]
        present = [value.type for value in values]
        old = {value: self._history.original(value) for value in values}
        try:
            found = self._solve(op, old)
            for operands in () if found else self._history.retreats(op):
                with self._history.taken_back(operands):
                    if found := self._solve(op, old):
                        break
            return found
        finally:
            assign(values, present)

    def of_call(self, op: Operation, callee: FunctionType, is_new: bool) -> _Types:
        """`is_new` says that this pass has changed the callee's results."""
        present = [result.type for result in op.results]
        kept = []
        for result, type in zip(op.results, callee.results, strict=True):
            old = self._history.original(result)
            is_converted = not is_new and not are_compatible(type, old)
            kept.append(old if is_converted else informed(type, old, self._loosen))
        try:
            assign(op.results, kept)
            is_kept = tuple(kept) == callee.results or accepts(check_alone, op)
        finally:
            assign(op.results, present)
        return dict(zip(op.results, kept if is_kept else callee.results, strict=True))

    def _solve(self, op: Operation, old: _Types) -> _Types:
        for guesses in self._guesses(op, old):
            for former in (guesses, {}):
                if _infer(op, guesses, former):
                    return self._most_exact(op, old)
        return {}

    def _guesses(self, op: Operation, old: _Types) -> Iterator[_Types]:
        """Yield types for what the constraints do not infer, the likeliest first."""
        types = [operand.type for operand in op.operands]
        if "elementwise" in op.traits and types:
            shaped = [each for each in types if isinstance(each, ShapedType)]
            model = (shaped or types)[0]
            for each in shaped:
                model = each if refines(each, model) else model
            yield old | {r: _like(model, element(old[r])) or old[r] for r in op.results}
        yield old
        # What had the type of an operand, or its elements, is likely to follow it.
        changes = {self._history.original(each): each.type for each in op.operands}
        elements = {element(a): element(b) for a, b in changes.items()}
        followed = {
            value: changes.get(type) or _like(type, elements.get(element(type))) or type
            for value, type in old.items()
        }
        if followed != old:
            yield followed

    def _most_exact(self, op: Operation, old: _Types) -> _Types:
        inferred = {value: value.type for value in old}
        exact = {r: informed(r.type, old[r], self._loosen) for r in op.results}
        if "cast" in op.traits and len(op.operands) == len(op.results) == 1:
            given, result = op.operands[0].type, op.results[0]
            exact[result] = given if refines(given, exact[result]) else exact[result]
        if any(result.type is not type for result, type in exact.items()):
            assign(op.results, list(exact.values()))
            if accepts(_check, op):
                inferred.update(exact.items())
        return inferred


def _like(type: Type, inside: Type | None) -> Type | None:
    try:
        return inside and with_element(type, inside)
    except Error:
        return None


def _infer(op: Operation, guesses: _Types, former: _Types) -> bool:
    """Give types to all in `guesses`, with a guess only where inference gets stuck."""
    groups: list[Sequence[Value]] = []
    for arity, group in zip(op._result_layout, op._result_groups(), strict=True):
        # No constraint infers an optional result, and none expects it to be pending.
        if arity == "?":
            assign(group, [guesses[each] for each in group])
        elif group:
            groups.append(group)
    arguments = [each for region in op.regions for each in region.arguments]
    token = former_types.set(former)
    try:
        while True:
            for value in (*arguments, *[each for group in groups for each in group]):
                value.type = PENDING
            if is_valid := accepts(_check, op):
                break
            stuck = next((group for group in groups if group[0].type is PENDING), None)
            if stuck is None:
                break
            assign(stuck, [guesses[each] for each in stuck])
            groups.remove(stuck)
    finally:
        former_types.reset(token)
    for argument in arguments:
        if argument.type is PENDING:
            argument.type = guesses[argument]
    return is_valid

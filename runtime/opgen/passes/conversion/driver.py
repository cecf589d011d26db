"""Runs a conversion: rules, then signatures, then the check that nothing illegal is left."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen import ir
from opgen.ir.core.interfaces.effects import is_removable
from opgen.ir.rewriting import surroundings
from opgen.ir.rewriting.attempts import (
    Attempt,
    Histories,
    add_attempts,
    first_to_apply,
    wrong_types,
)
from opgen.ir.rewriting.driver import operands_first
from opgen.ir.rewriting.undoing import undone_on_failure
from opgen.ir.support import collector

from .casts import remove_casts
from .signatures import convert_signatures
from .values import Values

if TYPE_CHECKING:
    from ..declared import Conversion


def convert(top: ir.Operation, conversion: Conversion) -> None:
    with collector.paused, undone_on_failure(top):
        _Converter(top, conversion).run()


class _Converter:
    def __init__(self, top: ir.Operation, conversion: Conversion) -> None:
        self._top, self._conversion = top, conversion
        self._values = Values(conversion.types)
        self._rules: dict[str, list[Attempt]] = {}
        add_attempts(self._rules, conversion.rules)
        # In order. They stay in place until all rules have run.
        self._replaced: dict[ir.Operation, None] = {}
        self._built: list[ir.Operation] = []
        # For each op that no rule took: what each of them said.
        self._refusals: dict[ir.Operation, dict[str, str]] = {}

    def run(self) -> None:
        with surroundings.given(surroundings.conversion, self._values):
            self._apply_rules()
        self._erase_replaced()
        if self._conversion.types:
            convert_signatures(self._top, self._values)
        remove_casts(self._top)
        for op in self._top.walk():
            if op is not self._top and self._is_illegal(op):
                raise self._left_over(op)
        try:
            self._top.verify()
        except ir.Error as error:
            message = f"{self._conversion.name} would leave an invalid op: "
            raise ir.Error(message + error.message, error.location) from None

    def _verdict(self, op: ir.Operation) -> bool | None:
        """Whether the op is legal, if the conversion says. An op's own name counts first."""
        for name in (op.name, op.name.partition(".")[0]):
            if name in self._conversion.legal or name in self._conversion.illegal:
                return name in self._conversion.legal
        return None

    def _is_illegal(self, op: ir.Operation) -> bool:
        return self._verdict(op) is False

    def _apply_rules(self) -> None:
        ops = operands_first(op for op in self._top.walk() if op is not self._top)
        histories, pending = Histories(len(ops)), ops[::-1]
        gone: set[ir.Operation] = set()
        while pending:
            op = pending.pop()
            attempts = self._rules.get(op.name)
            if not attempts or op in gone or op.block is None or self._verdict(op):
                continue
            refusals: dict[str, str] = {}
            found = first_to_apply(attempts, op, self._fit, refusals)
            if found is None:
                self._refusals[op] = refusals
                continue
            name, (values, built) = found
            histories.note(name, op, built)
            self._values.replace(op.results, values)
            self._replaced[op] = None
            gone.update(op.walk())
            self._built += built
            pending += reversed(built)

    def _fit(self, op: ir.Operation, values: list[ir.Value]) -> list[ir.Value] | None:
        wanted = [self._values.type(result.type) for result in op.results]
        for value, result, type in zip(values, op.results, wanted, strict=True):
            if value.type is not type and value.type is not result.type:
                raise ir.NoAnswer(wrong_types(values, wanted).message)
        # In a graph region, a cycle of ops may come down to nothing.
        latest = [self._values.latest(value) for value in values]
        return None if any(value.defining_op is op for value in latest) else values

    def _erase_replaced(self) -> None:
        inside = [inner for op in self._replaced for inner in op.walk()]
        sources = [v.defining_op for op in inside for v in op.operands]
        for op in inside:
            op._use(())
        self._values.redirect()
        for op in self._replaced:
            if op.block is not None:
                op.erase()
        self._erase_dead([*sources, *self._built])

    def _erase_dead(self, pending: list[ir.Operation | None]) -> None:
        while pending:
            op = pending.pop()
            if op is None or op.block is None or any(r.has_uses for r in op.results):
                continue
            if op is not self._top and self._top.contains(op) and is_removable(op):
                pending += [v.defining_op for each in op.walk() for v in each.operands]
                op.erase()

    def _left_over(self, op: ir.Operation) -> ir.Error:
        reasons = [f"{rule}: {why}" for rule, why in self._refusals.get(op, {}).items()]
        start = f"{self._conversion.name} cannot convert it"
        if not reasons:
            return op.error(f"{start}: no rule matches this op")
        return op.error(
            f"{start}, since no rule applies"
            + "".join(f"\n  {each}" for each in reasons)
        )

"""Decides which calls are inlined, and in which order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ...ir.core.blocks import Region
from ...ir.core.cloning import clone_region
from ...ir.core.interfaces.calls import CallableInterface, CallInterface
from ...ir.core.operation import Operation
from ...ir.core.symbols import symbol_name
from ...ir.support import collector
from ...ir.support.errors import Error
from ..call_graph import callees_first, is_function, known_callee, own_ops
from ..symbol_uses import is_discardable, need_table, used_by
from . import MOST_ADDED
from .bodies import Body
from .places import Places
from .splicing import Splicer


def inline(op: Operation, *, max_growth: int = MOST_ADDED) -> None:
    """Inline the calls inside `op`, and erase the private functions that are left unused.

    If that could add more than `max_growth` ops, raise Error and change nothing.
    """
    need_table(op)
    if not isinstance(max_growth, int) or max_growth < 0:
        raise Error(f"max-growth must be a count of ops, not {max_growth!r}")
    with collector.paused:
        _Inliner(op).run(max_growth)


class _Inliner:
    """Works on callees first, so that a body is expanded once and then copied.

    A body with a single call waits instead, and moves to its caller as it is. Otherwise
    each op of a chain would move once for every function above it.
    """

    def __init__(self, top: Operation) -> None:
        self._top = top
        everything = list(top.walk())
        self._uses = Counter(symbol for op in everything for symbol in used_by(op))
        # Those that are not recursive stay, each with its body once that is looked at.
        self._bodies: dict[Operation, Body | None] = dict.fromkeys(
            op for op in everything[1:] if is_function(op)
        )
        self._waiting: set[Operation] = set()
        self._due: list[Operation] = []
        self._places = Places()

    def run(self, max_growth: int) -> None:
        dead = self._drop_unused()
        order = self._order()
        self._plan(order, max_growth)
        for function in dead:
            function.erase()
        for owner in [each for each in order if each not in self._waiting]:
            self._due.append(owner)
            while self._due:
                self._expand(self._due.pop())

    def _is_left_with(self, function: Operation, uses: int) -> bool:
        return self._uses[function] == uses and is_discardable(function, self._top)

    def _drop_unused(self) -> list[Operation]:
        dead = [each for each in self._bodies if self._is_left_with(each, 0)]
        for function in dead:
            del self._bodies[function]
            for op in (function, *own_ops(function)):
                for symbol in used_by(op):
                    self._uses[symbol] -= 1
                    if symbol in self._bodies and self._is_left_with(symbol, 0):
                        dead.append(symbol)
        return dead

    def _order(self) -> list[Operation]:
        graph: dict[Operation, list[Operation]] = {}
        for owner in (self._top, *self._bodies):
            callees = map(known_callee, _calls(own_ops(owner)))
            graph[owner] = [each for each in callees if each and each in self._bodies]
        order = []
        for group in callees_first(graph):
            order += group
            if len(group) > 1 or group[0] in graph[group[0]]:
                for member in group:
                    del self._bodies[member]
        return order

    def _plan(self, order: list[Operation], max_growth: int) -> None:
        """Choose the bodies that wait, and count the ops that the copies will add."""
        sizes: dict[Operation, int] = {}
        calls: Counter[Operation] = Counter()
        growth = 0
        for owner in order:
            ops = own_ops(owner)
            sizes[owner] = len(ops)
            for call in _calls(ops):
                if (body := self._body_for(call)) is None:
                    continue
                callee = body.callee
                size = sizes[callee] - (0 if body.needs_blocks else len(body.returns))
                sizes[owner] += size - 1
                calls[callee] += 1
                if not self._is_left_with(callee, calls[callee]):
                    growth += size - 1
                elif calls[callee] == 1:
                    self._waiting.add(callee)
                if growth > max_growth:
                    raise call.error(
                        f"inlining would add more than {max_growth} ops, counting up to "
                        f"this call of @{symbol_name(callee)}; raise max-growth"
                    )

    def _body_for(self, call: CallInterface) -> Body | None:
        callee = known_callee(call)
        if callee is None or callee not in self._bodies or not call.may_inline():
            return None
        if call.regions or "terminator" in call.traits:
            return None
        body = self._bodies[callee] = self._bodies[callee] or Body(callee)
        return body if body.is_movable else None

    def _expand(self, owner: Operation) -> None:
        self._waiting.discard(owner)
        splicer, calls = Splicer(), _calls(own_ops(owner))
        try:
            while calls:
                call = calls.pop()
                body = self._body_for(call)
                if body is None:
                    continue
                # In a graph a call can feed itself, and then nothing can stand in for it.
                sources = (splicer.current(each).defining_op for each in call.operands)
                if call not in sources and self._places.fits(body, call):
                    calls += _calls(self._replace(call, body, splicer))
                elif body.callee in self._waiting:
                    self._waiting.remove(body.callee)
                    self._due.append(body.callee)
        finally:
            splicer.finish()
        if owner in self._bodies:
            self._bodies[owner] = None

    def _replace(
        self, call: CallInterface, body: Body, splicer: Splicer
    ) -> list[Operation]:
        callee: CallableInterface = body.callee
        self._uses.subtract(used_by(call))
        is_last = self._is_left_with(callee, 0)
        region: Region = body.region if is_last else clone_region(body.region)
        moved = splicer.splice(call, body, region)
        if is_last:
            del self._bodies[callee]
            callee.erase()
        elif body.paths:
            self._uses.update(symbol for op in moved for symbol in used_by(op))
        return moved


def _calls(ops: Iterable[Operation]) -> list[CallInterface]:
    return [op for op in ops if isinstance(op, CallInterface)]

"""Carries types forward until none changes. Whether ops accept them is judged later."""

from __future__ import annotations

from collections import Counter
from heapq import heappop, heappush

from ...ir.builtin.attributes import TypeAttr
from ...ir.builtin.types import FunctionType, Type
from ...ir.core.interfaces.calls import CallInterface
from ...ir.core.operation import Operation, UnregisteredOp
from ...ir.core.values import Value
from ...ir.rewriting.casts import refines
from ...ir.verify.traits import function_type
from ..call_graph import known_callee
from .edges import Edges
from .history import History
from .schedule import Retype, Task, schedule
from .shapes import common
from .single_ops import OpInference

# In a cycle, a type that has changed this often may only become less exact.
_FREE_CHANGES = 4
# After this many it stays, since a size can grow with every turn.
_MOST_CHANGES = 64


class Propagation:
    def __init__(
        self,
        top: Operation,
        edges: Edges,
        history: History,
        held: set[Value],
        loosen: bool,
    ) -> None:
        """A value in `held` may get another type, but not just a more exact one."""
        self._edges, self._history, self._held = edges, history, held
        self._inference = OpInference(history, loosen)
        self._tasks = schedule(top, edges)
        self._positions = {task: index for index, task in enumerate(self._tasks)}
        self._heap = list(range(len(self._tasks)))
        self._is_due = [True] * len(self._tasks)
        self._changes: Counter[Value] = Counter()
        # A loop starts from the types that enter it: an edge counts once it is reached.
        self._arriving: dict[Value, Counter[Type]] = {}
        self._sent: dict[Operation, list[tuple[Value, Type]]] = {}
        self._calls: dict[Operation, dict[Operation, None]] = {}
        self._functions = {
            result: function
            for function, signature in edges.signatures.items()
            for result in signature.results
        }

    def run(self) -> None:
        for function, signature in self._edges.signatures.items():
            arguments = function.regions[0].arguments
            if len(arguments) == len(signature.former.inputs):
                for each, type in zip(arguments, signature.former.inputs, strict=True):
                    self._history.note(each, type)
            self._retype(function)
        while self._heap:
            position = heappop(self._heap)
            self._is_due[position], task = False, self._tasks[position]
            if isinstance(task, Retype):
                self._retype(task.function)
            elif isinstance(task, Value):
                self._receive(task)
            else:
                self._infer(task)
                self._send(task)

    def _push(self, task: Task) -> None:
        position = self._positions.get(task)
        if position is not None and not self._is_due[position]:
            self._is_due[position] = True
            heappush(self._heap, position)

    def _set(self, value: Value, type: Type) -> None:
        if value in self._held and refines(type, self._history.original(value)):
            type = self._history.original(value)
        if type is value.type or self._changes[value] >= _MOST_CHANGES:
            return
        self._changes[value] += 1
        self._history.note(value, value.type)
        value.set_type(type)
        for user in value._users:
            self._push(user)
        if value in self._functions:
            self._push(Retype(self._functions[value]))

    def _infer(self, op: Operation) -> None:
        if isinstance(op, UnregisteredOp) or "function" in op.traits:
            return
        if not op.results and not op.regions:
            return
        callee = known_callee(op) if isinstance(op, CallInterface) else None
        type = callee and function_type(callee)
        if callee and type and len(type.results) == len(op.results):
            self._calls.setdefault(callee, {})[op] = None
            signature = self._edges.signatures.get(callee)
            is_new = signature is not None and signature.former.results != type.results
            found = self._inference.of_call(op, type, is_new)
        else:
            found = self._inference.of(op)
        for value, inferred in found.items():
            if value not in self._edges.receivers:
                self._set(value, inferred)

    def _send(self, op: Operation) -> None:
        if op not in self._edges.leaving:
            return
        for receiver, type in self._sent.get(op, ()):
            self._arriving[receiver][type] -= 1
        self._sent[op] = [
            (tied, value.type)
            for edge in self._edges.leaving[op]
            for value, receiver in zip(edge.passed(), edge.receivers, strict=True)
            for tied in self._edges.tied_to(receiver)
        ]
        for receiver, type in self._sent[op]:
            self._arriving.setdefault(receiver, Counter())[type] += 1
            self._push(receiver)

    def _receive(self, value: Value) -> None:
        types = list(+self._arriving.get(value, Counter()))
        if self._changes[value] >= _FREE_CHANGES:
            types.insert(0, value.type)
        # Of types that have nothing in common, the old one may be yet to change.
        original = self._history.original(value)
        types.sort(key=lambda type: type is original)
        if types:
            joined = types[0]
            for type in types[1:]:
                joined = common(joined, type) or joined
            self._set(value, joined)

    def _retype(self, function: Operation) -> None:
        inputs = [argument.type for argument in function.regions[0].arguments]
        results = [each.type for each in self._edges.signatures[function].results]
        type = FunctionType(inputs, results)
        if type is not function_type(function):
            function.attributes["function_type"] = TypeAttr(type)
            for call in self._calls.get(function, ()):
                self._push(call)

"""Which values become which, where control passes between blocks, regions and functions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...ir.builtin.types import FunctionType
from ...ir.core.interfaces.control_flow import (
    BranchInterface,
    RegionBranchInterface,
    yielded_by,
)
from ...ir.core.operation import Operation
from ...ir.core.values import Value
from ...ir.verify.traits import function_type
from ..call_graph import returns_in
from .history import assign


class Edge(NamedTuple):
    """The values that one op passes on. `passed` reads them as they are at the time."""

    passed: Callable[[], Sequence[Value]]
    receivers: Sequence[Value]


class Signature(NamedTuple):
    former: FunctionType
    # They stand for the function's results, and belong to no op.
    results: tuple[Value, ...]


class Edges:
    def __init__(self, top: Operation) -> None:
        self.leaving: dict[Operation, list[Edge]] = {}
        self.signatures: dict[Operation, Signature] = {}
        # The receivers whose every source is known.
        self.receivers: set[Value] = set()
        self._ties: dict[Value, list[Value]] = {}
        pinned: set[Value] = set()
        for op in top.walk():
            if isinstance(op, BranchInterface):
                for index, block in enumerate(op.successors):
                    self._add(op, Edge(partial(_branched, op, index), block.arguments))
            else:
                pinned.update(a for block in op.successors for a in block.arguments)
            if isinstance(op, RegionBranchInterface):
                self._add_region_edges(op)
            if "function" in op.traits:
                self._add_function(op)
            elif "returns" in op.traits and (function := _function_around(op)):
                self._add_return(op, function)
        self.receivers -= pinned | set(top.results)

    def tied_to(self, receiver: Value) -> list[Value]:
        """Return it with all that share an operand with it, and so must share a type."""
        return self._ties.get(receiver) or [receiver]

    def senders(self) -> dict[Value, list[Value]]:
        """Return the values that are passed to each receiver."""
        found: dict[Value, list[Value]] = {}
        for edge in (edge for edges in self.leaving.values() for edge in edges):
            for value, receiver in zip(edge.passed(), edge.receivers, strict=True):
                found.setdefault(receiver, []).append(value)
        return found

    def reset_signatures(self) -> None:
        for former, results in self.signatures.values():
            assign(results, former.results)

    def _add(self, source: Operation, edge: Edge) -> None:
        # Counts that differ are for the verifier to report.
        if len(edge.passed()) == len(edge.receivers):
            self.leaving.setdefault(source, []).append(edge)
            self.receivers.update(edge.receivers)

    def _add_region_edges(self, op: RegionBranchInterface) -> None:
        firsts: dict[tuple[Operation, int, Value], Value] = {}
        for index, edge in enumerate(op.region_edges()):
            passed = _RegionPassing(op, index, edge.source, edge.passed)
            self._add(edge.source, Edge(passed, edge.receivers))
            pairs = zip(edge.passed, edge.receivers, strict=False)
            for place, (value, receiver) in enumerate(pairs):
                first = firsts.setdefault((edge.source, place, value), receiver)
                if first not in self.tied_to(receiver):
                    group = self.tied_to(first) + self.tied_to(receiver)
                    self._ties.update(dict.fromkeys(group, group))

    def _add_function(self, op: Operation) -> None:
        type = function_type(op)
        if type is not None and op.regions and op.regions[0].blocks:
            results = tuple([Value._of_type(each) for each in type.results])
            self.signatures[op] = Signature(type, results)
            for end in returns_in(op.regions[0], op):
                if "returns" not in end.traits:
                    self._add_return(end, op)

    def _add_return(self, end: Operation, function: Operation) -> None:
        if function in self.signatures:
            results = self.signatures[function].results
            self._add(end, Edge(partial(yielded_by, end), results))


def _branched(op: BranchInterface, index: int) -> Sequence[Value]:
    return op.successor_operands()[index]


class _RegionPassing:
    """Asks the op again, which lists all its edges, only once the operands have changed."""

    def __init__(
        self,
        op: RegionBranchInterface,
        index: int,
        source: Operation,
        passed: Sequence[Value],
    ) -> None:
        self._op, self._index, self._source = op, index, source
        self._operands, self._passed = source.operands, passed

    def __call__(self) -> Sequence[Value]:
        if self._source.operands is self._operands:
            return self._passed
        return self._op.region_edges()[self._index].passed


def _function_around(op: Operation) -> Operation | None:
    parent = op.parent
    while parent is not None and "function" not in parent.traits:
        parent = parent.parent
    return parent

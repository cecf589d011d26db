"""Where control goes, between blocks and between regions, and which values go along."""

from __future__ import annotations

from typing import NamedTuple

from ..blocks import Region
from ..operation import Operation
from ..values import Value


class BranchInterface(Operation):
    """A terminator that passes values to the arguments of its successors."""

    __slots__ = ()

    def successor_operands(self) -> tuple[tuple[Value, ...], ...]:
        """The values for each of `successors`, in order."""
        raise NotImplementedError


class YieldInterface(Operation):
    """A terminator that gives back only some of its operands."""

    __slots__ = ()

    def yielded_values(self) -> tuple[Value, ...]:
        """The operands that leave the region."""
        raise NotImplementedError


class RegionEdge(NamedTuple):
    """One way that control can take. Each of `passed` becomes one of `receivers`."""

    # The op itself at its start, or a terminator in one of its regions.
    source: Operation
    # None if the op ends, with `receivers` as its results.
    target: Region | None
    passed: tuple[Value, ...]
    receivers: tuple[Value, ...]


class RegionBranchInterface(Operation):
    """An op that runs its regions, as a loop or a choice does."""

    __slots__ = ()

    def region_edges(self) -> tuple[RegionEdge, ...]:
        """Every way into a region, between two, and out to the results."""
        raise NotImplementedError


def exits_of(region: Region) -> list[Operation]:
    """Return the terminators at which control leaves the region."""
    ends = (block.terminator for block in region.blocks)
    exits = [
        end
        for end in ends
        if end is not None and not end.successors and "aborts" not in end.traits
    ]
    if region.parent is not None and "function" in region.parent.traits:
        return exits
    # These leave the function around the region instead.
    return [end for end in exits if "returns" not in end.traits]


def yielded_by(terminator: Operation) -> tuple[Value, ...]:
    if isinstance(terminator, YieldInterface):
        return terminator.yielded_values()
    return tuple(terminator.operands)


def is_jump(op: Operation) -> bool:
    """Whether the op does nothing but go to one block, with all its operands."""
    if len(op.successors) != 1 or "pure" not in op.traits:
        return False
    return isinstance(op, BranchInterface) and op.successor_operands() == (op.operands,)

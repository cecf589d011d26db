"""Common subexpression elimination."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from operator import attrgetter

from ..ir.builtin.locations import UNKNOWN_LOCATION
from ..ir.core.blocks import Block, Region
from ..ir.core.flow import DominatorTree
from ..ir.core.interfaces.effects import EffectInterface, effects_of, is_removable
from ..ir.core.operation import Operation, UnregisteredOp
from ..ir.core.values import Value, as_op
from ..ir.support import collector
from ..ir.verify.dominance import is_unordered

# The ops that dominate the one at hand, by what they compute, in the order they were met.
_Known = dict[Hashable, Operation]
# A visit hands back each inner region instead of recursing into it.
_Visit = Iterator[tuple[Region, _Known]]
_type_of = attrgetter("type")


def cse(op: Operation) -> None:
    """Replace each op inside `op` that repeats one above it, and erase unused ops."""
    merger = _Merger()
    with collector.paused:
        visits = [merger.visit(region, {}) for region in as_op(op).regions]
        while visits:
            inner = next(visits[-1], None)
            if inner is None:
                visits.pop()
            else:
                visits.append(merger.visit(*inner))
        for each in merger.unwanted:
            each.erase()


class _Merger:
    def __init__(self) -> None:
        # They stay until the end, since keys tell values apart by their addresses.
        self.unwanted: list[Operation] = []
        # The ops of graph regions that others may be merged into.
        self._kept: set[Operation] = set()
        # Ops share their mappings of properties, so each is hashed once, by its address.
        self._properties: dict[int, Hashable] = {}

    def visit(self, region: Region, known: _Known) -> _Visit:
        if not region.blocks:
            return
        outer = len(known)
        if len(region.blocks) == 1:
            yield from self._block(region.entry, known)
        elif not _may_be_graph(region):
            sizes: list[int] = []
            for block, depth in DominatorTree(region).top_down():
                if depth < len(sizes):
                    _shrink(known, sizes[depth])
                sizes[depth:] = [len(known)]
                yield from self._block(block, known)
        _shrink(known, outer)

    def _block(self, block: Block, known: _Known) -> _Visit:
        is_graph = is_unordered(block.region)
        # The ops that only read, since the last that may have written.
        reads: _Known = {}
        for op in block.operations:
            traits = op.traits
            if "terminator" not in traits and _is_unused(op) and is_removable(op):
                self.unwanted.append(op)
                continue
            for region in op.regions:
                is_closed = "isolated_from_above" in traits
                yield region, {} if is_closed or _is_unknown(op) else known
            table = known if "pure" in traits else _table_for(op, known, reads)
            if table is None or "terminator" in traits or "symbol" in traits:
                continue
            if op.regions and any(len(each.blocks) > 1 for each in op.regions):
                continue
            key = self._key(op)
            if "reads_parent" in traits:
                key = op.parent, key
            first = table.setdefault(key, op)
            if first is not op:
                self._merge(op, first, is_graph)
            elif is_graph:
                self._kept.add(op)

    def _key(self, op: Operation) -> Hashable:
        """Return something that is equal for ops that compute the same."""
        if (
            len(op.operands) != 2
            or len(op.results) != 1
            or op.regions
            or op.discardable
        ):
            return _key_in_full(op)
        properties = self._properties.get(id(op.properties))
        if properties is None:
            properties = frozenset(op.properties.items())
            self._properties[id(op.properties)] = properties
        a, b = op.operands
        if "commutative" in op.traits and id(b) < id(a):
            a, b = b, a
        return op.name, properties, a, b, op.results[0].type

    def _merge(self, op: Operation, first: Operation, is_graph: bool) -> None:
        for old, new in zip(op.results, first.results, strict=True):
            for user in old.users:
                # As in MLIR, an op further up in a graph keeps its operands.
                if not is_graph or user not in self._kept:
                    user._use_at(user._indices_of(old), new)
        if _is_unused(op):
            self.unwanted.append(op)
        if first._origin is UNKNOWN_LOCATION:
            first._origin, first._offset = op._origin, op._offset


def _table_for(op: Operation, known: _Known, reads: _Known) -> _Known | None:
    """Return where to look for the op's like, and forget the reads that it outdates."""
    effects = effects_of(op)
    kinds = {"write"} if effects is None else {each.kind for each in effects}
    if "write" in kinds:
        reads.clear()
    if not kinds:
        return known
    return reads if kinds == {"read"} and isinstance(op, EffectInterface) else None


def _is_unknown(op: Operation | None) -> bool:
    return isinstance(op, UnregisteredOp)


def _may_be_graph(region: Region) -> bool:
    return region.parent is not None and "graph_regions" in region.parent.traits


def _is_unused(op: Operation) -> bool:
    for result in op.results:
        if result._users:
            return False
    return True


def _shrink(known: _Known, size: int) -> None:
    while len(known) > size:
        known.popitem()


def _key_in_full(op: Operation) -> Hashable:
    own = _outline(op, list(map(id, op.operands)))
    if not op.regions:
        return own
    # What is defined inside goes by its position, which no address can equal.
    inside = list(op.walk())
    blocks = [block for each in inside for r in each.regions for block in r.blocks]
    parts: list[Value | Block] = [*blocks]
    parts += [argument for block in blocks for argument in block.arguments]
    parts += [result for each in inside[1:] for result in each.results]
    places = {part: -index for index, part in enumerate(parts)}
    key: list[Hashable] = [own]
    for each in inside[1:]:
        key.append(_outline(each, [places.get(v, id(v)) for v in each.operands]))
        key.append(tuple([places.get(block) for block in each.successors]))
    key += [tuple([len(r.blocks) for r in each.regions]) for each in inside]
    key += [(len(b.operations), *[a.type for a in b.arguments]) for b in blocks]
    return tuple(key)


def _outline(op: Operation, operands: list[int]) -> Hashable:
    if "commutative" in op.traits:
        operands.sort()
    return (
        op.name,
        frozenset(op.properties.items()) if op.properties else None,
        frozenset(op.discardable.items()) if op.discardable else None,
        *operands,
        *map(_type_of, op.results),
    )

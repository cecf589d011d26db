"""Which values an op may use."""

from __future__ import annotations

from .blocks import Block, Region
from .operation import Operation, UnregisteredOp
from .values import Value


def _post_order(entry: Block) -> list[Block]:
    order, seen, path = [], {entry}, [(entry, iter(entry.successors))]
    while path:
        block, rest = path[-1]
        following = next((b for b in rest if b not in seen), None)
        if following is None:
            order.append(block)
            path.pop()
        else:
            seen.add(following)
            path.append((following, iter(following.successors)))
    return order


class DominatorTree:
    """The dominators of one region's blocks, by Cooper, Harvey and Kennedy's method."""

    def __init__(self, region: Region) -> None:
        order = _post_order(region.entry)
        number = {block: index for index, block in enumerate(order)}
        sources: list[list[int]] = [[] for _ in order]
        for block in order:
            for successor in block.successors:
                sources[number[successor]].append(number[block])
        root = len(order) - 1
        parent, changed = {root: root}, True
        while changed:
            changed = False
            for node in reversed(range(root)):
                common, *others = sorted(s for s in sources[node] if s in parent)
                for other in others:
                    while common != other:
                        if common < other:
                            common = parent[common]
                        else:
                            other = parent[other]
                changed |= parent.get(node) != common
                parent[node] = common
        # Number the tree so that each subtree is a range, which answers in constant time.
        size = [1] * len(order)
        for node in range(root):
            size[parent[node]] += size[node]
        start, free = {root: 0}, {root: 1}
        for node in reversed(range(root)):
            start[node] = free[parent[node]]
            free[parent[node]] += size[node]
            free[node] = start[node] + 1
        self._spans = {
            b: range(start[n], start[n] + size[n]) for b, n in number.items()
        }

    def reaches(self, block: Block) -> bool:
        return block in self._spans

    def dominates(self, above: Block, below: Block) -> bool:
        if below not in self._spans:
            return True
        return self._spans[below].start in self._spans.get(above, ())


def is_unordered(region: Region | None) -> bool:
    """Whether the region is a graph, whose ops may use each other in any order."""
    if region is None or region.parent is None or len(region.blocks) > 1:
        return False
    return "graph_regions" in region.parent.traits or isinstance(
        region.parent, UnregisteredOp
    )


def dominates(definition: Value | Operation, user: Operation) -> bool:
    """Whether a value, or every result of an op, is available to `user`."""
    block = definition.block
    source = definition if isinstance(definition, Operation) else definition.defining_op
    op: Operation | None = user
    while block is not None and op is not None and op.block is not None:
        if op.block is block:
            if source is None or is_unordered(block.region):
                return True
            return block._position(source) < block._position(op)
        if block.region is not None and op.block.region is block.region:
            return DominatorTree(block.region).dominates(block, op.block)
        op = op.parent
    return False

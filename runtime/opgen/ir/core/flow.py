"""The branches between a region's blocks, and which blocks dominate which."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .blocks import Block, Region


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
        size = [1 for _ in order]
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

    def top_down(self) -> list[tuple[Block, int]]:
        """Return the blocks that control reaches, depth first, each with its depth."""
        found: list[tuple[Block, int]] = []
        above: list[range] = []
        for block, span in sorted(self._spans.items(), key=lambda item: item[1].start):
            while above and span.start not in above[-1]:
                above.pop()
            found.append((block, len(above)))
            above.append(span)
        return found

    def reaches(self, block: Block) -> bool:
        return block in self._spans

    def dominates(self, above: Block, below: Block) -> bool:
        if below not in self._spans:
            return True
        return self._spans[below].start in self._spans.get(above, ())


class Flow:
    """The branches between one region's blocks, kept from one question to the next."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._entry: Block | None = None
        self._targets: dict[Block, tuple[Block, ...]] = {}
        self._sources: dict[Block, set[Block]] = {}
        self._changed = set(region.blocks)
        self._tree: DominatorTree | None = None
        # Steps left for searches before a tree is the cheaper way to answer.
        self._budget = 0

    def note(self, block: Block) -> None:
        self._changed.add(block)

    def catch_up(self) -> None:
        region = self._region
        while self._changed:
            block = self._changed.pop()
            old = self._targets.pop(block, ())
            new = block.successors if block.region is region else ()
            if new:
                self._targets[block] = new
            if new is not old and new != old:
                for target in old:
                    self._sources[target].discard(block)
                for target in new:
                    self._sources.setdefault(target, set()).add(block)
                if self._tree is None or self._tree.reaches(block):
                    self._start_over()
        if region.blocks and region.entry is not self._entry:
            self._entry = region.entry
            self._start_over()

    def _start_over(self) -> None:
        self._tree, self._budget = None, len(self._region.blocks)

    def sources(self, block: Block) -> Collection[Block]:
        """The predecessors in no order, which takes no time."""
        return self._sources.get(block, ())

    def predecessors(self, block: Block) -> list[Block]:
        return sorted(self._sources.get(block, ()), key=lambda source: source._rank)

    def dominates(self, above: Block, below: Block) -> bool:
        if above is self._entry:
            return True
        if self._tree is None:
            found = self._search(above, below)
            if found is not None:
                return found
            self._tree = DominatorTree(self._region)
        return self._tree.dominates(above, below)

    def _search(self, above: Block, below: Block) -> bool | None:
        """Look for a way back to the entry that avoids `above`; None if it takes long.

        A pass that changes a branch between questions would need a tree for each.
        """
        pending, seen = [below], {above, below}
        while pending:
            block = pending.pop()
            if block is self._entry:
                return False
            sources = self._sources.get(block, set())
            self._budget -= len(sources)
            if self._budget < 0:
                return None
            pending += sources - seen
            seen |= sources
        return True

"""Deep copies of ops, blocks and regions."""

from __future__ import annotations

from typing import Any, cast

from .blocks import Block, Op, Region
from .operation import Operation
from .values import Value, as_value


def clone(root: Op, values: dict[Value, Value]) -> Op:
    copier = _Copier(values, {})
    twin = copier.op(root)
    copier.fill()
    copier.link()
    return cast(Op, twin)


def copy_blocks(source: Region, target: Region) -> None:
    """Append copies of the blocks of `source`, which go on using what lies outside it."""
    copier = _Copier({}, {})
    copier.region(source, target)
    copier.fill()
    copier.link()


def clone_region(region: Region) -> Region:
    """Return a copy that belongs to no op, and uses the same outer values."""
    copier = _Copier({}, {})
    twin = copier.region(region, Region())
    copier.fill()
    copier.link()
    return twin


def deep_copy(root: Operation | Block | Region, memo: dict[int, Any]) -> Any:
    """Copy for `copy.deepcopy`, which then finds the twin of each part in `memo`."""
    copier = _Copier(*memo.setdefault(id(_Copier), ({}, {})))
    twin: object
    if isinstance(root, Operation):
        twin = copier.op(root)
    elif isinstance(root, Block):
        twin = copier.block(root)
    else:
        twin = copier.region(root, Region())
    copier.fill()
    if not isinstance(root, Operation) and not copier.is_closed():
        raise TypeError(
            f"this {type(root).__name__.lower()} refers to what lies outside it, so it "
            "cannot be copied alone; copy the op around it"
        )
    copier.link()
    for old, new in copier.ops:
        memo[id(old)] = new
        memo.update(zip(map(id, old.results), new.results, strict=True))
    for part, copied in copier.parts:
        memo[id(part)] = copied
        memo.update(zip(map(id, part.arguments), copied.arguments, strict=True))
    return twin


class _Copier:
    """Copies first and links later, since an op may use what comes after it."""

    def __init__(self, values: dict[Value, Value], blocks: dict[Block, Block]) -> None:
        self._values, self._blocks = values, blocks
        self.ops: list[tuple[Operation, Operation]] = []
        self.parts: list[tuple[Block | Region, Block | Region]] = []

    def op(self, op: Operation) -> Operation:
        """Return a twin that has no operands yet, and empty regions."""
        op._refuse_if_erased()
        types = [result.type for result in op.results]
        regions = tuple([Region() for _ in op.regions])
        new = op._new((), types, op.properties, op.discardable, regions)
        new._origin, new._offset = op._origin, op._offset
        self._values.update(zip(op.results, new.results, strict=True))
        self.ops.append((op, new))
        return new

    def block(self, block: Block) -> Block:
        block._refuse_if_erased()
        twin = self._blocks[block] = Block(a.type for a in block.arguments)
        for old, new in zip(block.arguments, twin.arguments, strict=True):
            new._origin, new._offset = old._origin, old._offset
            self._values[old] = new
        for op in block.operations:
            twin.append(self.op(op))
        self.parts.append((block, twin))
        return twin

    def region(self, region: Region, twin: Region) -> Region:
        for block in region.blocks:
            twin.append(self.block(block))
        self.parts.append((region, twin))
        return twin

    def fill(self) -> None:
        # The list grows as it is read, which visits nested ops without recursion.
        for op, new in self.ops:
            for region, twin in zip(op.regions, new.regions, strict=True):
                self.region(region, twin)

    def is_closed(self) -> bool:
        return all(
            self._values.keys() >= set(op.operands)
            and self._blocks.keys() >= set(op.successors)
            for op, _ in self.ops
        )

    def link(self) -> None:
        values, blocks = self._values, self._blocks
        # A mapping that holds something else is refused before any value gains a user.
        for op, new in self.ops:
            new.operands = tuple(
                [as_value(values[v]) if v in values else v for v in op.operands]
            )
            new.successors = tuple([blocks.get(b, b) for b in op.successors])
        for _, new in self.ops:
            new._adopt()

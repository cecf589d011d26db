"""Checks a tree of ops: constraints, traits, block structure, dominance and symbols."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..core import edits
from ..core.blocks import Block, Region
from ..core.flow import DominatorTree
from ..core.operation import Operation, UnregisteredOp
from ..core.symbols import PassingTable, SymbolIndex, SymbolTable
from ..core.values import Value
from ..support.errors import Error
from . import traits
from .dominance import dominates, is_unordered
from .memos import remembering

Check = Callable[[Operation], None]


def verify(root: Operation, in_order: bool = False) -> None:
    """`in_order` says that the parser saw every use dominated by its definition."""
    try:
        with remembering():
            _Verifier(root, in_order).run()
    except RecursionError:
        raise root.error("its regions nest too deeply to verify") from None
    edits.note_verified(root)


def check_alone(op: Operation) -> None:
    """Raise Error unless an op that is in place is valid, leaving aside the ops inside it."""
    try:
        op._check()
        for check in traits.checks_of(type(op)):
            check(op)
        op._verify()
        if type(op)._verify_symbols is not Operation._verify_symbols:
            op._verify_symbols(PassingTable.around(op))
    except Error as error:
        raise op._blame(error) from None


class _Verifier:
    """Reports faults in MLIR's order: an op, its contents, symbols, then dominance."""

    def __init__(self, root: Operation, in_order: bool) -> None:
        self._root = root
        self._in_order = in_order
        self._checks: dict[type[Operation], list[Check]] = {}
        # For each block being visited, the values that its next op is known to see.
        self._visible: dict[Block, set[Value]] = {}
        self._trees: dict[Region, DominatorTree] = {}
        self._references: list[Operation] = []
        self._bad_use: Error | None = None

    def run(self) -> None:
        root = self._root
        try:
            root._check()
            traits.check_placement(root)
            for check in self._checks_for(root):
                check(root)
            traits.check_dialect_attributes(root, root.discardable, None)
        except Error as error:
            raise root._blame(error) from None
        if root.block is not None:
            for index, value in enumerate(root.operands):
                if not dominates(value, root):
                    raise root.error(f"operand {index} is not defined before this use")
        if self._references and root.parent is not None:
            self._resolve(PassingTable.around(root))
        if self._bad_use is not None:
            raise self._bad_use

    def _checks_for(self, op: Operation) -> Sequence[Check]:
        cls = type(op)
        if cls in self._checks:
            return self._checks[cls]
        checks = self._checks[cls] = traits.checks_of(cls)
        if op._successor_layout:
            checks.append(_check_successors)
        if cls._verify is not Operation._verify:
            checks.append(cls._verify)
        if cls._verify_symbols is not Operation._verify_symbols:
            checks.append(self._defer_symbols)
        if op._region_layout:
            checks.append(self._regions)
        return checks

    def _defer_symbols(self, op: Operation) -> None:
        self._references.append(op)

    def _regions(self, op: Operation) -> None:
        outer_references, outer_bad_use = self._references, self._bad_use
        if "symbol_table" in op.traits:
            self._references = []
        for region in op.regions:
            # A plain list is quicker to loop over, and nothing is edited here.
            for block in region.blocks[:]:
                self._block(op, block)
        if "symbol_table" in op.traits:
            SymbolIndex.of(op, afresh=True)
            self._resolve(PassingTable(op))
            self._references = outer_references
        if "isolated_from_above" in op.traits and self._bad_use is not outer_bad_use:
            assert self._bad_use is not None
            raise self._bad_use

    def _resolve(self, symbols: SymbolTable) -> None:
        for op in self._references:
            try:
                op._verify_symbols(symbols)
            except Error as error:
                raise op._blame(error) from None

    def _block(self, parent: Operation, block: Block) -> None:
        assert block.region is not None
        may_run_off = len(block.region.blocks) == 1 and (
            "no_terminator" in parent.traits or isinstance(parent, UnregisteredOp)
        )
        last = block.last
        if last is None:
            if not may_run_off:
                raise parent.error("has an empty block, which needs a terminator")
            return
        visible = self._visible[block] = set(block.arguments)
        plans: dict[type[Operation], Sequence[Check]] = {}
        op: Operation | None = block.first
        in_order = self._in_order
        try:
            while True:
                if op is None:
                    break
                op._check()
                checks = plans.get(type(op))
                if checks is None:
                    checks = plans[type(op)] = self._checks_for(op)
                    traits.check_placement(op)
                for check in checks:
                    check(op)
                if op.discardable:
                    traits.check_dialect_attributes(op, op.discardable, None)
                if not in_order:
                    if not visible.issuperset(op.operands):
                        self._check_uses(op, block)
                    visible.update(op.results)
                op = op._next
        except Error as error:
            raise (op or last)._blame(error) from None
        del self._visible[block]
        if not (may_run_off or "terminator" in last.traits):
            if not isinstance(last, UnregisteredOp):
                raise last.error("ends its block, but is not a terminator")

    def _check_uses(self, op: Operation, block: Block) -> None:
        visible = self._visible[block]
        for index, value in enumerate(op.operands):
            if value in visible:
                continue
            if self._can_see(op, value, index):
                visible.add(value)
            elif self._bad_use is None:
                self._bad_use = op.error(
                    f"operand {index} is not defined before this use"
                )

    def _can_see(self, user: Operation, value: Value, index: int) -> bool:
        home = value.block
        if home is None:
            raise user.error(f"operand {index} comes from an op that is in no block")
        op = user
        while op.block is not None and op.block.region is not home.region:
            if op.parent is None:
                break
            op = op.parent
            if "isolated_from_above" in op.traits:
                raise user.error(f"operand {index} comes from outside {op.name}")
        if op.block is None and op is self._root:
            # A detached op may use what it will see once it is placed.
            return home.parent is None or not op.contains(home.parent)
        if op.block not in self._visible:
            return dominates(value, op)
        assert op.block is not None and user.block is not None
        if not self._is_reachable(user.block):
            return True
        if op.block is home:
            return value in self._visible[home] or is_unordered(home.region)
        assert home.region is not None
        return self._tree(home.region).dominates(home, op.block)

    def _is_reachable(self, block: Block) -> bool:
        assert block.region is not None
        return block is block.region.entry or self._tree(block.region).reaches(block)

    def _tree(self, region: Region) -> DominatorTree:
        if region not in self._trees:
            self._trees[region] = DominatorTree(region)
        return self._trees[region]


def _check_successors(op: Operation) -> None:
    if not op.successors or op.block is None:
        return
    if op._next is not None:
        raise Error("has successors, so it must be the last op of its block")
    for successor in op.successors:
        if successor.region is None or successor.region is not op.block.region:
            raise Error("branches to a block of another region")
        if successor is successor.region.entry:
            raise (op.parent or op).error("its entry block cannot be a branch's target")

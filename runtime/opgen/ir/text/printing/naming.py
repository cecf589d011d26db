"""Gives values and blocks the names that MLIR's printer gives them."""

from __future__ import annotations

import re
from functools import lru_cache

from ...core.blocks import Block, Region
from ...core.operation import Operation
from ...core.values import Value

_unsafe = re.compile(r"[^A-Za-z0-9_$.-]")


@lru_cache(maxsize=4096)
def _sanitize(name: str) -> str:
    if _unsafe.search(name):
        name = _unsafe.sub(
            lambda m: "_" if m[0] == " " else m[0].encode().hex().upper(), name
        )
    return "_" + name if name[0].isdigit() else name


class Names:
    """Names for all that is inside `root`.

    A region goes on counting where the one around it ended, so sibling regions reuse
    numbers. The generic form ignores suggested names and never reuses a number.
    """

    def __init__(self, root: Operation, generic: bool) -> None:
        self.values: dict[Value, str] = {}
        self.blocks: dict[Block, str] = {}
        # What stands left of `=`, for ops with several results.
        self.groups: dict[Operation, str] = {}
        self._generic = generic
        self._value = self._argument = self._conflict = 0
        self._taken: dict[str, None] = {}
        self._name_results(root)
        # Last in, first out, as in MLIR: it shows in the generic form's numbers.
        pending = [(region, self._state()) for region in root.regions]
        while pending:
            region, (*counters, taken) = pending.pop()
            if not generic:
                self._value, self._argument, self._conflict = counters
            while len(self._taken) > taken:
                self._taken.popitem()
            nested = self._name_region(region)
            state = self._state()
            pending += [(inner, state) for inner in nested]

    def _state(self) -> tuple[int, int, int, int]:
        return self._value, self._argument, self._conflict, len(self._taken)

    def _name_region(self, region: Region) -> list[Region]:
        nested: list[Region] = []
        values, unnamed = self.values, Operation._result_names
        owner = None if self._generic else region.parent
        chosen = () if owner is None else owner._argument_names(region)
        for index, block in enumerate(region.blocks):
            self.blocks[block] = f"^bb{index}"
            for position, argument in enumerate(block.arguments):
                if index:
                    values[argument] = self._number()
                elif position < len(chosen) and (name := chosen[position]):
                    values[argument] = self._unique(_sanitize(name))
                else:
                    values[argument] = self._unique(f"arg{self._argument}")
                    self._argument += 1
            op = block.first
            while True:
                if op is None:
                    break
                if len(op.results) != 1:
                    self._name_results(op)
                elif type(op)._result_names is unnamed or self._generic:
                    values[op.results[0]] = f"%{self._value}"
                    self._value += 1
                else:
                    hints = op._result_names()
                    values[op.results[0]] = (
                        self._unique(_sanitize(hints[0]))
                        if hints and hints[0]
                        else self._number()
                    )
                if op.regions:
                    nested += op.regions
                op = op._next
        return nested

    def _number(self) -> str:
        self._value += 1
        return f"%{self._value - 1}"

    def _unique(self, name: str) -> str:
        stem = name
        while name in self._taken:
            name = f"{stem}_{self._conflict}"
            self._conflict += 1
        self._taken[name] = None
        return "%" + name

    def _name_results(self, op: Operation) -> None:
        """A named result starts a group that takes in the unnamed ones after it."""
        results = op.results
        if not results:
            return
        hints = () if self._generic else op._result_names()
        starts = {
            i: self._unique(_sanitize(h))
            for i, h in enumerate(hints[: len(results)])
            if h
        }
        if 0 not in starts:
            starts = {0: self._number(), **starts}
        groups = []
        for start, end in zip(starts, [*starts, len(results)][1:], strict=True):
            name, size = starts[start], end - start
            groups.append(name if size == 1 else f"{name}:{size}")
            for number in range(size):
                self.values[results[start + number]] = (
                    name if size == 1 else f"{name}#{number}"
                )
        self.groups[op] = ", ".join(groups)

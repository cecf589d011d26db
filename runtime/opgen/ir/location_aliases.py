"""The `#loc` aliases that MLIR prints with debug information."""

from __future__ import annotations

from .locations import Location
from .operation import Operation


class LocationAliases:
    """Numbers the locations under `root`: shallow ones first, then by first use."""

    def __init__(self, root: Operation) -> None:
        self._depths: dict[Location, int] = {}
        # Those of block arguments, which MLIR defines ahead of the ops.
        self._early: set[Location] = set()
        self._visit_op(root)
        order = sorted(self._depths, key=self._depths.__getitem__)
        self.names = {location: f"#loc{n or ''}" for n, location in enumerate(order)}

    def _visit_op(self, op: Operation) -> None:
        self._visit(op.location, early=False)
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    self._visit(argument.location, early=True)
                for inner in block:
                    self._visit_op(inner)

    def _visit(self, location: Location, early: bool) -> int:
        if location not in self._depths or early and location not in self._early:
            self._depths.setdefault(location, 0)
            if early:
                self._early.add(location)
            depths = [self._visit(child, early) + 1 for child in location._children()]
            self._depths[location] = max(depths, default=0)
        return self._depths[location]

    def body(self, location: Location) -> str:
        return f"loc({location._body(self.names.__getitem__)})"

    def definitions(self, early: bool) -> str:
        return "".join(
            f"{name} = {self.body(location)}\n"
            for location, name in self.names.items()
            if (location in self._early) == early
        )

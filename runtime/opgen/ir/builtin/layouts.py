"""Affine maps, integer sets and strides, with their structure.

They are `OpaqueAttr`s too, since programs read them by their `spelling`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from ..support.errors import Error
from . import affine
from .affine import Binary, Expression, Variable
from .attributes import LayoutAttr, OpaqueAttr
from .types import MemRefType


class Constraint(NamedTuple):
    """`expression == 0`, or `expression >= 0`."""

    expression: Expression
    is_equality: bool

    def __str__(self) -> str:
        return f"{affine.text(self.expression)} {'==' if self.is_equality else '>='} 0"


def _variables(letter: str, count: int) -> tuple[Variable, ...]:
    return tuple(Variable(letter, position) for position in range(count))


def _listed(expressions: Iterable[Expression]) -> str:
    return ", ".join(map(affine.text, expressions))


def _header(dimension_count: int, symbol_count: int) -> str:
    dimensions = f"({_listed(_variables('d', dimension_count))})"
    return (
        f"{dimensions}[{_listed(_variables('s', symbol_count))}]"
        if symbol_count
        else dimensions
    )


class AffineMapAttr(LayoutAttr):
    """`affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`. Its `rank` is its number of dimensions."""

    __slots__ = ("_positions", "results", "symbol_count")

    def __init__(
        self, dimension_count: int, symbol_count: int, results: Iterable[Expression]
    ) -> None:
        self.symbol_count, self.results = symbol_count, tuple(results)
        self._positions = tuple(
            each.position if isinstance(each, Variable) and each.letter == "d" else None
            for each in self.results
        )
        super().__init__(
            f"affine_map<{_header(dimension_count, symbol_count)} -> ({_listed(self.results)})>",
            rank=dimension_count,
            is_identity=self.results == _variables("d", dimension_count),
        )

    @classmethod
    def selecting(cls, dimension_count: int, positions: Iterable[int]) -> Self:
        """Return the map whose results are the dimensions at these positions."""
        return cls(dimension_count, 0, [Variable("d", each) for each in positions])

    @property
    def dimension_count(self) -> int:
        return self.rank

    @property
    def positions(self) -> tuple[int | None, ...]:
        """For each result, the dimension that it is, or None if it is anything else."""
        return self._positions

    def evaluate(
        self, dimensions: Sequence[int], symbols: Sequence[int] = ()
    ) -> tuple[int, ...]:
        if (len(dimensions), len(symbols)) != (self.rank, self.symbol_count):
            given = f"{len(dimensions)} dimensions and {len(symbols)} symbols"
            raise Error(f"{self.spelling} cannot take {given}")
        values = {"d": dimensions, "s": symbols}
        return tuple(affine.evaluate(each, values) for each in self.results)


class IntegerSetAttr(OpaqueAttr):
    """`affine_set<(d0)[s0] : (d0 - s0 >= 0)>`."""

    __slots__ = ("constraints", "dimension_count", "symbol_count")

    def __init__(
        self, dimension_count: int, symbol_count: int, constraints: Iterable[Constraint]
    ) -> None:
        self.dimension_count, self.symbol_count = dimension_count, symbol_count
        # As in MLIR, a set without constraints has one that always holds.
        self.constraints = tuple(constraints) or (Constraint(0, is_equality=True),)
        listed = ", ".join(map(str, self.constraints))
        super().__init__(
            f"affine_set<{_header(dimension_count, symbol_count)} : ({listed})>"
        )


class StridedLayoutAttr(LayoutAttr):
    """`strided<[4, 1], offset: ?>`. None stands for a dynamic stride or offset."""

    __slots__ = ("offset", "strides")

    def __init__(self, strides: Iterable[int | None], offset: int | None) -> None:
        self.strides, self.offset = tuple(strides), offset
        steps = ", ".join(map(_step_text, self.strides))
        rest = "" if offset == 0 else f", offset: {_step_text(offset)}"
        super().__init__(f"strided<[{steps}]{rest}>", rank=len(self.strides))

    @staticmethod
    def of(type: MemRefType) -> StridedLayoutAttr | None:
        """Return a memref's layout as strides, or None if strides cannot express it."""
        layout = type.layout
        if isinstance(layout, StridedLayoutAttr):
            return layout
        if isinstance(layout, AffineMapAttr):
            return _strides_of_map(layout)
        if layout is not None or type.shape is None:
            return None
        strides: list[int | None] = []
        stride: int | None = 1
        for size in reversed(type.shape):
            strides.append(stride)
            # As in MLIR, the strides in front of a size of 0 are dynamic too.
            stride = stride * size if stride and size else None
        return StridedLayoutAttr(reversed(strides), 0)


def _strides_of_map(map: AffineMapAttr) -> StridedLayoutAttr | None:
    if len(map.results) != 1:
        return None
    # The factor of each dimension, and then the offset.
    steps: list[Expression] = [0] * (map.rank + 1)
    terms: list[tuple[Expression, Expression]] = [(map.results[0], 1)]
    while terms:
        term, factor = terms.pop()
        if isinstance(term, Binary) and term.operator == "+":
            terms += [(term.left, factor), (term.right, factor)]
        elif isinstance(term, Binary) and term.operator == "*":
            left, right = term.left, term.right
            if not affine.is_symbolic(right):
                left, right = right, left
            terms.append((left, affine.multiply(factor, right)))
        elif isinstance(term, Binary):
            return None
        elif isinstance(term, Variable) and term.letter == "d":
            steps[term.position] = affine.add(steps[term.position], factor)
        else:
            steps[-1] = affine.add(steps[-1], affine.multiply(term, factor))
    *strides, offset = [step if isinstance(step, int) else None for step in steps]
    return StridedLayoutAttr(strides, offset)


def _step_text(step: int | None) -> str:
    return "?" if step is None else str(step)

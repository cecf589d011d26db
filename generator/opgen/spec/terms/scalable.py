"""The patterns in which a plain number also stands for a scalable size.

They are how ODS constrains a scalable vector, and so what imported specs hold.
"""

from __future__ import annotations

from dataclasses import replace

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.expressions import Expr
from opgen.model.patterns import Pattern
from opgen.model.sorts import BOOL, INT, INTS, TYPE

_SELF = e.Name("self", sort=TYPE)
_IS_SCALABLE = e.Call("is_scalable", (_SELF,), sort=BOOL)
_SHAPE = e.Call("shape", (_SELF,), sort=INTS, may_be_unknown=True)
_LENGTH = e.Call("product", (_SHAPE,), sort=INT, may_be_unknown=True)


def scalable_size(size: Expr, text: str) -> Pattern:
    scaled = e.Call("scalable", (size,), sort=INT, may_be_unknown=True)
    return p.Computed(scaled, text=text, sort=INT)


def _unscaled(test: Expr) -> Expr:
    if test == _SHAPE:
        return replace(_SHAPE, function="unscaled_shape")
    return test.with_children(_unscaled)


def length_test(test: Expr) -> Expr:
    """`product(shape(self)) == 4` and `shape(self) == [4]` ignore vscale, as in MLIR."""
    if isinstance(test, e.Comparison) and test.left in (_LENGTH, _SHAPE):
        return test if any(test.right.names()) else _unscaled(test)
    return test


def beside_is_scalable(parts: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
    """In `vector[f32, 4] & Where[is_scalable(self)]`, the 4 can only mean `[4]`."""
    if not any(map(_tests_scalable, parts)):
        return parts
    return tuple(map(_conjunct, parts))


def _tests_scalable(part: Pattern) -> bool:
    """The importer gives the test a name, under `sets`."""
    if isinstance(part, p.InSet):
        choices = list(part.pattern.choices())
        return len(choices) == 1 and _tests_scalable(choices[0])
    return isinstance(part, p.Where) and part.expression == _IS_SCALABLE


def _conjunct(part: Pattern) -> Pattern:
    if isinstance(part, p.Where) and set(part.expression.names()) == {"self"}:
        return replace(part, expression=_unscaled(part.expression))
    if isinstance(part, p.InSet):
        inner = _conjunct(part.pattern)
        return part if inner == part.pattern else replace(inner, text=part.text)
    if isinstance(part, p.Either | p.Both):
        return p.with_parts(part, _conjunct)
    if not isinstance(part, p.Shaped) or part.sizes is None:
        return part
    is_alone = len(part.sizes.parts) == 1
    relaxed = tuple(_size(size, is_alone) for size in part.sizes.parts)
    return replace(part, sizes=replace(part.sizes, parts=relaxed))


def _size(size: Pattern, is_alone: bool) -> Pattern:
    if isinstance(size, p.Either):
        return p.with_parts(size, lambda each: _size(each, is_alone))
    if not isinstance(size, p.Computed) or not isinstance(size.expression, e.Constant):
        return size
    scaled = scalable_size(size.expression, size.text)
    return scaled if is_alone else p.Either((size, scaled), text=size.text, sort=INT)

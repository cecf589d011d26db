"""The patterns in which a plain number also stands for a scalable size.

They are how ODS constrains a scalable vector, and so what imported specs hold.
"""

from __future__ import annotations

from dataclasses import replace

from opgen.model.expressions import BOOL, INT, INTS, TYPE, Expr, Pattern, call

_SELF = Expr("name", TYPE, "self")
_IS_SCALABLE = Expr("call", BOOL, "is_scalable", (_SELF,))
_LENGTH = call("product", INT, call("sizes_in", INTS, _SELF))


def scalable_size(size: Expr, text: str) -> Pattern:
    return Pattern("computed", text, INT, expression=call("scalable", INT, size))


def _unscaled(test: Expr) -> Expr:
    if test == _LENGTH.args[0]:
        return replace(test, value="shape")
    return replace(test, args=tuple(map(_unscaled, test.args)))


def length_test(test: Expr) -> Expr:
    """`product(shape(self)) == 4` counts elements as MLIR does, without vscale."""
    if test.form == "compare" and test.args[0] == _LENGTH:
        return test if any(test.args[1].names()) else _unscaled(test)
    return test


def beside_is_scalable(parts: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
    """In `vector[f32, 4] & Where[is_scalable(self)]`, the 4 can only mean `[4]`."""
    if not any(p.form == "where" and p.expression == _IS_SCALABLE for p in parts):
        return parts
    return tuple(map(_conjunct, parts))


def _conjunct(part: Pattern) -> Pattern:
    test = part.expression
    if part.form == "where" and test is not None and set(test.names()) == {"self"}:
        return replace(part, expression=_unscaled(test))
    if part.form == "set":
        inner = _conjunct(part.parts[0])
        return part if inner == part.parts[0] else replace(inner, text=part.text)
    if part.form in ("either", "both"):
        return replace(part, parts=tuple(map(_conjunct, part.parts)))
    if part.form != "shaped" or len(part.parts) < 2:
        return part
    element, sizes = part.parts
    is_alone = len(sizes.parts) == 1
    relaxed = tuple(_size(size, is_alone) for size in sizes.parts)
    return replace(part, parts=(element, replace(sizes, parts=relaxed)))


def _size(size: Pattern, is_alone: bool) -> Pattern:
    if size.form == "either":
        return replace(size, parts=tuple(_size(p, is_alone) for p in size.parts))
    if size.expression is None or size.expression.form != "literal":
        return size
    scaled = scalable_size(size.expression, size.text)
    if is_alone:
        return scaled
    return Pattern("either", size.text, INT, parts=(size, scaled))

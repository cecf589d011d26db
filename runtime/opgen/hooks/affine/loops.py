"""The bounds of loops, and their reductions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from opgen import ir
from opgen.dialects.affine.loops import For, If, Parallel

from .indices import print_application, read_application
from .validity import need_operands

_SYMBOL = ir.parse_attribute("affine_map<()[s0] -> (s0)>")
_DIGITS = tuple("0123456789")


@lru_cache(maxsize=1024)
def _constant(number: int) -> ir.AffineMapAttr:
    if not -(1 << 63) <= number < 1 << 63:
        raise ir.Error(f"{number} does not fit in 64 bits")
    return ir.AffineMapAttr(0, 0, [number])


def verify_for(op: For) -> None:
    for map, operands in (op.lowerBoundMap, op.lower), (op.upperBoundMap, op.upper):
        if operands or map.dimension_count or map.symbol_count:
            need_operands(operands, map)


def _bound(bound: int | ir.Value) -> tuple[ir.AffineMapAttr, list[ir.Value]]:
    assert isinstance(_SYMBOL, ir.AffineMapAttr)
    return (_constant(bound), []) if isinstance(bound, int) else (_SYMBOL, [bound])


def between(
    cls: type[For],
    lower: int | ir.Value,
    upper: int | ir.Value,
    step: int = 1,
    inits: Sequence[ir.Value] = (),
) -> For:
    """Start a loop whose bounds are numbers or symbols."""
    (low, lows), (high, highs) = _bound(lower), _bound(upper)
    return cls(lows, highs, inits, lowerBoundMap=low, upperBoundMap=high, step=step)


def _parse_bound(p: ir.Parser, keyword: str) -> tuple[ir.Attribute, list[ir.Use]]:
    if p.at(_DIGITS):
        return _constant(p.integer()), []
    has_keyword = p.accept(keyword)
    if p.at("%"):
        return _SYMBOL, [p.operand()]
    if p.at_number():
        return _constant(p.integer()), []
    start = p.offset
    map, dimensions, symbols = read_application(p)
    if (len(dimensions), len(symbols)) != (map.dimension_count, map.symbol_count):
        wanted = f"{map.dimension_count} dimensions and {map.symbol_count} symbols"
        raise p.error(f"expected operands for {wanted}", start)
    if len(map.results) > 1 and not has_keyword:
        raise p.error(f"a bound with several results needs '{keyword}'", start)
    return map, dimensions + symbols


def _print_bound(
    p: ir.Printer, op: For, map: ir.Attribute, values: Sequence[ir.Value], keyword: str
) -> None:
    assert isinstance(map, ir.AffineMapAttr)
    first = map.results[0] if map.results else None
    if len(values) == 1 and map == _SYMBOL:
        p.write(p.names[values[0]])
    elif not values and isinstance(first, int) and map == _constant(first):
        p.write(str(first))
    else:
        p.write(f"{keyword} " if len(map.results) > 1 else "")
        print_application(p, op, map, values)


def parse_lower_bound(p: ir.Parser) -> tuple[ir.Attribute, list[ir.Use]]:
    return _parse_bound(p, "max")


def print_lower_bound(
    p: ir.Printer, op: For, map: ir.Attribute, values: Sequence[ir.Value]
) -> None:
    _print_bound(p, op, map, values, "max")


def parse_upper_bound(p: ir.Parser) -> tuple[ir.Attribute, list[ir.Use]]:
    return _parse_bound(p, "min")


def print_upper_bound(
    p: ir.Printer, op: For, map: ir.Attribute, values: Sequence[ir.Value]
) -> None:
    _print_bound(p, op, map, values, "min")


def verify_if(op: If) -> None:
    need_operands(op.indices, op.condition)


def _can_reduce(kind: str, type: ir.Type) -> bool:
    if kind == "assign":
        return True
    if kind.endswith("f"):
        return isinstance(type, ir.FloatType)
    wrong_sign = {"s": "ui", "u": "si"}.get(kind[-1], ())
    return isinstance(type, ir.IntegerType) and not type.text.startswith(wrong_sign)


def verify_parallel(op: Parallel) -> None:
    for kind, result in zip(op.reductions, op.results, strict=True):
        if not _can_reduce(kind, result.type):
            raise ir.Error(f"{kind} cannot reduce {result.type}")
    need_operands(op.indices, op.lowerBoundsMap, op.upperBoundsMap)


def parse_grid(
    p: ir.Parser,
) -> tuple[
    ir.Attribute, ir.Attribute, ir.Attribute, ir.Attribute, ir.Attribute, list[ir.Use]
]:
    low, lows, low_groups = p.map_groups("max")
    p.expect("to")
    high, highs, high_groups = p.map_groups("min")
    steps = [1] * len(low_groups)
    if p.accept("step ("):
        start, found = p.offset, p.map_indices()[0].results
        p.expect(")")
        steps = [each for each in found if isinstance(each, int)]
        if len(steps) != len(found):
            raise p.error("a step must be a number", start)
    return (
        low,
        Parallel.lowerBoundsGroups.kind.make(low_groups),
        high,
        Parallel.upperBoundsGroups.kind.make(high_groups),
        Parallel.steps.kind.make(steps),
        lows + highs,
    )


def _groups_text(
    p: ir.Printer,
    map: ir.AffineMapAttr,
    groups: Sequence[int],
    values: Sequence[ir.Value],
    keyword: str,
) -> str:
    texts, start = [], 0
    for count in groups:
        results = map.results[start : start + count]
        part = ir.AffineMapAttr(map.dimension_count, map.symbol_count, results)
        text = p.map_indices(part, values)
        texts.append(text if count == 1 else f"{keyword}({text})")
        start += count
    return ", ".join(texts)


def print_grid(p: ir.Printer, op: Parallel, *members: object) -> None:
    low, high, values = op.lowerBoundsMap, op.upperBoundsMap, op.indices
    count = low.dimension_count + low.symbol_count
    lower = _groups_text(p, low, op.lowerBoundsGroups, values[:count], "max")
    upper = _groups_text(p, high, op.upperBoundsGroups, values[count:], "min")
    p.write(f"({lower}) to ({upper})")
    if any(step != 1 for step in op.steps):
        p.write(f" step ({', '.join(map(str, op.steps))})")


def parse_reductions(p: ir.Parser) -> ir.Attribute:
    kinds = []
    if p.accept("reduce ("):
        kinds = p.comma_list(p.string)
        p.expect(")")
    return Parallel.reductions.kind.make(kinds)


def print_reductions(p: ir.Printer, op: Parallel, reductions: ir.Attribute) -> None:
    if op.reductions:
        kinds = ", ".join(f'"{kind}"' for kind in op.reductions)
        p.write(f" reduce ({kinds})")

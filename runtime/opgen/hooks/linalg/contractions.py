"""Checks the indexing maps that a sum of products is given."""

from __future__ import annotations

import re
from collections.abc import Sequence

from opgen import ir
from opgen.dialects.linalg.contractions import BatchMatmul, BatchReduceMatmul, Matmul

from .maps import as_maps, kinds_of_loops
from .shapes import sizes

AnyMatmul = Matmul | BatchMatmul | BatchReduceMatmul
_BLOCKS = re.compile(r"d(\d+)(?: floordiv (\d+))?")


def _loops_of(map: ir.AffineMapAttr) -> list[int]:
    loops = [loop for loop in map.positions if loop is not None]
    if len(set(loops)) != len(map.results):
        raise ir.Error(f"the results of {map.spelling} must be distinct dimensions")
    return loops


def _usual_maps(op: AnyMatmul) -> ir.ArrayAttr:
    maps = type(op).indexing_maps.default
    assert isinstance(maps, ir.ArrayAttr)
    return maps


def matmul_loop_kinds(self: AnyMatmul) -> tuple[str, ...]:
    return kinds_of_loops(list(_usual_maps(self)))


def verify_matmul_maps(op: AnyMatmul) -> None:
    if op.properties["indexing_maps"] == _usual_maps(op):
        return
    maps, usual = op.indexing_maps, as_maps(list(_usual_maps(op)))
    count = usual[0].dimension_count
    if maps[0].dimension_count != count:
        raise ir.Error(f"its maps must have {count} dimensions")
    for index in 0, 1:
        loops, allowed = _loops_of(maps[index]), _loops_of(usual[index])
        if not set(loops) <= set(allowed):
            raise ir.Error(f"map {index} uses a loop that its operand has no part in")
        if len(loops) == 3 and loops[0] != 0:
            raise ir.Error(f"map {index} must start with the batch, d0")
        in_order = [loop for loop in allowed if loop in loops]
        if len(loops) < len(allowed) and (count - 1 not in loops or loops != in_order):
            raise ir.Error(
                f"map {index} broadcasts, so it must keep d{count - 1} and the usual order"
            )
    if _loops_of(maps[2]) != _loops_of(usual[2]) and not isinstance(op, Matmul):
        raise ir.Error(f"the output's map must be {usual[2].spelling}")


def is_contraction(maps: Sequence[ir.Attribute]) -> bool:
    if len(maps) != 3:
        raise ir.Error(f"it takes 3 indexing maps, not {len(maps)}")
    a, b, out = (set(_loops_of(each)) for each in as_maps(maps))
    for loop in sorted((a ^ b) - out):
        raise ir.Error(f"d{loop} is used by one input, so the output must use it too")
    if a & b <= out:
        raise ir.Error("it needs a loop that both inputs use and the output does not")
    return True


def scales_fit(maps: Sequence[ir.Attribute], operands: Sequence[ir.Type]) -> bool:
    a, a_scale, b, b_scale, out = as_maps(maps)
    _check_scale(a_scale, operands[1], a, operands[0])
    _check_scale(b_scale, operands[3], b, operands[2])
    return is_contraction([a, b, out])


def _check_scale(
    map: ir.AffineMapAttr, scale: ir.Type, input_map: ir.AffineMapAttr, input: ir.Type
) -> None:
    unused = dict(zip(_loops_of(input_map), sizes(input), strict=True))
    for result, size in zip(map.results, sizes(scale), strict=True):
        alone = ir.AffineMapAttr(map.dimension_count, 0, [result])
        text = alone.spelling.partition("-> (")[2].removesuffix(")>")
        found = _BLOCKS.fullmatch(text)
        if found is None:
            raise ir.Error(f"a scale's index is d or d floordiv n, not {text}")
        if int(found[1]) not in unused:
            raise ir.Error(f"a scale may use each loop of its input once, not {text}")
        whole = unused.pop(int(found[1]))
        if whole is not None and size is not None:
            blocks = -(-whole // int(found[2] or 1))
            if size != blocks:
                raise ir.Error(f"{scale} must have size {blocks} for {text}")

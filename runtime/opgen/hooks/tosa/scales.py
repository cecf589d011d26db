"""Real scales as the integers that a rescale takes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import SupportsFloat

from opgen import ir

_LEAST_SHIFT, _MOST_SHIFT = 2, 62


def multiplier_and_shift(
    cls: type[ir.Operation], scale: float | Iterable[float], scale32: bool = True
) -> tuple[list[int], list[int]]:
    """Return both lists, with `multiplier / 2**shift` as near each scale as may be."""
    is_one = not isinstance(scale, Iterable) or getattr(scale, "ndim", 1) == 0
    scales = scale if isinstance(scale, Iterable) and not is_one else [scale]
    pairs = [_fixed_point(each, 31 if scale32 else 15) for each in scales]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _fixed_point(given: object, bits: int) -> tuple[int, int]:
    limit = 1 << bits - _LEAST_SHIFT
    scale = float(given) if isinstance(given, SupportsFloat) else math.nan
    if not 0 <= scale < limit:
        raise ir.Error(
            f"a scale must be a number from 0 to below {limit}, not {given!r}"
        )
    shift = min(bits - math.frexp(scale)[1], _MOST_SHIFT)
    # Rounding up may reach the next power of two, which has one bit too many.
    return min(round(math.ldexp(scale, shift)), (1 << bits) - 1), shift

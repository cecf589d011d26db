"""How rewrite rules and tables compare numbers: as the attributes that they denote."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ..builtin.attributes import FloatAttr, IntegerAttr, fit_integer
from ..builtin.types import FloatType
from ..support.errors import Error
from ..support.unknown import UNKNOWN, UNKNOWN_SIZES
from .carried import Carried
from .checks.functions import MAYBE, has_no_unknown
from .checks.scalable import Scalable

_MAYBE: bool = MAYBE


def _attribute(value: object) -> IntegerAttr | FloatAttr | None:
    found = value.attribute if isinstance(value, Carried) else None
    return found if isinstance(found, IntegerAttr | FloatAttr) else None


def _patterns(number: float, type: FloatType) -> list[int]:
    """The bits that the parser and a builder make of a number, unless it is out of range."""
    encoding = type._encoding
    if number != number or number < 0 and not encoding.is_signed:
        return []
    bits = encoding.from_float(number)
    if abs(number) == math.inf:
        return [bits] if encoding.to_float(bits) == number else []
    rounded = abs(encoding.to_float(bits))
    # A format without an infinity answers an overflow with its largest number.
    reach = max(rounded, 1) * (1 + 2 ** -(encoding.fraction + 1))
    if not math.isfinite(rounded) or abs(number) > reach:
        return []
    if isinstance(number, int):
        return [bits]
    return [encoding.from_decimal(repr(number)), bits]


def _denotes(number: Any, attribute: IntegerAttr | FloatAttr) -> bool:
    if isinstance(number, Scalable) or not isinstance(number, int | float):
        return False
    if isinstance(attribute, FloatAttr):
        return attribute.bits in _patterns(number, attribute.type)
    if isinstance(number, float):
        return number == attribute.value
    try:
        return fit_integer(number, attribute.type) == attribute.value
    except Error:
        return False


def _all(verdicts: Iterable[bool]) -> bool:
    found = True
    for each in verdicts:
        if not each:
            return False
        if each is MAYBE:
            found = MAYBE
    return found


def is_equal(a: Any, b: Any) -> bool:
    """Compare numbers or lists. The answer may be unknown."""
    if a is UNKNOWN or b is UNKNOWN or a is UNKNOWN_SIZES or b is UNKNOWN_SIZES:
        return _MAYBE
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and _all(map(is_equal, a, b))
    first, second = _attribute(a), _attribute(b)
    if first is not None and second is not None:
        if first.type is second.type:
            return first == second
        return bool(a == b and (a or math.copysign(1, a) == math.copysign(1, b)))
    if first is not None:
        return _denotes(b, first)
    return bool(a == b) if second is None else _denotes(a, second)


def is_among(value: object, items: Sequence[object]) -> bool:
    found: bool = MAYBE if items is UNKNOWN_SIZES else False
    for item in items:
        verdict = is_equal(value, item)
        if verdict is True:
            return True
        found = found or verdict
    return found


def _differ_in_type(a: object, b: object) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return any(map(_differ_in_type, a, b))
    if isinstance(a, Carried) and isinstance(b, Carried):
        matters = a.has_own_type or b.has_own_type
        return matters and a.attribute.type is not b.attribute.type
    return False


def is_same(found: object, wanted: object) -> bool:
    """Whether a part of a match is surely what is wanted, down to the type of a `Number`."""
    if not has_no_unknown(found) or not has_no_unknown(wanted):
        return False
    return is_equal(found, wanted) and not _differ_in_type(found, wanted)


def _rounded(number: float, like: object) -> float:
    """Round a plain float to the type of the attribute that it is held against."""
    attribute = _attribute(like)
    if type(number) is float and isinstance(attribute, FloatAttr):
        for bits in _patterns(number, attribute.type):
            return attribute.type._encoding.to_float(bits) or number
    return number


def _is_ordered(a: Any, b: Any, may_equal: bool) -> bool:
    if a is UNKNOWN or b is UNKNOWN:
        return _MAYBE
    low, high = _rounded(a, b), _rounded(b, a)
    holds = low <= high if may_equal else low < high
    gap = b - a if isinstance(a, Scalable) or isinstance(b, Scalable) else 0
    if isinstance(gap, Scalable):
        # The answer at a vscale of 1 stands only if the gap never turns back.
        growth = gap.terms[1:]
        is_lasting = min(growth) >= 0 if holds else max(growth) <= 0
        return holds if is_lasting else _MAYBE
    return _MAYBE if gap is UNKNOWN else holds


def is_below(a: float, b: float) -> bool:
    return _is_ordered(a, b, may_equal=False)


def is_at_most(a: float, b: float) -> bool:
    return _is_ordered(a, b, may_equal=True)

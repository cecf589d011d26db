"""Works out an op's results from constant operands, by what its spec says it computes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ..builtin.attribute import Attribute
from ..builtin.attributes import (
    FloatAttr,
    IntegerAttr,
    TypedAttr,
    number_attribute,
)
from ..builtin.dense import DenseElementsAttr
from ..builtin.types import (
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    Type,
)
from ..core.constants import is_value_of
from ..core.operation import Operation
from ..support.errors import Error, NoAnswer, UnfilledHook
from ..support.strings import shorten


def can_fold(cls: type[Operation]) -> bool:
    return hasattr(cls, "_compute") or hasattr(cls, "_compute_whole")


def fold(op: Operation, constants: Sequence[Attribute]) -> list[Attribute] | None:
    """Return a constant for each result, given one for each operand.

    There is none if a result is undefined, has no static type or is too large, or if an
    operand holds no numbers.
    """
    types = [result.type for result in op.results]
    for type in types:
        if isinstance(type, ShapedType):
            if not type.is_static or isinstance(type, MemRefType):
                return None
    formula = getattr(op, "_compute", None)
    if formula is None:
        return _fold_by_hook(op, constants, types)
    try:
        return _formula_runner()(formula, constants, types)
    except UnfilledHook:
        raise
    except Error:
        # Also a fault in a part without elements, such as an index past a list's end.
        return None


@cache
def _formula_runner() -> Callable[..., list[Attribute]]:
    from ..exact.constants import apply

    return apply


def _fold_by_hook(
    op: Operation, constants: Sequence[Attribute], types: Sequence[Type]
) -> list[Attribute] | None:
    compute = getattr(op, "_compute_whole", None)
    given = [operand.type for operand in op.operands]
    if compute is None or not all(map(_is_readable, constants, given)):
        return None
    try:
        answers = compute(iter(constants).__next__)
    except (NoAnswer, ImportError):
        # A hook may need an optional package, and folding is never required.
        return None
    except UnfilledHook:
        raise
    except Error as error:
        raise op.error(error.message) from error
    if not isinstance(answers, Sequence) or len(answers) != len(types):
        raise op.error(
            f"its 'computes' hook must return a sequence of {len(types)} results"
        )
    try:
        return list(map(_as_constant, answers, types))
    except Error as error:
        message = f"its 'computes' hook gave a wrong result: {error.message}"
        raise op.error(message) from None


def _is_readable(constant: Attribute, type: Type) -> bool:
    """Whether a constant has the class that the hook's signature promises."""
    if isinstance(type, ShapedType):
        return isinstance(constant, DenseElementsAttr)
    if isinstance(type, FloatType):
        return isinstance(constant, FloatAttr)
    if isinstance(type, IntegerType | IndexType):
        return isinstance(constant, IntegerAttr)
    return True


def _as_constant(answer: Any, type: Type) -> Attribute:
    is_number = isinstance(answer, IntegerAttr | FloatAttr)
    if isinstance(type, ShapedType) and (
        is_number or not isinstance(answer, Attribute)
    ):
        return DenseElementsAttr(answer, type)
    if not isinstance(answer, Attribute):
        return number_attribute(answer, type)
    if isinstance(answer, TypedAttr) and not is_value_of(answer, type):
        raise Error(f"its type is {shorten(answer.type)}, not {shorten(type)}")
    return answer

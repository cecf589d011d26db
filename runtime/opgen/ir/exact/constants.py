"""Runs a formula over the elements of constants."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod

from ..builtin.attribute import Attribute
from ..builtin.attributes import BoolAttr, FloatAttr, IntegerAttr
from ..builtin.dense import DenseElementsAttr, Scalar, pack
from ..builtin.types import FloatType, ShapedType, Type, i1
from ..support import limits
from ..support.errors import NoAnswer
from .encoding import (
    DOUBLE,
    Integral,
    Number,
    decode,
    element_of,
    encode,
    reads_signed,
    to_pattern,
    wrap,
)
from .functions import Exact

Formula = Callable[..., Sequence[Number]]

_USUAL, _WIDE = Exact(has_doubles=True), Exact(has_doubles=False)


def apply(
    formula: Formula, constants: Sequence[Attribute], types: Sequence[Type]
) -> list[Attribute]:
    """Return a constant of each of the static `types`, or raise NoAnswer."""
    m, elements, is_splat = _USUAL, [], True
    for constant in constants:
        if isinstance(constant, IntegerAttr):
            elements.append(constant.value)
            continue
        if isinstance(constant, FloatAttr):
            elements.append(decode(constant.bits, constant.type._encoding))
        elif not isinstance(constant, DenseElementsAttr):
            raise NoAnswer("an operand holds no numbers")
        elif constant.is_splat:
            elements += _elements(constant)
        else:
            is_splat = False
        if _is_wide(constant.type):
            m = _WIDE
    for type in types:
        if _is_wide(type):
            m = _WIDE
    if is_splat:
        return list(map(_uniform, formula(m, *elements), types))
    shape = _common_shape(types)
    columns = [_broadcast(constant, shape) for constant in constants]
    rows = [formula(m, *row) for row in zip(*columns, strict=True)]
    return [_dense([row[i] for row in rows], type) for i, type in enumerate(types)]


def _is_wide(type: Type) -> bool:
    scalar = element_of(type)
    return isinstance(scalar, FloatType) and scalar.width > DOUBLE.width


def _scalar(type: Type) -> Scalar:
    scalar = element_of(type)
    if not isinstance(scalar, Scalar) or scalar.width > limits.DENSE_ELEMENT_WIDTH:
        raise NoAnswer("dense elements cannot hold these values")
    return scalar


def _elements(constant: DenseElementsAttr) -> Sequence[Number]:
    scalar = _scalar(constant.type)
    if isinstance(scalar, FloatType):
        return [decode(bits, scalar._encoding) for bits in constant._patterns()]
    return constant._patterns()


def _common_shape(types: Sequence[Type]) -> tuple[int, ...]:
    shapes = {type._sizes if isinstance(type, ShapedType) else () for type in types}
    if len(shapes) != 1:
        raise NoAnswer("the results differ in shape")
    return shapes.pop()


def _broadcast(constant: Attribute, shape: tuple[int, ...]) -> Sequence[Number]:
    """Return an element for each place in `shape`. The last sizes line up."""
    count = prod(shape)
    if count > limits.FOLDED_ELEMENTS:
        raise NoAnswer("the result has too many elements")
    if not isinstance(constant, DenseElementsAttr):
        return [_USUAL.number(constant)] * count
    if constant.is_splat:
        return list(_elements(constant)) * count
    own = (1,) * (len(shape) - len(constant.type._sizes)) + constant.type._sizes
    sizes = list(zip(own, shape, strict=False))
    if len(own) > len(shape) or any(size not in (1, full) for size, full in sizes):
        raise NoAnswer("an operand does not broadcast to the result")
    if not count:
        return []
    places = [0]
    for size, full in sizes:
        places = [at * size + i % size for at in places for i in range(full)]
    elements = _elements(constant)
    return [elements[at] for at in places]


def _defined(number: Number) -> int:
    if not isinstance(number, int):
        raise NoAnswer("the result is undefined for these operands")
    return number


def _dense(numbers: Sequence[Number], type: Type) -> Attribute:
    scalar = _scalar(type)
    patterns = [_defined(to_pattern(number, scalar)) for number in numbers]
    return DenseElementsAttr.from_bytes(pack(patterns, scalar), type)


def _uniform(number: Number, type: Type) -> Attribute:
    if isinstance(type, Integral):
        value = _defined(wrap(number, type.width, reads_signed(type)))
        return BoolAttr(value == 1) if type is i1 else IntegerAttr(value, type)
    if isinstance(type, FloatType):
        return FloatAttr.from_bits(_defined(encode(number, type._encoding)), type)
    return _dense([number], type)

"""Hand-written parts of the arith dialect. opgen only ever adds stubs here."""

from __future__ import annotations

import math
from collections.abc import Sequence

from opgen import ir
from opgen.dialects.arith.values import Constant, Select


def verify_constant(op: Constant) -> None:
    value = op.properties["value"]
    if isinstance(value, ir.StringAttr):
        raise ir.Error(f"the value must be a number or elements, not {value}")
    if isinstance(value, ir.DenseElementsAttr) and not value.is_splat:
        if isinstance(value.type, ir.VectorType) and any(value.type.scalable):
            raise ir.Error("a scalable vector can only repeat one value")


def name_constant(op: Constant) -> Sequence[str | None]:
    value = op.properties["value"]
    if not isinstance(value, ir.IntegerAttr):
        return ("cst",)
    if value.type is ir.i1:
        return ("true" if value.value else "false",)
    return (
        (
            f"c{value.value}"
            if value.type is ir.index
            else f"c{value.value}_{value.type.text}"
        ),
    )


def name_product(op: ir.Operation) -> Sequence[str | None]:
    """MLIR names a constant multiple of `vector.vscale`, such as `%c4_vscale`."""
    if op.results[0].type is ir.index:
        for scale, factor in (op.operands, op.operands[::-1]):
            source = scale.defining_op
            if source is not None and source.name == "vector.vscale":
                if isinstance(value := _repeated(factor), ir.IntegerAttr):
                    return (f"c{value.value}_vscale",)
    return ()


def parse_select_types(p: ir.Parser) -> tuple[ir.Type, ir.Type]:
    first = p.type()
    return (first, p.type()) if p.accept(",") else (ir.i1, first)


def print_select_types(
    p: ir.Printer, op: Select, condition: ir.Type, result: ir.Type
) -> None:
    p.write(result.text if condition is ir.i1 else f"{condition.text}, {result.text}")


def _repeated(x: ir.Value) -> ir.Attribute | None:
    """Return the constant that a value is, if it holds only one number."""
    op = x.defining_op
    if op is None or "constant" not in op.traits:
        return None
    value = op.properties.get("value")
    if isinstance(value, (ir.IntegerAttr, ir.FloatAttr)) or (
        isinstance(value, ir.DenseElementsAttr) and value.is_splat
    ):
        return value if value.type is x.type else None
    return None


def _number(constant: ir.Attribute | None) -> object:
    if isinstance(constant, ir.DenseElementsAttr):
        # A splat may have more elements than would fit in memory.
        single = ir.TensorType((), constant.type.element)
        return ir.DenseElementsAttr.from_bytes(constant.data, single).values[0]
    if isinstance(constant, (ir.IntegerAttr, ir.FloatAttr)):
        return constant.value
    return None


def _width(type: ir.Type) -> int:
    element = type.element if isinstance(type, ir.ShapedType) else type
    assert isinstance(element, ir.IntegerType | ir.IndexType)
    return element.width


def _wrapped(n: int, width: int) -> int:
    half = 1 << width - 1
    return (n + half) % (2 * half) - half


def is_integer(x: ir.Value, n: int) -> bool:
    constant = _repeated(x)
    if type(constant) is ir.IntegerAttr:
        return not (constant.value - n) & (1 << constant.type.width) - 1
    found = _number(constant)
    return isinstance(found, int) and _wrapped(found - n, _width(x.type)) == 0


def is_least(x: ir.Value) -> bool:
    return is_integer(x, 1 << _width(x.type) - 1)


def is_greatest(x: ir.Value) -> bool:
    return is_integer(x, (1 << _width(x.type) - 1) - 1)


def is_float(x: ir.Value, text: str) -> bool:
    constant = _repeated(x)
    found = _number(constant)
    if not isinstance(found, float) or repr(found) != text:
        return False
    # A wider float may only round to that double.
    make = ir.FloatAttr if isinstance(constant, ir.FloatAttr) else ir.DenseElementsAttr
    return math.isnan(found) or constant == make(found, x.type)


def splat(x: ir.Value) -> int:
    found = _number(_repeated(x))
    if not isinstance(found, int):
        raise ir.NoAnswer("the value is not one integer")
    return int(found)


def integer(n: int, type: ir.Type) -> ir.Value:
    n = _wrapped(n, _width(type))
    if not isinstance(type, ir.ShapedType):
        return Constant(value=ir.IntegerAttr(n, type)).result
    try:
        elements = ir.DenseElementsAttr(n, type)
    except ir.Error as error:
        # The shape is dynamic, or the elements are too wide.
        raise ir.NoAnswer(error.message) from None
    return Constant(value=elements).result

"""Hand-written parts of the complex dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen import ir

if TYPE_CHECKING:
    from opgen.dialects.complex.values import Bitcast, Constant, NumberAttr


def parse_number(p: ir.AttributeParser, cls: type[NumberAttr]) -> ir.Attribute:
    p.expect("< :")
    element = p.type()
    if not isinstance(element, ir.FloatType):
        raise ir.Error(f"the parts of a complex number are floats, not {element}")
    real = p.number(element).value
    p.expect(",")
    imaginary = p.number(element).value
    p.expect(">")
    if p.accept(":") and p.type() is not ir.ComplexType(element):
        raise ir.Error(f"the type must be complex<{element}>")
    return cls(element, real, imaginary)


def print_number(attribute: NumberAttr) -> str:
    element = attribute.element
    real, imaginary = (
        str(ir.FloatAttr(part, element)).partition(" : ")[0]
        for part in (attribute.real, attribute.imaginary)
    )
    return f"<:{element} {real}, {imaginary}> : complex<{element}>"


def verify_constant(op: Constant) -> None:
    element = op.complex.type.element
    numbers = ir.FloatAttr | ir.IntegerAttr
    types = [part.type if isinstance(part, numbers) else None for part in op.value]
    if types != [element, element]:
        found = op.properties["value"]
        raise ir.Error(f"the value must be two numbers of type {element}, not {found}")


def verify_bitcast(op: Bitcast) -> None:
    source, target = op.operand.type, op.result.type
    if source is target:
        return
    pair, plain = (
        (source, target) if isinstance(source, ir.ComplexType) else (target, source)
    )
    numbers = ir.IntegerType | ir.FloatType
    if not (isinstance(pair, ir.ComplexType) and isinstance(plain, numbers)):
        raise ir.Error(
            f"casts between a complex type and a number, not {source} and {target}"
        )
    if not isinstance(pair.element, numbers) or plain.width != 2 * pair.element.width:
        raise ir.Error(f"{source} and {target} differ in width")

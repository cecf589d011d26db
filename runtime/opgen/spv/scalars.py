"""The scalar types: how each is declared, and what a target needs to have it."""

from __future__ import annotations

from opgen import ir

from . import opcodes
from .words import Words

Scalar = ir.IntegerType | ir.FloatType


def _needs(capability: str = "", *extensions: str) -> ir.Availability:
    return ir.Availability(None, extensions, (capability,) if capability else ())


_INTEGERS = {8: _needs("Int8"), 16: _needs("Int16"), 32: _needs(), 64: _needs("Int64")}
_FLOAT8 = _needs("Float8EXT", "SPV_EXT_float8")

# The opcode of each type with the operands after its id.
SCALARS: dict[ir.Type, tuple[Words, ir.Availability]] = {
    ir.i1: ((opcodes.TYPE_BOOL,), _needs()),
    ir.f16: ((opcodes.TYPE_FLOAT, 16), _needs("Float16")),
    ir.f32: ((opcodes.TYPE_FLOAT, 32), _needs()),
    ir.f64: ((opcodes.TYPE_FLOAT, 64), _needs("Float64")),
    ir.bf16: (
        (opcodes.TYPE_FLOAT, 16, 0),
        _needs("BFloat16TypeKHR", "SPV_KHR_bfloat16"),
    ),
    ir.f8E4M3FN: ((opcodes.TYPE_FLOAT, 8, 4214), _FLOAT8),
    ir.f8E5M2: ((opcodes.TYPE_FLOAT, 8, 4215), _FLOAT8),
}
for _width, _needed in _INTEGERS.items():
    # SPIR-V has one type for unsigned and signless. The later entry is the one read.
    SCALARS[ir.IntegerType(_width, "unsigned")] = (opcodes.TYPE_INT, _width, 0), _needed
    SCALARS[ir.IntegerType(_width)] = (opcodes.TYPE_INT, _width, 0), _needed
    SCALARS[ir.IntegerType(_width, "signed")] = (opcodes.TYPE_INT, _width, 1), _needed

DECLARED = {words: type for type, (words, _) in SCALARS.items()}
# The bytes that a dense constant takes for one element.
SIZES = {
    type: (words[1] // 8 if words[1:] else 1) for type, (words, _) in SCALARS.items()
}

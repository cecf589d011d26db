"""Prints constants, scalar types and classes of types."""

from __future__ import annotations

import math
import re

from opgen.model.references import BuiltinClass, Ref, TypeClass

from .. import names
from ..text import cpp_string
from .scopes import Inexpressible

_CLASSES = {
    BuiltinClass.INTEGER: "IntegerType",
    BuiltinClass.FLOAT: "FloatType",
    BuiltinClass.TENSOR: "TensorType",
    BuiltinClass.VECTOR: "VectorType",
    BuiltinClass.MEMREF: "BaseMemRefType",
    BuiltinClass.SHAPED: "ShapedType",
    BuiltinClass.COMPLEX: "ComplexType",
    BuiltinClass.TUPLE: "TupleType",
    BuiltinClass.FUNCTION: "FunctionType",
}
# OpgenChecks.h has a function for each of these.
_COMMON = ("i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64")
_SCALARS = {"index": "Index", "none": "None", "tf32": "FloatTF32"}
_SIGNEDNESS = {"": "Signless", "s": "Signed", "u": "Unsigned"}


def literal(value: int | float | bool | str) -> str:
    if isinstance(value, str):
        return cpp_string(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) and not abs(value) < 1 << 63:
        if value == -(1 << 63):
            return "INT64_MIN"
        raise Inexpressible(f"the number {value} does not fit in 64 bits")
    if isinstance(value, float) and not math.isfinite(value):
        return "NAN" if math.isnan(value) else "INFINITY" if value > 0 else "-INFINITY"
    return repr(value)


def class_name(cls: TypeClass) -> str:
    return names.qualified(cls) if isinstance(cls, Ref) else f"mlir::{_CLASSES[cls]}"


def scalar_type(name: str) -> str:
    if name in _COMMON:
        return f"opgen::{name}()"
    if integer := re.fullmatch(r"([su]?)i(\d+)", name):
        signedness = (
            f", mlir::IntegerType::{_SIGNEDNESS[integer[1]]}" if integer[1] else ""
        )
        return f"opgen::integer({integer[2]}{signedness})"
    return f"opgen::scalar<mlir::{_SCALARS.get(name, 'Float' + name[1:])}Type>()"

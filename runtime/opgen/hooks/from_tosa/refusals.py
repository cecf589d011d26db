"""Says why a graph cannot hold an op, before a rule would build the wrong thing."""

from __future__ import annotations

from opgen import ir
from opgen.dialects import func, tosa
from opgen.dialects.spirv.from_tosa import TOSA_TO_SPIRV_CONVERSION
from opgen.hooks.tosa import scalar_type
from opgen.ir.support.strings import shorten

_ELEMENTS = "i1 i4 i8 i16 i32 i48 ui8 ui16 ui32 f16 bf16 f32 f8E4M3FN f8E5M2".split()
_CONVERTED = {rule.root for rule in TOSA_TO_SPIRV_CONVERSION.rules}


def _ops(names: str) -> set[str]:
    return {name if "." in name else f"tosa.{name}" for name in names.split()}


_MOVES = _ops(
    "const identity concat pad reshape reverse slice tile transpose gather scatter "
    "select quant.scast func.return"
)
# These give the same bits with and without a sign, or have a rule for it.
_TAKE_UNSIGNED = _MOVES | _ops(
    "rescale cast equal add sub bitwise_and bitwise_or bitwise_xor bitwise_not "
    "logical_left_shift logical_right_shift clz"
)
_TAKE_I4 = _MOVES | _ops("conv2d conv3d depthwise_conv2d transpose_conv2d")
_STATIC = _ops("reshape transpose")
_REASONS = {
    "tosa.custom": "a graph has no custom ops; it would need a shader beside it",
    "func.call": "a graph has no calls, and this function is recursive, is only "
    "declared, or may not be inlined",
    "tosa.assert_equal_shape": "these shapes are not known to agree, "
    "and a graph has no assertions",
    **dict.fromkeys(_ops("cond_if while_loop"), "a graph has no control flow"),
    **dict.fromkeys(
        _ops("variable variable_read variable_write"),
        "a graph keeps no state; make the variable an input and an output",
    ),
    **dict.fromkeys(
        _ops("quant.qcast quant.dcast"),
        "a graph has no quantized types; use tosa.cast and tosa.rescale",
    ),
}


def check_function(function: func.Func) -> None:
    if len(function.body.blocks) != 1:
        raise function.error("a graph has no control flow, so it needs just one block")
    if not function.function_type.results:
        raise function.error("a graph needs an output")
    for argument in function.body.arguments:
        if problem := _type_problem(argument.type):
            raise function.error(f"input {argument.index} {problem}")
    for op in function.body.entry:
        if problem := _op_problem(op):
            raise op.error(problem)


def _op_problem(op: ir.Operation) -> str:
    if op.name in _REASONS:
        return _REASONS[op.name]
    if op.name not in _CONVERTED:
        if "tosa.gives_shape" in op.traits:
            return "a graph's shapes are constants, and this one cannot be worked out"
        return "TOSA 1.0.1 has no such op, so a graph cannot hold it"
    if isinstance(op, tosa.Const) and not isinstance(op.values, ir.DenseElementsAttr):
        return f"the elements of {shorten(op.values)} cannot be read"
    for result in op.results:
        if not isinstance(result.type, tosa.Shape):
            if problem := _type_problem(result.type):
                return f"its result {problem}"
    for value in (*op.operands, *op.results):
        if isinstance(value.type, ir.TensorType):
            if problem := _use_problem(op, value.type):
                return problem
    return _cast_problem(op) if isinstance(op, tosa.Cast) else ""


def _type_problem(type: ir.Type) -> str:
    start = f"is {shorten(type)}, but"
    if not isinstance(type, ir.TensorType):
        return f"{start} a graph has only tensors"
    if type.shape is None:
        return f"{start} a graph's tensors need a rank"
    if 0 in type.shape:
        return f"{start} a graph has no empty tensors"
    is_scaled = isinstance(type.element, tosa.BlockScaled)
    if is_scaled or scalar_type(type.element).text not in _ELEMENTS:
        return f"{start} TOSA 1.0.1 has no elements of {shorten(type.element)}"
    return ""


def _use_problem(op: ir.Operation, type: ir.TensorType) -> str:
    element = scalar_type(type.element)
    if _is_unsigned(type) and op.name not in _TAKE_UNSIGNED:
        return f"TOSA 1.0.1 would read {element} as signed here; rescale it first"
    if element.text == "i4" and op.name not in _TAKE_I4:
        return "TOSA 1.0.1 has i4 only for the weights of convolutions"
    if not type.is_static and op.name in _STATIC:
        return (
            f"in a graph this op needs static sizes, but has {shorten(type)}; "
            "give the function's inputs static sizes first"
        )
    return ""


def _is_unsigned(type: ir.ShapedType) -> bool:
    return getattr(scalar_type(type.element), "signedness", "") == "unsigned"


def _cast_problem(op: tosa.Cast) -> str:
    old, new = op.input.type, op.output.type
    assert isinstance(old, ir.ShapedType) and isinstance(new, ir.ShapedType)
    if isinstance(old.element, ir.FloatType) and _is_unsigned(new):
        return "TOSA 1.0.1 casts floats only to signed integers"
    if isinstance(new.element, ir.FloatType) and (
        op.input_unsigned or _is_unsigned(old)
    ):
        if scalar_type(old.element).text in ("i32", "ui32"):
            return "TOSA 1.0.1 cannot cast unsigned 32-bit integers to floats"
    return ""

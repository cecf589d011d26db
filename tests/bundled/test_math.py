"""The math, complex and ub dialects."""

import random

import pytest
from dialect_checks import assert_complete, assert_mutants_agree, assert_variants
from folds import fold_constants, folded, last_op, program
from mlir_opt import mlir_prints

from opgen import ir
from opgen.dialects import arith, complex, math, ub

ARGUMENTS = "%a: f32, %n: i32, %z: complex<f32>, %v: vector<4xf32>, %w: vector<2xi8>"
VALID = """
%0 = math.fma %a, %a, %a : f32
%0 = math.clampf %v to [%v, %v] fastmath<fast> {note} : vector<4xf32>
%0:2 = math.sincos %v fastmath<nnan,afn> : vector<4xf32>
%0 = math.isnormal %v : vector<4xf32>
%0 = math.fpowi %a, %n fastmath<none> : f32, i32
%0 = complex.powi %z, %n fastmath<none> : complex<f32>, i32
%0 = complex.abs %z fastmath<ninf> : complex<f32>
%0 = complex.bitcast %a : f32 to complex<f16>
%0 = complex.bitcast %n : i32 to complex<i16>
%0 = complex.bitcast %v : vector<4xf32> to vector<4xf32>
%0 = complex.constant [1.0, -0.0] : complex<f64>
%0 = complex.constant [1, 2] : complex<i64>
%0 = ub.poison {a = #complex.number<:f32 1.1, -2.0>} : i1
%0 = ub.poison {a = #complex.number<:f64 0.123456789, 2.0> : complex<f64>} : i1
%0 = ub.poison <#ub.poison> : !spirv.arm.tensor<4xi8>
%0 = scf.execute_region -> f32 { ub.unreachable {note} }
"""
INVALID = """
%0 = math.sin %n : i32
%0 = math.sin %a {fastmath = #arith.fastmath<nnan>} : f32
%0 = math.fpowi %v, %w : vector<4xf32>, vector<2xi8>
%0 = math.fpowi %v, %n : vector<4xf32>, i32
%0 = math.fpowi %a, %w : f32, vector<2xi8>
%0 = complex.create %n, %n : complex<i32>
%0 = complex.bitcast %a : f32 to i32
%0 = complex.bitcast %z : complex<f32> to complex<i32>
%0 = complex.bitcast %z : complex<f32> to index
%0 = complex.constant [1.0, 2.0] : complex<f32>
%0 = complex.constant [1.0] : complex<f64>
%0 = arith.constant #complex.number<:f32 1.0, 2.0> : complex<f32>
%0 = ub.poison <1> : i32
%0 = ub.poison {value = #ub.poison} : i32
"""


@pytest.mark.parametrize("name", ["math", "complex"])
def test_no_op_of_mlir_is_missing(name, needs_module):
    assert_complete(name, needs_module)


def test_syntax_variants(tool):
    assert_variants(tool("iree-opt"), ARGUMENTS, VALID, INVALID)


@pytest.mark.parametrize("name", ["math", "complex", "ub"])
def test_mutants_get_the_verdict_of_mlir(name, tool):
    assert_mutants_agree(tool("iree-opt"), name, each=1)


def test_builders_infer_results():
    vector = ub.Poison(result_type=ir.VectorType([4], ir.f16))
    assert math.IsNaN(vector).result.type is ir.VectorType([4], ir.i1)
    assert math.SinCos(vector).cos.type is vector.result.type
    half = arith.Constant(value=0.5, result_type=ir.f32)
    number = complex.Create(half, half)
    assert complex.Exp(number).result.type is ir.ComplexType(ir.f32)
    assert complex.Im(number).imaginary.type is ir.f32
    with pytest.raises(ir.Error, match="math.ctpop"):
        math.CtPop(half)


def test_known_folds():
    assert folded("math.ipowi %a, %b : i8", "3 : i8", "5 : i8") == "-13 : i8"
    assert folded("math.ipowi %a, %b : i8", "0 : i8", "-1 : i8") is None
    assert folded("math.round %a : f32", "-2.5 : f32") == "-3.000000e+00 : f32"


UNARY = """absf ceil floor trunc round roundeven exp exp2 expm1 log log2 log10 log1p sqrt
    rsqrt cbrt erf erfc sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"""
FLOATS = "0.0 -0.0 1.0 -1.0 0.5 -2.5 3.0 0.3 7.25 100.0 -1000.0 1.0e-7".split()
SPECIAL = {
    "f16": ["0x7C00", "0x7E00"],
    "f32": ["0x7F800000", "0xFF800000", "0x7FC00000"],
    "f64": ["0x7FF0000000000000", "0x7FF8000000000000"],
}
INTEGERS = [0, 1, -1, 2, -2, 3, 7, 100, -128]


def random_case(rng):
    type, width = rng.choice(list(SPECIAL)), rng.choice(["i8", "i64", "index"])
    floats = [f"{rng.choice(FLOATS + SPECIAL[type])} : {type}" for _ in range(3)]
    integers = [f"{rng.choice(INTEGERS)} : {width}" for _ in range(2)]
    unary = f"{rng.choice(UNARY.split())} %a : {type}", floats, type
    test = rng.choice(["isnan", "isinf", "isfinite", "isnormal"])
    mode = rng.choice(["", "upward", "toward_zero"])
    # MLIR multiplies step by step, so that its high powers drift.
    power = f"{rng.randrange(-2, 4)} : {width}"
    count = rng.choice(["absi", "ctlz", "cttz", "ctpop"])
    return rng.choice(
        [
            *[unary] * 6,
            (
                f"{rng.choice(['powf', 'atan2', 'copysign'])} %a, %b : {type}",
                floats,
                type,
            ),
            (f"fma %a, %b, %c {mode} : {type}", floats, type),
            (f"sincos %a : {type}", floats, type),
            (f"clampf %a to [%b, %c] : {type}", floats, type),
            (f"fpowi %a, %b : {type}, {width}", [floats[0], power], type),
            (f"{test} %a : {type}", floats, "i1"),
            (f"{count} %a : {width}", integers, width),
            (f"ipowi %a, %b : {width}", integers, width),
        ]
    )


def is_close(ours, theirs):
    """C libraries differ in the last place, and in the sign of a NaN that they make."""
    if not isinstance(ours, ir.FloatAttr):
        return ours == theirs
    both_nan = ours.value != ours.value and theirs.value != theirs.value
    return both_nan or abs(ours.bits - theirs.bits) <= 1


def test_folds_as_mlir_does(tool):
    rng = random.Random(1)
    cases = [random_case(rng) for _ in range(2000)]
    # For two zeros MLIR gives a NaN, where C gives an angle.
    cases = [c for c in cases if "atan2" not in c[0] or "0.0 " not in c[1][0]]
    bodies = [
        program(f"%r:{2 if 'sincos' in op else 1} = math.{op}", *constants)
        for op, constants, _ in cases
    ]
    sources = [
        f"func.func @f() -> {type} {{\n{body}\nreturn %r : {type}\n}}"
        for body, (_, _, type) in zip(bodies, cases, strict=True)
    ]
    answers = mlir_prints(tool("iree-opt"), sources, "--canonicalize")
    compared, wrong = 0, []
    for case, body, answer in zip(cases, bodies, answers, strict=True):
        ours, theirs = fold_constants(last_op(body)), None
        if "math." not in answer:
            (constant,) = (op for op in ir.parse(answer).walk() if op.results)
            theirs = constant.properties["value"]
            compared += 1
        if bool(ours) != (theirs is not None) or ours and not is_close(ours[0], theirs):
            wrong.append(f"{case[0]} of {case[1]}: {ours}, not {theirs}")
    assert not wrong, "\n".join(sorted(wrong))
    assert compared > 700

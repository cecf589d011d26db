"""The spirv ops outside graphs are verified and printed as MLIR does it."""

import itertools
import re
import subprocess

from opgen import ir

TYPES = """i1 i8 i32 si32 ui32 i64 f32 index vector<4xi1> vector<4xi8> vector<2xi16> vector<2xi32>
    vector<4xi32> vector<5xi32> vector<4xf32> !spirv.arm.tensor<2xi32>""".split()
TYPES += [
    "!spirv.struct<(i32, i32)>",
    "!spirv.ptr<i32, Function>",
    "!spirv.ptr<f32, Function>",
]
PACKED = "<{format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}>"


def function(name, operands, result, properties=""):
    arguments = ", ".join(f"%a{i}: {type}" for i, type in enumerate(operands))
    used = ", ".join(f"%a{i}" for i in range(len(operands)))
    op = f'"spirv.{name}"({used}) {properties} {{x}} : ({", ".join(operands)}) -> {result}'
    return f'spirv.func @f({arguments}) "None" {{ %0 = {op} spirv.Return }}'


def cases():
    for a, b in itertools.product(TYPES, repeat=2):
        yield function("IAdd", [a, b], a)
        yield function("ShiftLeftLogical", [a, b], a)
        yield function("SLessThan", [a, a], b)
        yield function("SConvert", [a], b)
        yield function("Bitcast", [a], b)
        yield function("Select", [a, b, b], b)
        yield function("SDot", [a, a], b)
        yield function("UDot", [a, a], b, PACKED)
        yield function("CompositeConstruct", [a, a], b)
    yield function(
        "CompositeConstruct", ["i32", "vector<2xi32>", "i32"], "vector<4xi32>"
    )
    yield function("CompositeConstruct", ["vector<4xi32>"], "vector<4xi32>")
    yield 'spirv.func private @f(i32) -> i32 "Inline|Const" attributes {x}'
    yield 'spirv.func private @f() -> (i32, i32) "None"'
    yield 'spirv.module Logical GLSL450 { spirv.func private @f() "None" }'
    yield 'spirv.func @f(%a: i32) "None" { spirv.ReturnValue %a : i32 }'
    yield 'spirv.func @f() -> i32 "None" { spirv.Return }'
    for call in ("@f(%a) : (i32) -> ()", "@f() : () -> ()", "@g(%a) : (i32) -> ()"):
        yield f'spirv.func @f(%a: i32) "None" {{ spirv.FunctionCall {call} spirv.Return }}'


def test_the_same_ops_are_accepted_and_printed_alike(tool):
    texts = list(cases())
    command = tool("iree-opt"), "--split-input-file"
    joined = "\n// -----\n".join(texts)
    done = subprocess.run(command, input=joined, text=True, capture_output=True)
    printed = [part.strip() for part in re.split("// -----", done.stdout)]
    differences = []
    for text, wanted in zip(texts, printed, strict=True):
        try:
            found = str(ir.parse(text))
            assert str(ir.parse(found)) == found
        except ir.Error:
            found = ""
        if found != wanted:
            differences.append((text, found, wanted))
    assert sum(map(bool, printed)) > 150
    assert not differences, differences[:20]

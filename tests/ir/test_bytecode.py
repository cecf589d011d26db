"""Bytecode that MLIR writes reads as the text that it came from."""

import re
import tracemalloc

import pytest
from bytecode_files import VERSIONS, written_by

from opgen import ir

FLOATS = """bf16 f16 tf32 f32 f64 f80 f128 f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ
    f8E4M3B11FNUZ f8E3M4 f4E2M1FN f6E2M3FN f6E3M2FN f8E8M0FNU f8E5M3FNU""".split()
ATTRIBUTES = r"""
i0
[si7, ui300, index, none, complex<f16>, tuple<>, tuple<i1, tuple<f32>>, (i1) -> (i8, i8)]
[tensor<f32>, tensor<2x?x0xi8>, tensor<*xi8>, tensor<4611686018427387904xi8, "tag">]
[vector<i8>, vector<2x3xf32>, vector<2x[4]xi1>]
[memref<f32>, memref<2x?xf32, 3>, memref<*xi8>, memref<*xi8, "shared">]
[memref<2x3xf32, strided<[?, -1], offset: ?>>, memref<4xi8, affine_map<(i) -> (i * 2)>, 1>]
[!other.type, !other.type<[1, "x"]>, #other.attribute<a> : i32, tensor<2x!other.type>]
[true, false, 1 : ui1, -1 : si1, 0 : i0, -128 : i8, 255 : ui8, -1 : i9, 511 : ui9]
[-9223372036854775808, 18446744073709551615 : ui64, -5 : index, -2147483648 : i32]
[-1 : i65, 0 : i128, 1 : i128, -18446744073709551617 : si128, 18446744073709551616 : ui200]
[0x7FC00001 : f32, -0.0, 0xFFF0000000000000 : f64, -1.5 : f128, -1.5 : f80]
["", "a\00b\FF\n", "typed" : i32, unit, {}, {b = 1, "a b" = [[]]}, @a, @"a b"::@c::@d]
[array<i1: true, false>, array<i8: -1>, array<ui16: 65535>, array<i64>, array<f32: 1.5, -0.0>]
[dense<1> : tensor<9xi8>, dense<[[1, 2], [3, -4]]> : vector<2x2xi16>, dense<> : tensor<0xf32>]
[dense<[1, -2]> : tensor<2xi4>, dense<[1, -2]> : tensor<2xi48>, dense<[1, 2]> : tensor<2xindex>]
[dense<true> : tensor<99xi1>, dense<false> : tensor<9xi1>, dense<true> : tensor<i1>]
[dense<[true, false, true]> : tensor<3xi1>, dense<[1, 0]> : tensor<2xui1>, dense<> : tensor<0xi1>]
dense<[true, true, true, true, true, true, true, true, false]> : tensor<9xi1>
[dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>]
[dense<[["a"], ["b"]]> : tensor<2x1x!other.string>, dense<"a"> : tensor<5x!other.string>]
[sparse<[[0, 0], [1, 2]], [1, 5]> : tensor<3x4xi32>, sparse<> : tensor<2xf32>]
[sparse<[0, 2], 1.5> : tensor<3xf32>, sparse<1, 7> : tensor<2x2xi8>]
[distinct[0]<1 : i8>, distinct[1]<1 : i8>, distinct[0]<1 : i8>]
[affine_map<() -> ()>, affine_map<(a, b) -> (a, b)>, affine_map<(a, b, c) -> (c, a, b)>]
[affine_map<(a, b, c) -> (c, a)>, affine_map<(a) -> ()>, affine_map<(a)[s] -> (a, -7)>]
affine_map<(a, b)[s, t] -> (a - b * s, a floordiv 3, b ceildiv t, (a + 1) mod 4)>
[affine_set<(a)[s] : (a - s >= 0, a == 1)>, strided<[]>, strided<[4, 1], offset: 8>]
[loc(unknown), loc("f":1:2), loc("f":4000000000:70000), loc("f":1), loc("f":1:2 to :5)]
[loc("f":1:2 to 3:4), loc("name"), loc("name"("f":1:2)), loc(callsite("a" at "b"))]
[loc(fused["a", "f":1:2]), loc(fused<"why">["a"])]
""".strip().split("\n") + [f"1.0 : {name}" for name in FLOATS]

STRUCTURES = {
    "empty": "",
    "blocks": """
        func.func @f(%c: i1, %x: i32 loc("x")) -> i32 {
          cf.br ^second
        ^third(%y: i32 loc(unknown), %z: i32):
          %sum = arith.addi %y, %later overflow<nsw> : i32
          cf.switch %sum : i32, [default: ^second, 1: ^last(%sum : i32), 5: ^last(%z : i32)]
        ^second:
          %later = arith.constant 1 : i32
          cf.cond_br %c weights([1, 2]), ^third(%x, %later : i32, i32), ^last(%x : i32)
        ^last(%r: i32):
          return %r : i32
        }""",
    "uses in a graph": """
        %a = "a.b"(%b#1, %a) : (f32, i8) -> i8
        %b:2 = "a.b"() ({ "a.c"(%b#0, %c) : (i1, i8) -> () }) : () -> (i1, f32)
        %c = "a.b"(%c) : (i8) -> i8""",
    "regions": """
        %outer = "a.b"() : () -> i8
        "a.b"() ({}, {
          %0 = "a.b"(%outer) : (i8) -> i16
          "a.isolated"() ({ ^bb0(%x: f32): "a.b"(%x) : (f32) -> () }, {
            ^bb0(%y: f64): "a.b"(%y) : (f64) -> () }) : () -> ()
          %1 = "a.b"(%0, %outer) : (i16, i8) -> i16
        }, { ^bb0(%z: i1): "a.b"(%z, %outer) : (i1, i8) -> () }) : () -> ()
        module @inner attributes {a.b} { func.func private @f(i8 {a.c = 1}) }
        %last = "no_dot"(%outer) : (i8) -> i8""",
    "orders of uses": """
        func.func @f() {
          %x:2 = "a.b"() : () -> (i8, i8)
          %y = "a.b"() : () -> i8
          cf.br ^first(%y, %y : i8, i8)
        ^last:
          "a.b"(%p, %q, %p, %z, %w#0, %w#1) : (i8, i8, i8, i8, i8, i8) -> ()
          "a.b"(%q, %p, %z, %w#1, %w#0) : (i8, i8, i8, i8, i8) -> ()
          return
        ^first(%p: i8, %q: i8):
          %z = "a.b"(%p, %q) : (i8, i8) -> i8
          %w:2 = "a.b"(%z, %q) : (i8, i8) -> (i8, i8)
          "a.b"(%w#0, %w#1, %z) : (i8, i8, i8) -> ()
          cf.br ^last
        }""",
    "many values": "\n".join(
        ['%0 = "a.b"() : () -> i8']
        + [f'%{n + 1} = "a.b"(%{n}) {{n = {n}}} : (i8) -> i8' for n in range(300)]
    ),
    "resources": """
        "a.b"() {a = dense_resource<x> : tensor<2xi8>, b = dense_resource<y> : tensor<i8>,
                 c = dense_resource<absent> : tensor<i8>} : () -> ()
        {-# dialect_resources: {builtin: {x: "0x400000000102", y: "0x0100000003"}} #-}""",
}


@pytest.fixture(scope="module")
def mlir(needs_module):
    return needs_module("iree.compiler.ir")


def assert_reads_alike(data, text):
    printed = [
        ir.to_text(ir.parse(each, allow_unregistered=True), debug_info=True)
        for each in (data, text)
    ]
    assert printed[0] == printed[1]


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_a_builtin_attribute_reads_as_its_text(mlir, attribute):
    text = f'"a.b"() {{a = {attribute}}} : () -> ()'
    data, _ = written_by(mlir, text)
    (op,) = ir.parse(data, allow_unregistered=True).regions[0].entry
    (expected,) = ir.parse(text, allow_unregistered=True).regions[0].entry
    assert op.discardable == expected.discardable


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", STRUCTURES)
def test_every_version_reads_as_its_text(mlir, name, version):
    assert_reads_alike(*written_by(mlir, STRUCTURES[name], version))


def test_uses_are_linked(mlir):
    data, _ = written_by(mlir, STRUCTURES["uses in a graph"])
    a, b, c = ir.parse(data, allow_unregistered=True).regions[0].entry
    assert a.operands == (b.results[1], a.results[0])
    assert {user.name for user in c.results[0].users} == {"a.b", "a.c"}


def test_properties_of_an_op_that_the_writer_did_not_know(mlir):
    assert_reads_alike(*written_by(mlir, '"a.b"() <{x = 1}> {y = 2} : () -> ()'))


def test_the_properties_of_an_unknown_op_are_not_guessed(mlir):
    data, _ = written_by(mlir, "util.global private @g : i32")
    with pytest.raises(ir.Error, match=r"byte \d+: unknown dialect 'util'"):
        ir.parse(data)
    with pytest.raises(ir.Error, match="cannot be read without its definition"):
        ir.parse(data, allow_unregistered=True)


@pytest.mark.parametrize(
    "location, report",
    [
        (
            '"a.py":3:4',
            r"a.py:3:4: error: arith.mulf: .*\nf: note: the op is at byte \d+",
        ),
        ("unknown", r"f: error: byte \d+: arith.mulf: .*"),
    ],
)
def test_ops_are_verified(mlir, location, report):
    text = f"func.func @f(%x: i8) {{ arith.andi %x, %x : i8 loc({location}) return }}"
    data = written_by(mlir, text)[0].replace(b"andi\0", b"mulf\0")
    assert ir.parse(data, verify=False).name == "builtin.module"
    with pytest.raises(ir.Error) as caught:
        ir.parse(data, "f")
    assert re.fullmatch(report, caught.value.render())


@pytest.mark.parametrize("form", ["dense", "dense_resource"])
def test_large_data_is_copied_once(mlir, form):
    size = 4 << 20
    digits = "00" + "07" * (size - 2) + "00"
    text = f'"a.b"() {{a = dense<"0x{digits}"> : tensor<{size}xi8>}} : () -> ()'
    if form == "dense_resource":
        text = text.replace(f'dense<"0x{digits}">', "dense_resource<w>")
        text += f'{{-# dialect_resources: {{builtin: {{w: "0x08000000{digits}"}}}} #-}}'
    data, _ = written_by(mlir, text)
    ir.parse(data, allow_unregistered=True)
    tracemalloc.start()
    try:
        module = ir.parse(data, allow_unregistered=True)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size < peak < 1.1 * size
    assert digits in ir.to_text(module)


def test_the_commands_read_bytecode(mlir, opgen, tmp_path):
    data, _ = written_by(mlir, "func.func private @f(i32)")
    (tmp_path / "f.mlirbc").write_bytes(data)
    expected = "module {\n  func.func private @f(i32)\n}\n\n"
    assert opgen("opt", "f.mlirbc", "--split-input-file").stdout == expected
    assert opgen("opt", input=data, encoding=None).stdout.decode() == expected
    assert "digraph" in opgen("translate", "--to-dot", "f.mlirbc").stdout
    done = opgen("opt", input=data[:-1], encoding=None)
    assert done.returncode == 1 and done.stderr.startswith(b"<stdin>: error: byte ")

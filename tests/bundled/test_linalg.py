"""The linalg dialect, against `iree-opt` and through its builders."""

import itertools
import re
from pathlib import Path
from typing import get_args

import pytest
import yaml
from mlir_opt import assert_agree
from mutants import disagreements, mutants

from opgen import ir
from opgen.dialects import arith, linalg

EXAMPLES = {
    name: entry["example"]
    for file in sorted((Path(__file__).parents[2] / "defs/linalg").glob("*.yaml"))
    for name, entry in yaml.safe_load(file.read_text()).get("ops", {}).items()
}
T, V, M = "tensor<4x4xf32>", "tensor<4xf32>", "memref<4x4xf32>"
SAME = "affine_map<(i, j) -> (i, j)>"
UNSIGNED = "{cast = #linalg.type_fn<cast_unsigned>}"
PARALLEL = 'iterator_types = ["parallel", "parallel"]'
ELEMENTS = "i1 i8 i32 ui8 index f16 bf16 f32 complex<f32> complex<f64>".split()


def function(text):
    """`ins[A; B]` stands for operands of these types, and `%[A]` for one value."""
    types = []

    def value(type):
        types.append(type)
        return f"%a{len(types) - 1}"

    def group(match):
        each = match[2].split("; ")
        return f"{match[1]}({', '.join(map(value, each))} : {', '.join(each)})"

    text = re.sub(r"(ins|outs)\[(.*?)\]", group, text)
    text = re.sub(r"%\[(.*?)\]", lambda match: value(match[1]), text)
    arguments = ", ".join(f"%a{i}: {type}" for i, type in enumerate(types))
    return f"func.func @f({arguments}) {{\n{text}\nreturn\n}}"


def maps(loops, *results):
    listed = ", ".join(f"affine_map<({loops}) -> ({each})>" for each in results)
    return f"indexing_maps = [{listed}]"


def memref(indices):
    return "memref<" + "4x" * len(indices) + "f32>"


VARIANTS = [
    f"linalg.matmul {{a, cast = #linalg.type_fn<cast_signed>}} ins[{M}; {M}] outs[{M}]",
    f"linalg.matmul <{UNSIGNED}> ins[{T}; {T}] outs[{T}] {{b}} -> ({T})",
    f"linalg.matmul {maps('m, n, k', 'k, m', 'k, n', 'm, n')} {{a}} ins[{M}; {M}] outs[{M}]",
    f"linalg.matmul ins[tensor<?x3xf32>; {T}] outs[tensor<?x4xf32>] -> tensor<?x4xf32>",
    "linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}"
    " ins[memref<1x9x2xf32>; memref<2x2x3xf32>] outs[memref<1x4x3xf32>]",
    "linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>}"
    " ins[memref<1x9x2xf32>; memref<2x2x3xf32>] outs[memref<1x4x3xf32>]",
    "linalg.pooling_nhwc_max {strides = dense<[2, 3]> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}"
    " ins[memref<1x9x9x2xi8>; memref<2x2xf32>] outs[memref<1x4x3x2xi32>]",
    "linalg.fill ins[vector<2xf32>] outs[memref<4xvector<2xf32>>]",
    "linalg.fill ins[f32] outs[tensor<f32>] -> tensor<f32>",
    "linalg.fill ins[f32] outs[tensor<0x4xf32>] -> tensor<0x4xf32>",
    f"linalg.copy ins[f16] outs[{M}]",
    f"linalg.elementwise <exp> {maps('i, j', 'j', 'i, j')} {{a}} ins[{V}] outs[{T}] -> {T}",
    f"linalg.elementwise <select> ins[memref<4x4xi1>; {M}; {M}] outs[{M}]",
    f"linalg.transpose {{a}} ins[{M}] outs[{M}] permutation = [1, 0] {{b}}",
    f"linalg.broadcast ins[tensor<f32>] outs[{T}] dimensions = [1, 0] {{a}}",
    f"linalg.map {{ arith.addf {{fastmath = #arith.fastmath<fast>}} }} ins[{T}; {T}] outs[{T}] {{a}}",
    "linalg.map { arith.addi } ins[memref<?xi8>; memref<?xi8>] outs[memref<?xi8>]",
    f"linalg.map ins[{T}] outs[{T}] (%x: f32, %o: f32) {{\n"
    "%0 = math.exp %x : f32\nlinalg.yield %0 : f32 }",
    f"linalg.map ins[{T}; {T}] outs[{T}] (%x: f32, %y: f32, %o: f32) {{\n"
    "%0 = arith.subf %y, %x : f32\nlinalg.yield %0 : f32 }",
    f"linalg.reduce {{ arith.subf }} ins[{T}] outs[tensor<f32>] dimensions = [0, 1] {{a}}",
    f"linalg.reduce ins[{T}; {T}] outs[{V}; {V}] dimensions = [0]"
    " (%a: f32, %b: f32, %c: f32, %d: f32) {\nlinalg.yield %a, %d : f32, f32 }",
    f'linalg.generic {{indexing_maps = [{SAME}, {SAME}, {SAME}], {PARALLEL}, doc = "d", z,'
    f' library_call = "c"}} ins[{T}] outs[{T}; {T}] attrs = {{a}} {{\n'
    "^bb0(%x: f32, %y: f32, %z: f32):\n%i = linalg.index 1 : index\n"
    f"linalg.yield %x, %y {{q}} : f32, f32 }} -> ({T}, {T})",
    f"linalg.generic {{{maps('i, j', '', '3 - i, 0', 'i, j')}, iterator_types = "
    f'["parallel", "reduction"]}} ins[f32; {M}] outs[{M}] {{\n'
    "^bb0(%x: f32, %y: f32, %z: f32):\nlinalg.yield %x : f32 }",
    f"linalg.generic {{indexing_maps = [{SAME}], {PARALLEL}}} ins[{M}] {{\n"
    "^bb0(%x: f32):\nlinalg.yield }",
    f"linalg.softmax {{a}} dimension(0) ins[{M}] outs[memref<?x4xf32>]",
    f"linalg.pack %[{M}] outer_dims_perm = [] inner_dims_pos = [0] inner_tiles = [2]"
    f" into %[memref<2x4x2xf32>] {{a}} : {M} -> memref<2x4x2xf32>",
    f"linalg.pack %[{T}] outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%[index], 2]"
    f" into %[tensor<?x2x?x2xf32>] : {T} -> tensor<?x2x?x2xf32>",
    "linalg.unpack %[memref<?x4x?xf32>] inner_dims_pos = [0] inner_tiles = [%[index]]"
    f" into %[{M}] {{a}} : memref<?x4x?xf32> -> {M}",
    "linalg.winograd_input_transform fmr(F_4_3) ins[tensor<2x10x1x5xf32>]"
    " outs[tensor<6x1x2x1x2x5xf32>] -> tensor<6x1x2x1x2x5xf32>",
]
REFUSED = [
    (f"linalg.matmul ins[{T}; {M}] outs[{M}]", "cannot be mixed"),
    (f"linalg.matmul ins[{T}; {T}] outs[{T}]", "result_tensors"),
    (f"linalg.matmul ins[{M}] outs[{M}]", "3 indexing maps for 2 operands"),
    (
        f"linalg.matmul ins[{M}; memref<3x4xf32>] outs[{M}]",
        "axis 0 of operand 1 is 3, but its loop is 4 long",
    ),
    (
        "linalg.conv_1d ins[memref<4xf32>; memref<2xf32>] outs[memref<4xf32>]",
        "axis 0 of operand 0 is 4, but the loops reach index 4",
    ),
    (f"linalg.fill ins[f16] outs[{M}]", "the output's element type"),
    (f"linalg.fill {{linalg.tag}} ins[f32] outs[{M}]", "no attribute 'linalg.tag'"),
    (f"linalg.elementwise <add> ins[{M}] outs[{M}]", "arity"),
    (f"linalg.transpose ins[{M}] outs[{M}] permutation = [1, 1]", "is_permutation"),
    (f"linalg.map {{ arith.addf }} ins[{M}] outs[{M}]", "operand"),
    ("linalg.index 0 : index", "inside a structured op"),
]


def test_no_op_of_mlir_is_missing(needs_module):
    theirs = vars(needs_module("iree.compiler.dialects._linalg_ops_gen")).values()
    names = {cls.OPERATION_NAME for cls in theirs if hasattr(cls, "OPERATION_NAME")}
    assert {f"linalg.{name}" for name in ir.find_dialect("linalg").ops} == names


def test_examples_and_variants(tool):
    sources = [*EXAMPLES.values(), *map(function, VARIANTS)]
    assert assert_agree(tool("iree-opt"), sources) == len(sources)
    for source in sources:
        module = ir.parse(source)
        assert str(ir.parse(ir.to_text(module, generic=True))) == str(module)


@pytest.mark.parametrize(("text", "message"), REFUSED)
def test_refused(text, message):
    with pytest.raises(ir.Error, match=message) as caught:
        ir.parse(function(text))
    assert caught.value.location.line == 2


def test_mlir_refuses_them_too(tool):
    assert assert_agree(tool("iree-opt"), [function(t) for t, _ in REFUSED]) == 0


def test_bodies_for_each_type(tool):
    texts = [
        f"linalg.copy {cast} ins[memref<{a}>] outs[memref<{b}>]"
        for cast, a, b in itertools.product(("", UNSIGNED), ELEMENTS, ELEMENTS)
    ]
    kinds = get_args(linalg.ElementwiseKind)
    # MLIR crashes on most functions that a type lacks.
    pairs = [(kind, "i8") for kind in kinds[:-1]]
    pairs += [(kind, "f32") for kind in kinds[:-1] if "unsigned" not in kind]
    pairs += [(kind, "complex<f32>") for kind in ("add", "sub", "mul", "div", "exp")]
    pairs += [(kind, "i1") for kind in ("add", "mul", "max_signed", "min_signed")]
    for kind, element in pairs:
        count = 2 if kind in get_args(linalg.BinaryFn) else 1
        inputs = "; ".join([f"memref<{element}>"] * count)
        texts.append(
            f"linalg.elementwise <{kind}> ins[{inputs}] outs[memref<{element}>]"
        )
    assert assert_agree(tool("iree-opt"), list(map(function, texts))) > 150


@pytest.mark.parametrize(
    ("name", "loops", "usual"),
    [
        ("matmul", "mnk", ["mk", "kn", "mn"]),
        ("contract", "mnk", ["mk", "kn", "mn"]),
        ("batch_matmul", "bmnk", ["bmk", "bkn", "bmn"]),
        ("batch_reduce_matmul", "bmnk", ["bmk", "bkn", "mn"]),
    ],
)
def test_each_map_that_a_product_may_be_given(tool, name, loops, usual):
    sources = []
    for operand, rank in itertools.product(range(3), range(4)):
        for indices in itertools.permutations(loops, rank):
            a, b, c = chosen = [*usual[:operand], indices, *usual[operand + 1 :]]
            given = maps(", ".join(loops), *map(", ".join, chosen))
            operands = f"ins[{memref(a)}; {memref(b)}] outs[{memref(c)}]"
            sources.append(function(f"linalg.{name} {given} {operands}"))
    assert disagreements(tool("iree-opt"), sources) == []


def test_mutants_get_mlirs_verdict(tool):
    # The other named ops differ from these only in their maps.
    alike = re.compile("conv_.d_|pooling|batch")
    kept = ("conv_2d_nhwc_hwcf_q", "pooling_nwc_max")
    sources = [t for n, t in EXAMPLES.items() if n in kept or not alike.search(n)]
    assert disagreements(tool("iree-opt"), mutants(sources, 1, seed=1)) == []


def values(*types):
    return ir.Block(list(map(ir.parse_type, types))).arguments


def test_a_builder_infers_results_and_fills_the_body():
    a, b, c = values("tensor<2x3xi8>", "tensor<3x4xi8>", "tensor<2x4xi32>")
    op = linalg.Matmul([a, b], [c], cast="cast_unsigned")
    op.verify()
    assert [result.type for result in op.results] == [c.type]
    names = [each.name.partition(".")[2] for each in op.body.entry]
    assert names == ["extui", "extui", "muli", "addi", "yield"]
    assert not linalg.Fill(*[[x] for x in values("f32", M)]).results
    with pytest.raises(ir.Error, match="axis 0 of operand 1 is 2"):
        linalg.Matmul([a, a], [c])


def test_the_other_builders():
    x, row, tiled = values(T, V, "tensor<2x4x2xf32>")
    tiling = {"inner_dims_pos": [0], "inner_tiles": [2]}
    built = [
        (linalg.Elementwise.aligned("add", [x, x], x), x),
        (linalg.Transpose(x, x, permutation=[1, 0]), x),
        (linalg.Broadcast(row, x, dimensions=[0]), x),
        (linalg.Softmax(x, x, dimension=1), x),
        (linalg.Pack(x, tiled, **tiling), tiled),
        (linalg.Unpack(tiled, x, **tiling), x),
    ]
    for op, output in built:
        op.verify()
        assert [result.type for result in op.results] == [output.type]


def test_named_and_generic_ops_look_alike():
    image, weights, out = values(
        "tensor<1x9x2xf32>", "tensor<2x2x3xf32>", "tensor<1x4x3xf32>"
    )
    named = linalg.Conv1DNwcWcf([image, weights], [out], strides=[2])
    generic = linalg.Generic(
        named.ins(),
        named.outs(),
        indexing_maps=named.operand_maps(),
        iterator_types=named.loop_kinds(),
    )
    with ir.InsertionPoint(generic.body):
        a, b, sum = generic.body.arguments
        linalg.Yield([arith.AddF(sum, arith.MulF(a, b))])
    generic.verify()
    for op in named, generic:
        assert isinstance(op, linalg.Structured)
        assert op.operand_maps()[0].evaluate([0, 3, 0, 1, 1]) == (0, 7, 1)
        assert op.loop_kinds() == ("parallel",) * 3 + ("reduction",) * 2
        assert op.loop_sizes() == (1, 4, 3, 2, 2)
    with pytest.raises(ir.NoAnswer, match="loop 0 is dynamic"):
        linalg.Fill(*[[x] for x in values("f32", "tensor<?xf32>")]).loop_sizes()


def test_only_memrefs_have_effects():
    a, b, x = values(M, M, T)
    assert ir.effects_of(linalg.Copy([x], [x])) == []
    assert ir.effects_of(linalg.Copy([a], [b])) == [
        ("read", a),
        ("read", b),
        ("write", b),
    ]


def test_a_changed_body_is_not_hidden():
    generic = ir.to_text(ir.parse(EXAMPLES["matmul"]), generic=True)
    assert "arith.subf" in str(ir.parse(generic.replace("addf", "subf")))


def test_verifying_renews_the_noted_maps():
    module = ir.parse(EXAMPLES["conv_1d_nwc_wcf"])
    op = next(op for op in module.walk() if isinstance(op, linalg.Structured))
    op.strides = [1]
    module.verify()
    assert "d1 * 2" not in ir.to_text(module, generic=True)

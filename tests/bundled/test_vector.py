"""The vector dialect: its text against MLIR's, its builders and its effects."""

import re
from pathlib import Path

import pytest
import yaml
from mlir_opt import assert_agree
from mutants import disagreements, mutants

from opgen import ir
from opgen.dialects import vector

EXAMPLES = [
    entry["example"]
    for file in sorted((Path(__file__).parents[2] / "defs/vector").glob("*.yaml"))
    for entry in yaml.load(file.read_text(), yaml.BaseLoader).get("ops", {}).values()
]
# In the lines below, `%v` is a value and `V` is its type.
TYPES = {
    "i": "index",
    "f": "f32",
    "z": "vector<f32>",
    "one": "vector<1xf32>",
    "v": "vector<4xf32>",
    "s": "vector<[4]xf32>",
    "w": "vector<4x[2]xf32>",
    "n": "vector<4xi32>",
    "k": "vector<4xi1>",
    "bit": "vector<1xi1>",
    "wk": "vector<4x[2]xi1>",
    "kw": "vector<[2]x4xi1>",
    "m": "memref<?xf32>",
    "t": "tensor<?x?xf32>",
    "cell": "memref<f32>",
    "rows": "memref<?xvector<4xf32>>",
    "gaps": "memref<4xf32, strided<[2]>>",
    "back": "memref<4xf32, strided<[-1]>>",
    "moved": "memref<4xf32, affine_map<(d)[s] -> (d + s)>>",
    "scaled": "memref<4xf32, affine_map<(d)[s] -> (d * s)>>",
    "tiled": "memref<4xf32, affine_map<(d) -> (d floordiv 2)>>",
}
SWAP = "permutation_map = affine_map<(a, b) -> (b, a)>"
REPEAT = "permutation_map = affine_map<(a) -> (0)>"


def contract(maps, iterators, rest, more=""):
    listed = ", ".join(f"affine_map<({maps[0]}) -> ({each})>" for each in maps)
    kinds = ", ".join(f'"{each}"' for each in iterators.split())
    return f"contract {{{more}indexing_maps = [{listed}], iterator_types = [{kinds}]}} {rest}"


DOT = ["a", "a", ""], "reduction"
COLUMNS = ["a, b", "a, b", "a"], "parallel reduction"
ACCEPTED = [
    "transfer_read %m[%i], %f {in_bounds = [false], tag} : M, V",
    "transfer_read %m[%i], %f, %bit : M, Z",
    "transfer_read %m[%i], %f : M, vector<4xi8>",
    f"transfer_read %m[%i], %f, %bit {{{REPEAT}}} : M, V",
    f"transfer_read %t[%i, %i], %f, %kw {{{SWAP}}} : T, W",
    "transfer_read %rows[%i], %v : ROWS, vector<2x4xf32>",
    "transfer_read %cell[], %f {permutation_map = affine_map<() -> (0)>} : CELL, ONE",
    "transfer_write %z, %cell[] : Z, CELL",
    "transfer_write %w, %t[%i, %i], %wk {in_bounds = [true, false]} : W, T",
    contract(
        *DOT, "%v, %v, %f {b} : V, V into F", "a, fastmath = #arith.fastmath<fast>, "
    ),
    contract(*DOT, "%v, %v, %z {kind = #vector.kind<mul>} : V, V into Z"),
    f"mask %wk {{ vector.{contract(*COLUMNS, '%w, %w, %v : W, W into V')} }} : WK -> V",
    "mask %k { } : K",
    "mask %k, %v { vector.transfer_read %m[%i], %f : M, V } {tag} : K -> (V)",
    f"mask %kw {{ vector.transfer_write %w, %t[%i, %i] {{{SWAP}}} : W, T }} : KW -> T",
    "mask %k { vector.transfer_write %v, %m[%i] : V, M } : K",
    "mask %k { %0 = vector.outerproduct %v, %f : V, F vector.yield %0 : V } : K -> V",
    "mask %wk { vector.multi_reduction <add>, %w, %v [1] : W to V } : WK -> V",
    "multi_reduction <add>, %v, %f fastmath<fast> {tag} [0] : V to F",
    "multi_reduction <add>, %v, %v [] : V to V",
    "reduction #vector.kind<add>, %z : Z into F",
    "scan <mul>, %v, %z reduction_dim = 0, inclusive = false {tag} : V, Z",
    "outerproduct %v, %f, %v {tag} : V, F",
    "extract %z[] : F from Z",
    "extract %v[] : V from V",
    "extract %w[-1, %i] : F from W",
    "insert %f, %z[] : F into Z",
    "extract_strided_slice %w offsets = [1], sizes = [2], strides = [1] : W to vector<2x[2]xf32>",
    "scalable.extract %s[-4] : vector<3xf32> from S",
    "from_elements %f : Z",
    "to_elements %s : S",
    "broadcast %one : ONE to S",
    "shape_cast %z : Z to ONE",
    "bitcast %z : Z to vector<i32>",
    "shuffle %z, %z [1, 0] : Z, Z",
    "interleave %z, %z : Z -> vector<2xf32>",
    "transpose %z, [] : Z to Z",
    "transpose %s, [0] : S to V",
    "constant_mask [1] : vector<i1>",
    "create_mask %i : vector<i1>",
    "print punctuation <newline>",
    "print %i : I punctuation <no_punctuation> {tag}",
    "load %m[%i] nontemporal = true alignment = 8 : M, V",
    "load %m[%i] nontemporal = false : M, Z",
    "load %rows[%i] : ROWS, V",
    "load %gaps[%i] : GAPS, ONE",
    "load %moved[%i] : MOVED, V",
    "maskedstore %m[%i], %k, %s : M, K, S",
    "gather %gaps[%i][%n], %k, %v alignment = 4 : GAPS, N, K, V into V",
    "scatter %t[%i, %i][%n], %k, %v : T, N, K, V -> T",
]
REFUSED = [
    "transfer_read %cell[], %f : CELL, ONE",
    "transfer_read %t[%i, %i], %f, %kw : T, W",
    "transfer_read %t[%i, %i], %f {permutation_map = affine_map<(a, b) -> (a, a)>} : T, W",
    "transfer_read %m[%i], %f {in_bounds = [true, true]} : M, V",
    "transfer_read %m[%i], %f {masked = [false]} : M, V",
    "transfer_read %m[%i], %f : M, vector<3xi8>",
    "transfer_read %rows[%i], %v, %k : ROWS, vector<4x4xf32>",
    f"transfer_write %v, %m[%i] {{{REPEAT}}} : V, M",
    contract(["a", "a", ""], "parallel", "%v, %v, %f : V, V into F"),
    contract(["a", "a", "a"], "reduction", "%v, %v, %v : V, V into V"),
    contract(*DOT, "%v, %one, %f : V, ONE into F"),
    contract(*DOT, "%v, %v, %f {kind = #vector.kind<xor>} : V, V into F"),
    contract(["a, b", "a", ""], "reduction reduction", "%w, %v, %f : W, V into F"),
    "mask %k { vector.load %m[%i] : M, V } : K -> V",
    "mask %bit { vector.reduction <add>, %v : V into F } : BIT -> F",
    "mask %k, %f { vector.reduction <add>, %v : V into F } : K -> F",
    "multi_reduction <add>, %w, %v [1, 1] : W to V",
    "multi_reduction <add>, %v, %z [0] : V to Z",
    "reduction <add>, %w : W into F",
    "outerproduct %s, %v : S, V",
    "extract %s[4] : F from S",
    "extract %v[0] : Z from V",
    "insert %z, %v[0] : Z into V",
    "extract_strided_slice %s offsets = [0], sizes = [2], strides = [1] : S to vector<[2]xf32>",
    "insert_strided_slice %v, %s offsets = [0], strides = [1] : V into S",
    "shape_cast %s : S to V",
    "broadcast %v : V to S",
    "constant_mask [2, 1] : WK",
    "constant_mask [0, 2] : WK",
    "step : vector<4xi7>",
    'print str "a" punctuation <comma>',
    "load %m[%i] {alignment = 8} : M, V",
    "load %m[%i] alignment = 3 : M, V",
    "load %cell[] : CELL, ONE",
    "load %gaps[%i] : GAPS, V",
    "load %back[%i] : BACK, ONE",
    "load %scaled[%i] : SCALED, V",
    "load %tiled[%i] : TILED, V",
    "compressstore %m[%i], %k, %s : M, K, S",
    "gather %t[%i, %i][%n], %k, %v alignment = 4 : T, N, K, V into V",
    "type_cast %gaps : GAPS to memref<V>",
]


def source(line):
    used = dict.fromkeys(re.findall(r"%([a-z]+)", line))
    arguments = ", ".join(f"%{name}: {TYPES[name]}" for name in used)
    body = re.sub(r"\b[A-Z]+\b", lambda name: TYPES[name[0].lower()], line)
    return f"func.func @f({arguments}) {{\nvector.{body}\nreturn\n}}"


def first_op(module):
    return next(op for op in module.walk() if op.name.startswith("vector."))


def values(names):
    block = ir.Block()
    return [block.add_argument(ir.parse_type(TYPES[name])) for name in names.split()]


def test_no_op_of_mlir_is_missing(needs_module):
    theirs = vars(needs_module("iree.compiler.dialects.vector")).values()
    names = {cls.OPERATION_NAME for cls in theirs if hasattr(cls, "OPERATION_NAME")}
    assert {f"vector.{op}" for op in ir.find_dialect("vector").ops} == names


def test_variants_print_as_in_mlir(tool):
    sources = [*EXAMPLES, *map(source, ACCEPTED)]
    assert assert_agree(tool("iree-opt"), sources) == len(sources)


def test_multiples_of_vscale_are_named_as_in_mlir(tool):
    text = """
        %s = vector.vscale
        %a = arith.constant 4 : index
        %b = arith.constant -2 : index
        %0 = arith.muli %s, %a : index
        %1 = arith.muli %b, %s : index
        %2 = arith.muli %s, %s : index
        %3 = arith.muli %a, %s : index
    """
    assert assert_agree(tool("iree-opt"), [text]) == 1


def test_mistakes_are_refused_as_in_mlir(tool):
    assert assert_agree(tool("iree-opt"), list(map(source, REFUSED))) == 0


def test_mutants_get_mlirs_verdict(tool):
    assert disagreements(tool("iree-opt"), mutants(EXAMPLES, 2, seed=3)) == []


@pytest.mark.parametrize(
    "line",
    [
        "outerproduct %v, %f {kind = #vector.kind<mul>, tag} : V, F",
        "mask %k { vector.yield %v, %f : V, F } : K -> (V, F)",
        "mask %k { %0 = vector.outerproduct %v, %f : V, F vector.yield {tag} %0 : V } : K -> V",
    ],
)
def test_what_mlir_would_lose_in_print_reads_back(line):
    module = ir.parse(source(line))
    again = ir.parse(ir.to_text(module))
    assert ir.to_text(again, generic=True) == ir.to_text(module, generic=True)


def test_builders_infer_scalable_results():
    i, f, z, v, s, w = values("i f z v s w")
    inferred = [
        (vector.Extract(w, [i]), "vector<[2]xf32>"),
        (vector.Extract(w, [3, i]), "f32"),
        (vector.Insert(f, w, [i, 0]), TYPES["w"]),
        (vector.Transpose(w, permutation=[1, 0]), "vector<[2]x4xf32>"),
        (vector.OuterProduct(v, s), "vector<4x[4]xf32>"),
        (vector.Interleave(w, w), "vector<4x[4]xf32>"),
        (vector.Deinterleave(w), "vector<4x[1]xf32>"),
        (vector.Shuffle(z, z, mask=[0, 1, 0]), "vector<3xf32>"),
        (vector.Reduction(s, kind="maximumf"), "f32"),
        (vector.ToElements(v), "f32"),
    ]
    assert [str(op.results[-1].type) for op, _ in inferred] == [t for _, t in inferred]
    with pytest.raises(ir.Error, match="cannot combine"):
        vector.Reduction(s, kind="xor")
    with pytest.raises(ir.Error, match="is_permutation"):
        vector.Transpose(w, permutation=[0, 2])


def test_a_contraction_is_built_from_plain_values():
    w, v = values("w v")
    maps = [ir.AffineMapAttr.selecting(2, each) for each in ([0, 1], [0, 1], [0])]
    op = vector.Contract(w, w, v, indexing_maps=maps, iterator_types=COLUMNS[1].split())
    op.verify()
    assert (op.result.type, str(op.mask_type())) == (v.type, TYPES["wk"])


def test_a_transfer_is_built_and_then_masked():
    module = ir.parse(source("transfer_read %t[%i, %i], %f, %k : T, V"))
    old = first_op(module)
    t, i, _, f, k = old.operands
    with ir.InsertionPoint.before(old):
        read = vector.TransferRead.out_of(t, [i, i], f, old.result.type, in_bounds=True)
        write = vector.TransferWrite.into(read, t, [i, i])
    masked = vector.Mask.around(read, k)
    module.verify()
    assert write.value is masked.results[0] and write.results[0].type is t.type
    assert "{ vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_b" in str(module)


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("transfer_read %m[%i], %f : M, V", ["read"]),
        ("transfer_read %t[%i, %i], %f : T, V", []),
        ("transfer_write %v, %t[%i, %i] : V, T", []),
        ("mask %k { vector.transfer_write %v, %m[%i] : V, M } : K", ["write"]),
        ("scatter %m[%i][%n], %k, %v : M, N, K, V", ["write"]),
    ],
)
def test_only_buffers_have_effects(line, kinds):
    effects = ir.effects_of(first_op(ir.parse(source(line))))
    assert [effect.kind for effect in effects] == kinds

"""Rules see attributes, not the Python values that stand for them."""

import json

import pytest
from quick import imported

from opgen import ir

ENUMS = {
    "Access": {
        "mnemonic": "access",
        "flags": True,
        "cases": {"none": 0, "read": 1, "write": 2, "run": 4, "edit": 3},
    },
    "Mode": {"mnemonic": "mode", "cases": {"fast": 1, "quick": 1, "slow": 2}},
}
NAN = "0x7FA00001 : f32"
SOURCE = '%x = "u.source"() : () -> i32'


def dialect(directory, **sections):
    spec = {"opgen": 1, "dialect": "t", "enums": ENUMS, **sections}
    return imported(directory, {"t/ops.yaml": json.dumps(spec)})


def parse(text):
    return ir.parse(text, allow_unregistered=True)


def rewritten(directory, old, new, rule, properties, source=SOURCE, **sections):
    """Return the properties of the op that replaces `t.old`, or None if that stays."""
    ops = {
        "old": {"attributes": old, "operands": {"x": "_"}},
        "new": {"attributes": new},
    }
    rewrites = {"s": {"rules": {"r": {"replace": "new()", **rule}}}}
    type = source.rpartition(" ")[2]
    with dialect(directory, ops=ops, rewrites=rewrites, **sections):
        module = parse(f'{source}\n"t.old"(%x) {{{properties}}} : ({type}) -> ()')
        ir.rewrite(module, "s")
        module.verify()
        op = module.body.entry.last
        return dict(op.properties) if op.name == "t.new" else None


@pytest.mark.parametrize(
    "kind, text",
    [
        ("Number", "1 : i8"),
        ("Number", "true"),
        ("Number[_]", "200 : ui8"),
        ("Number[AnyFloat]", "0x7D01 : f16"),
        ("Optional[Number]", "-0.0 : bf16"),
        ("F32", NAN),
        ("F128", "0.1 : f128"),
        ("Array[Number]", f"[1 : i8, {NAN}]"),
        ("Optional[Array[Array[F32]]]", f"[[{NAN}], []]"),
        ("DenseArray[F32]", "array<f32: 0x7FA00001, -0.0>"),
        ("DenseInts[tensor, i8]", "dense<[1, 255]> : tensor<2xi8>"),
        ("Str", '"a" : i32'),
        ("Optional[Str]", '""'),
        ("Optional[Bool]", "false"),
        ("Optional[Bool]", None),
        ("Optional[I32] = 3", "3 : i32"),
        ("Optional[I32] = 3", None),
        ("Optional[Mode] = fast", None),
        ("Optional[F32]", None),
    ],
)
@pytest.mark.parametrize("passed", ["j", "k if x == i32 else j"])
def test_an_attribute_arrives_unchanged(tmp_path, kind, text, passed):
    rule = {"match": "old(x, k=k)", "let": {"j": "k"}, "where": "x == i32"}
    rule["replace"] = f"new(k={passed})"
    given = f"k = {text}" if text else ""
    found = rewritten(tmp_path, {"k": kind}, {"k": kind}, rule, given)
    assert found == ({"k": ir.parse_attribute(text)} if text else {})


@pytest.mark.parametrize(
    "old, text, passed, new, wanted",
    [
        ("I16", "7 : i16", "k", "Number", "7 : i16"),
        ("Number", "7 : i16", "k", "Typed", "7 : i16"),
        ("Number", "7 : i16", "k", "I32", "7 : i32"),
        ("Number", "7 : i16", "k", "Number[i8]", "7 : i8"),
        ("Number", "7 : i16", "k + 1", "Number", "8 : i64"),
        ("Number", "7 : i16", "max(k, 2)", "Number", "7 : i16"),
        ("Number", "7 : i16", "same(k)", "Number", "7 : i16"),
        ("Array[F32]", f"[{NAN}]", "k[0]", "Number", NAN),
        ("F32", NAN, "[k]", "DenseArray[F32]", "array<f32: 0x7FA00001>"),
        ("F32", NAN, "k", "Dense[tensor[f32, 2]]", "dense<0x7FA00001> : tensor<2xf32>"),
        ("Optional[I32] = 3", None, "k", "Optional[I32] = 4", "3 : i32"),
    ],
)
def test_a_number_is_converted_only_on_demand(tmp_path, old, text, passed, new, wanted):
    rule = {"match": "old(_, k=k)", "replace": f"new(k={passed})"}
    fragments = {"same": {"arguments": {"n": "int"}, "result": "n"}}
    given = f"k = {text}" if text else ""
    found = rewritten(
        tmp_path, {"k": old}, {"k": new}, rule, given, fragments=fragments
    )
    assert found == {"k": ir.parse_attribute(wanted)}


@pytest.mark.parametrize(
    "kind, text, written, is_equal",
    [
        ("F32", "0.1 : f32", "0.1", True),
        ("F128", "0.1 : f128", "0.1", True),
        ("F32", "-0.0 : f32", "0.0", False),
        ("F32", "-0.0 : f32", "0", False),
        ("F32", "0.0 : f32", "-0.0", False),
        ("F32", "-0.0 : f32", "-0.0", True),
        ("F16", "0x7C00 : f16", "1e10", False),
        ("F4E2M1FN", "6.0 : f4E2M1FN", "100.0", False),
        ("I8", "255 : i8", "255", True),
        ("I8", "255 : i8", "-1", True),
        ("I8", "255 : i8", "511", False),
        ("UI8", "255 : ui8", "-1", False),
        ("Number", "-1 : i16", "65535", True),
        ("Number", "0.1 : f16", "0.1", True),
        ("DenseArray[F32]", "array<f32: 0.1, -0.0>", "[0.1, -0.0]", True),
        ("DenseArray[F32]", "array<f32: 0.1, -0.0>", "[0.1, 0.0]", False),
        ("DenseInts[tensor, i8]", "dense<-1> : tensor<2xi8>", "[255, -1]", True),
        ("Mode", "#t.mode<fast>", "'quick'", True),
    ],
)
@pytest.mark.parametrize("test", ["", "k == {}", "not {} != k", "k in [{}]"])
def test_a_literal_denotes_an_attribute(tmp_path, kind, text, written, is_equal, test):
    rule = {"match": f"old(_, k={written})"}
    if test:
        rule = {"match": "old(_, k=k)", "where": test.format(written)}
    found = rewritten(tmp_path, {"k": kind}, {}, rule, f"k = {text}")
    assert (found is not None) == is_equal


@pytest.mark.parametrize(
    "kind, a, b, applies",
    [
        ("F32", NAN, NAN, True),
        ("F32", NAN, "0x7FC00000 : f32", False),
        ("F32", "0.0 : f32", "-0.0 : f32", False),
        ("Number", "1 : i8", "1 : i32", False),
        ("Array[Array[Number]]", "[[1 : i8]]", "[[1 : i8]]", True),
        ("Array[Array[Number]]", "[[1 : i8]]", "[[1 : i16]]", False),
    ],
)
def test_a_name_twice_is_one_attribute(tmp_path, kind, a, b, applies):
    rule = {"match": "old(_, a=k, b=k)"}
    found = rewritten(tmp_path, {"a": kind, "b": kind}, {}, rule, f"a = {a}, b = {b}")
    assert (found is not None) == applies


@pytest.mark.parametrize(
    "constant, test, applies",
    [
        ("0.1 : f32", "n == 0.1", True),
        ("0.1 : f32", "n <= 0.1", True),
        ("0.1 : f32", "n > 0.1", False),
        (NAN, "n < 1", False),
        ("dense<-0.0> : vector<2xf32>", "n == 0", False),
        ("dense<[255, 1]> : vector<2xi8>", "n in [1, 255]", True),
        ("dense<2> : vector<[4]xi8>", "n == 2", True),
    ],
)
def test_constants_are_compared_alike(tmp_path, constant, test, applies):
    rule = {"match": "old(x)", "where": f"all({test} for n in constant(x))"}
    found = rewritten(tmp_path, {}, {}, rule, "", f"%x = arith.constant {constant}")
    assert (found is not None) == applies


def test_a_constant_is_passed_on(tmp_path):
    rule = {"match": "old(x)", "replace": "new(k=constant(x)[1])"}
    source = "%x = arith.constant dense<[1.0, 0x7FA00001]> : vector<2xf32>"
    found = rewritten(tmp_path, {}, {"k": "Number"}, rule, "", source)
    assert found == {"k": ir.parse_attribute(NAN)}


def test_a_table_key_denotes_an_attribute(tmp_path):
    table = {"keys": {"n": "int"}, "columns": {"v": "int"}}
    table["rows"] = [{"n": 255, "v": 1}]
    rule = {"match": "old(_, k=k)", "replace": "new(v=look(k).v)"}
    found = rewritten(
        tmp_path, {"k": "I8"}, {"v": "I8"}, rule, "k = -1 : i8", tables={"look": table}
    )
    assert found == {"v": ir.parse_attribute("1 : i8")}


@pytest.mark.parametrize(
    "size, test, applies",
    [
        ("[4]", "n == 4", False),
        ("[4]", "n <= 8", False),
        ("[4]", "n >= 4", True),
        ("[4]", "n % 2 == 0", True),
        ("[4]", "len(range(n)) > 0", False),
        ("4", "n <= 8", True),
    ],
)
def test_a_rewrite_is_sure_of_a_scalable_size(tmp_path, size, test, applies):
    rule = {"match": "old(_[vector[_, n]])", "where": test}
    source = f'%x = "u.source"() : () -> vector<{size}xi8>'
    assert (rewritten(tmp_path, {}, {}, rule, "", source) is not None) == applies


def test_a_scalable_size_is_no_attribute(tmp_path):
    rule = {"match": "old(_[vector[_, n]])", "replace": "new(k=n)"}
    source = '%x = "u.source"() : () -> vector<[4]xi8>'
    assert rewritten(tmp_path, {}, {"k": "I32"}, rule, "", source) is None


def verifies(text):
    try:
        parse(text).verify()
    except ir.Error as error:
        assert "t.op" in error.message
        return False
    return True


FLAGS = [f"#t.access<{each}>" for each in ("none", "read", "edit", "read, write, run")]
ZEROS = ["0.0 : f32", "-0.0 : f32", "0.1 : f32"]
ONES = ["1 : i8", "1 : i32", "2 : i8"]


@pytest.mark.parametrize(
    "kind, rules, texts, verdicts",
    [
        ("Access", {"where": ["'edit' in k"]}, FLAGS, "0011"),
        ("Access", {"where": ["'edit' not in k"]}, FLAGS, "1100"),
        ("Access", {"where": ["'none' in k"]}, FLAGS, "1000"),
        ("Access", {"where": ["any(f in k for f in ['none', 'edit'])"]}, FLAGS, "1011"),
        ("Access", {"let": {"j": "k"}, "where": ["'edit' in j"]}, FLAGS, "0011"),
        ("Array[Access]", {"where": ["all('edit' in f for f in k)"]}, [f"[{f}]" for f in FLAGS], "0011"),
        ("Mode", {"where": ["k == 'quick'"]}, ["#t.mode<quick>", "#t.mode<slow>"], "10"),
        ("I8", {"where": ["k in [255]"]}, ["-1 : i8", "1 : i8"], "10"),
        ("Number[i8]", {"where": ["k != 255"]}, ["-1 : i8", "1 : i8"], "01"),
        ("F32", {"overloads": [{"k": "0.0"}, {"k": "0.1"}]}, ZEROS, "101"),
        ("F32", {"overloads": [{"k": "0.0"}, {"k": "-0.0"}]}, ZEROS, "110"),
        ("Number", {"overloads": [{"k": "1"}]}, ONES, "110"),
        ("Number", {"overloads": [{"k": '"1 : i8"'}]}, ONES, "100"),
    ],
)  # fmt: skip
def test_an_ops_rules_see_attributes(tmp_path, kind, rules, texts, verdicts):
    with dialect(tmp_path, ops={"op": {"attributes": {"k": kind}, **rules}}):
        found = [verifies(f'"t.op"() <{{k = {t}}}> : () -> ()') for t in texts]
    assert found == [each == "1" for each in verdicts]


def values(*types):
    return ir.Block([ir.parse_type(text) for text in types]).arguments


SCALES = "Where[is_scalable(self)]"


@pytest.mark.parametrize(
    "a, b, where, verdicts",
    [
        ("vector[_, N]", "vector[_, N]", [], "1001"),
        ("shaped[_, *S]", "shaped[_, *S]", [], "1001"),
        ("_", "_", "shape(a) == shape(b)", "1001"),
        ("_", "_", "same_shape(a, b)", "1001"),
        ("_", "_", "product(shape(a)) == product(shape(b))", "1001"),
        ("vector[f32, 4]", "vector[_, 2 | 4]", [], "1000"),
        ("vector[f32, [4]]", "vector[_, N]", "N >= 4", "0011"),
        (f"vector[f32, 4] & {SCALES}", f"{SCALES} & Where[shape(self) == [4]]", [], "0001"),
        ("Where[product(shape(self)) == 4]", "_", [], "1111"),
    ],
)  # fmt: skip
def test_a_scalable_size_is_not_the_fixed_one(tmp_path, a, b, where, verdicts):
    types = ["vector<4xf32>", "vector<[4]xf32>"]
    op = {"operands": {"a": a, "b": b}} | ({"where": [where]} if where else {})
    with dialect(tmp_path, ops={"op": op}):
        found = [
            verifies(
                f'%a, %b = "u.source"() : () -> ({x}, {y})\n'
                f'"t.op"(%a, %b) : ({x}, {y}) -> ()'
            )
            for x in types
            for y in types
        ]
    assert found == [each == "1" for each in verdicts]


@pytest.mark.parametrize(
    "result, wanted",
    [
        ("vector[i1, N, M]", "vector<[4]x2xi1>"),
        ("vector[i1, M * N, N / 2, N + N, max(M, N)]", "vector<[8]x[2]x[8]x[4]xi1>"),
        ("vector[i1, product(shape(x)), M]", "vector<[8]x2xi1>"),
        ("vector[i1, *broadcast(shape(x), [M, 1]), N / N]", "vector<2x[4]x1xi1>"),
        ("tensor[i1, M, N]", "tensor<2x?xi1>"),
        ("vector[i1, N + M]", "cannot have the size 4 * vscale + 2"),
        ("vector[i1, M, N / 8]", "[4] is not a multiple of 8; N is [4]"),
    ],
)
def test_inference_keeps_a_size_scalable(tmp_path, result, wanted):
    op = {"operands": {"x": "vector[_, M, N]"}, "results": {"r": result}}
    op["where"] = ["M <= N"]
    with dialect(tmp_path, ops={"op": op}) as t:
        (x,) = values("vector<2x[4]xf32>")
        if "<" not in wanted:
            with pytest.raises(ir.Error) as caught:
                t.Op(x)
            assert wanted in caught.value.message
            return
        assert str(t.Op(x).r.type) == wanted
        fixed = wanted.replace("[", "").replace("]", "").replace("?", "4")
        assert not verifies(
            f'%x = "u.source"() : () -> {x.type}\n'
            f'%r = "t.op"(%x) : ({x.type}) -> {fixed}'
        )


def test_an_inexact_size_names_what_it_came_from(tmp_path):
    op = {
        "attributes": {"pad": "DenseArray[I64, low, high]", "step": "I64"},
        "operands": {"x": "tensor[T, N]"},
        "let": {"padded": "N + low + high", "M": "padded / step"},
        "results": {"r": "tensor[T, M]"},
    }
    with dialect(tmp_path, ops={"op": op}) as t, pytest.raises(ir.Error) as caught:
        t.Op(*values("tensor<4xf32>"), pad=(1, 2), step=2)
    assert caught.value.message == (
        "t.op: M is not whole: 7 is not a multiple of 2; "
        "padded is 7, step is 2, N is 4, low is 1, high is 2, pad is [1, 2]"
    )


@pytest.mark.parametrize(
    "kind, text",
    [
        ("I64", "0"),
        ("Array[I64]", "[]"),
        ("Array[Array[I64]]", "[[1], []]"),
        ("Array[Str]", "[]"),
        ("Type", "f32"),
        ("AffineMap", "affine_map<(i) -> (i)>"),
    ],
)
@pytest.mark.parametrize("is_present", [False, True])
def test_an_absent_attribute_is_not_known(tmp_path, kind, text, is_present):
    rule = {"match": "old(_, a=a)", "where": "is_known(a)"}
    properties = f"a = {text}" if is_present else ""
    found = rewritten(tmp_path, {"a": f"Optional[{kind}]"}, {}, rule, properties)
    assert (found is not None) == is_present

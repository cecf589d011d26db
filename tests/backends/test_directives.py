"""Mixed lists, named region arguments, affine maps, implied regions and the plain form."""

from pathlib import Path

import pytest

from opgen import ir

SPEC = (Path(__file__).parents[1] / "dialects/loopy/ops.yaml").read_text()
HEAD = (
    "func.func @f(%arg0: tensor<8x?xf32>, %arg1: index, %arg2: i32, "
    "%arg3: memref<4x4xf32>, %arg4: tensor<2xi8>) {"
)
SLICE = "loopy.slice %arg0[0, %arg1] [4, %arg1] : tensor<8x?xf32> to tensor<4x?xf32>"
PRINTED = [
    f"%0 = {SLICE}",
    "loopy.repeat %arg5 to %arg2 : i32 {\n}",
    "%0:2 = loopy.repeat %arg5 to %arg2 : i32 carry(%arg6 = %arg1, %arg7 = %arg2) -> (index, i32) {\n"
    "  loopy.yield %arg6, %arg5 : index, i32\n} {tag}",
    "loopy.grid (%arg5, %arg6) in (%arg1, -3) {\n}",
    "loopy.grid () in () {\n}",
    "%0 = loopy.with(%arg5 = %arg2) : i32 -> i32 {\n  loopy.yield %arg5 : i32\n}",
    "%0:2 = loopy.with() -> (i32, i32) {\n  loopy.yield\n}",
    "%0 = loopy.load %arg3[%arg1 * 2 + 1, 3] : memref<4x4xf32>",
    "%0 = loopy.load %arg3[-symbol(%arg1), symbol(%arg1) floordiv 2] : memref<4x4xf32>",
    "%0 = loopy.double squares %arg0 : tensor<8x?xf32>",
    "%0 = loopy.double %arg4 : tensor<2xi8>",
    "%0 = loopy.shuffle %arg2 order([1, 0]) mode<exact> {tag} : (i32) -> i32",
]
REFUSED = [
    (f"%0 = {SLICE}".replace("[4,", "[9,"), "needs all"),
    (f"%0 = {SLICE}".replace("[0,", f"[{1 << 63},"), "does not fit in 64 bits"),
    ("loopy.grid (%i) in (1, 2) {}", "arguments of body"),
    (
        "%0 = loopy.repeat %i to %arg2 : i32 carry(%a = %arg2) -> (i32, i32) {}",
        "1 operand but 2 types",
    ),
    (
        "%0 = loopy.apply affine_map<(i)[n] -> (i + n)>(%arg1, %arg1)",
        "1 dimension and 1 symbol",
    ),
    ("%0 = loopy.apply affine_set<() : ()>()", "expected an affine map"),
    ("%0 = loopy.double squares %arg4 : tensor<2xi8>", "region cannot be built"),
    ("%0 = loopy.shuffle %arg2 order([1, 1]) : (i32) -> i32", "is_permutation"),
    ("%0 = loopy.shuffle %arg2 order(1) : (i32) -> i32", r"expected '\['"),
    ("%0 = loopy.shuffle %arg2 {mode = fat} : (i32) -> i32", "'fat'"),
    (
        '"loopy.grid"(%arg1) <{static_sizes = array<i64: 1>}> ({\n^bb0(%i: index):\n'
        "loopy.yield}) : (index) -> ()",
        "a value for each dynamic item",
    ),
]


@pytest.fixture
def loopy(make_dialect):
    return make_dialect(SPEC, "loopy")


def parsed(text):
    return ir.parse(f"{HEAD}\n{text}\nreturn\n}}")


def body_text(module):
    lines = str(module).strip().split("\n")
    start = next(i for i, line in enumerate(lines) if "func.func" in line)
    return "\n".join(line[4:] for line in lines[start + 1 : -3])


def test_text_reads_back_in_both_forms(loopy):
    for text in PRINTED:
        module = parsed(text)
        assert body_text(module) == text
        assert body_text(ir.parse(ir.to_text(module, generic=True))) == text


def test_mistakes_are_refused(loopy):
    for text, message in REFUSED:
        with pytest.raises(ir.Error, match=f":2:.*{message}"):
            parsed(text)


def test_a_map_takes_dimensions_and_symbols(loopy):
    module = parsed("%0 = loopy.apply affine_map<(i)[n] -> (i + n * 2)>(%arg1)[%arg1]")
    assert body_text(module) == "%0 = loopy.apply #map(%arg1)[%arg1]"
    _, _, op, _ = module.walk()
    assert op.map_.evaluate([1], [20]) == (41,)


def test_a_builder_takes_numbers_among_values(loopy):
    source, i = ir.Block([ir.TensorType([8, 8], ir.f32), ir.index]).arguments
    op = loopy.Slice(source, [0, i], [i, 2])
    assert op.result.type is ir.TensorType([None, 2], ir.f32)
    assert (op.offsets, op.static_offsets) == ((i,), (0, None))
    op.mixed_offsets = [1, 2]
    assert (op.mixed_offsets, op.mixed_sizes, op.offsets) == ((1, 2), (i, 2), ())


def test_a_builder_fills_an_implied_region(loopy):
    for element, name in (ir.f32, "arith.addf"), (ir.i8, "arith.addi"):
        op = loopy.Double(ir.Block([ir.TensorType([2], element)]).arguments[0])
        assert [each.name for each in op.body.entry] == [name, "loopy.yield"]


def test_a_changed_implied_region_is_printed(loopy):
    generic = ir.to_text(parsed("%0 = loopy.double %arg0 : tensor<8x?xf32>"), True)
    assert "arith.subf" in str(ir.parse(generic.replace("addf", "subf")))


def test_arguments_without_a_name_force_the_generic_form(loopy):
    text = '"loopy.with"() ({\n^bb0(%arg5: i32):\n  loopy.yield\n}) : () -> ()'
    assert body_text(parsed(text)) == text


def test_the_plain_form_is_read_too(loopy):
    plain = "%0 = loopy.shuffle %arg2 {mode = exact, order = array<i32: 1, 0>, tag}"
    assert body_text(parsed(f"{plain} : (i32) -> i32")) == PRINTED[-1]


def test_a_rule_passes_a_mixed_list_on(loopy):
    double = "%d = loopy.double %arg0 : tensor<8x?xf32>"
    module = parsed(f"{double}\n%0 = {SLICE.replace('%arg0', '%d')}")
    assert ir.rewrite(module, "slice-first") == 1
    assert f"{SLICE}\n%2 = loopy.double %1 : tensor<4x?xf32>" in body_text(module)


HOOKED = """
opgen: 1
dialect: hooked
ops:
  end: {traits: [terminator], operands: {x: f32}}
  twice:
    regions:
      body: {arguments: [f32], implied: "lambda x: end(arith.addf(x, x))"}
    parse: parse_twice
    print: print_twice
  apply:
    regions: {body: {blocks: one}}
    name_arguments: name_sides
    parse: parse_apply
    print: print_apply
"""
HOOKS = """
from opgen import ir

def parse_twice(p, cls):
    return p.create(cls, regions=[ir.Region()])

def print_twice(p, op):
    pass

def name_sides(op, region):
    return ["side", None, "side"]

def parse_apply(p, cls):
    block = ir.Block([ir.f32] * 3)
    step = p.create_unwritten(p.keyword(), block.arguments[:2], [ir.f32])
    block.append(step)
    block.append(p.create_unwritten("hooked.end", step.results))
    return p.create(cls, regions=[ir.Region([block])])

def print_apply(p, op):
    with p.indented():
        p.write(p.newline())
        p.region(op.body)
"""


@pytest.fixture
def hooked(make_dialect):
    return make_dialect({"ops.yaml": HOOKED, "hooks.py": HOOKS}, "hooked")


def test_hooks_leave_an_implied_region_out(hooked):
    module = parsed("hooked.twice")
    assert body_text(module) == "hooked.twice"
    changed = ir.to_text(module, generic=True).replace("addf", "subf")
    assert "arith.subf" in str(ir.parse(changed))


def test_hooks_fill_name_and_indent_a_region(hooked):
    module = parsed("hooked.apply arith.mulf")
    assert body_text(module).split("\n")[1:4] == [
        "  {",
        "  ^bb0(%side: f32, %arg5: f32, %side_0: f32):",
        "    %0 = arith.mulf %side, %arg5 : f32",
    ]
    assert "%side" not in ir.to_text(module, generic=True)
    with pytest.raises(ir.Error, match="operand"):
        parsed("hooked.apply arith.negf")


def test_an_array_of_maps_has_a_default(make_dialect):
    spec = """
        opgen: 1
        dialect: toy
        ops:
          nest:
            attributes:
              maps: Array[AffineMap] = "[affine_map<(i, j) -> (j)>]"
    """
    assert make_dialect(spec).Nest().maps == (ir.AffineMapAttr.selecting(2, [1]),)


def test_dense_integers_in_a_tensor_or_a_vector(make_dialect):
    spec = """
        opgen: 1
        dialect: toy
        ops:
          step:
            attributes:
              by: DenseInts[shaped, i64]
            format: attr-dict
    """
    assert "tensor<2xi64>" in str(make_dialect(spec).Step(by=[1, 2]))
    text = "toy.step {by = dense<3> : vector<2xi64>}"
    module = parsed(text)
    assert body_text(module) == text
    assert [op.by for op in module.walk() if op.name == "toy.step"] == [(3, 3)]
    with pytest.raises(ir.Error, match="a dense list of i64"):
        parsed(text.replace("2x", "2x2x"))

"""The tosa dialect, against MLIR and beside spirv.Tosa."""

import pytest
from mlir_opt import assert_agree, mlir_prints, opgen_prints
from mutants import disagreements, mutants
from test_bundled_ops import ENTRIES, OPERATORS, TOSA, op_classes

from opgen import ir, passes
from opgen.dialects import func, quant, tosa

OPS = {key: entry for key, entry in ENTRIES.items() if key.startswith("tosa.")}
Q8, QU8 = "!quant.uniform<i8:f32, 0.5>", "!quant.uniform<u8:f32, 0.5:128>"
BLOCKS = "!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>"
WINDOW = "pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(i32)"
CONV = f"1x5x5x3x{Q8} | 8x3x3x3x{Q8} | 8xi32 | 1xi8 | 1xi8"


def one_op(name, clauses, operands, result):
    """An operand is the inside of a tensor type, or a list for a constant shape."""
    arguments, lines, types = [], [], []
    for i, each in enumerate(operands.split(" | ")):
        if each.startswith("["):
            count = each.count(",") + 1
            types.append(f"!tosa.shape<{count}>")
            values = f"values(dense<{each}> : tensor<{count}xindex>)"
            lines.append(f"%v{i} = tosa.const_shape {values} : () -> {types[-1]}")
        else:
            types.append(f"tensor<{each}>")
            arguments.append(f"%v{i}: {types[-1]}")
    names = ", ".join(f"%v{i}" for i in range(len(types)))
    signature = f"({', '.join(types)}) -> tensor<{result}>"
    lines.append(f"%r = tosa.{name} {names} {clauses} : {signature}")
    return "\n".join([f"func.func @f({', '.join(arguments)}) {{", *lines, "return }"])


ACCEPTED = [
    ("abs", "", "*xf32", "2xf32"),
    ("abs", "{a.b}", f"?x{BLOCKS}", f"64x{BLOCKS}"),
    ("abs", "", "2x!tosa.mxint8", "2x!tosa.mxint8"),
    ("add", "", "?xf32 | 1xf32", "3xf32"),
    ("add", "", "*xf32 | 2xf32", "?xf32"),
    ("argmax", "axis(1) nan_mode<PROPAGATE>", "*xf32", "2xi8"),
    ("argmax", "axis(0) nan_mode<IGNORE>", "2xf32", "i32"),
    ("cast", "", "2xi8", f"?x{Q8}"),
    ("cast", "input_unsigned(false)", "32xf32", f"32x{BLOCKS}"),
    ("clamp", "min_val(3 : ui8) max_val(255 : ui8)", f"2x{QU8}", f"2x{QU8}"),
    ("concat", "axis(0)", "2xi8 | *xi8", "5xi8"),
    ("conv2d", WINDOW, CONV, "?x3x3x8xi32"),
    ("conv2d", f"{WINDOW} local_bound(false)", CONV, "*xi32"),
    ("matmul", "", "2x3xf32 | 5x3x4xf32 | 1xf32 | 1xf32", "5x2x4xf32"),
    ("pad", "", "*xi8 | [1, 1] | 1xi8", "5xi8"),
    ("reshape", "", "?xi8 | [2, -1]", "2x?xi8"),
    ("reverse", "axis(1)", "*xi8", "*xi8"),
    ("slice", "", "8xi8 | [7] | [3]", "4xi8"),
    ("tile", "", "*xi8 | [-1]", "7xi8"),
    (
        "resize",
        "mode<BILINEAR>",
        "1x2x2x3xf32 | [1, 0, 1, 3] | [0, 0] | [0, 0]",
        "*xi8",
    ),
]
REFUSED = [
    ("abs", "", "0xf32", "0xf32"),
    ("abs", "", "2xsi8", "2xsi8"),
    ("abs", "", f"31x{BLOCKS}", f"31x{BLOCKS}"),
    ("abs", "", f"2x{Q8}", "2xi8"),
    ("add", "", "?xf32 | 2xf32", "3xf32"),
    ("add", "", "*xf32 | 2xf32", "2x2xf32"),
    ("argmax", "nan_mode<IGNORE> axis(0)", "2xf32", "i32"),
    ("argmax", "axis(0) {nan_mode = #tosa.nan_mode<IGNORE>}", "2xf32", "i32"),
    ("cast", "input_unsigned(true)", "2xf32", "2xi8"),
    ("clamp", "min_val(3 : i8) max_val(5 : i8)", f"2x{QU8}", f"2x{QU8}"),
    ("concat", "axis(0)", "2xi8 | *xi8", "5x2xi8"),
    ("conv2d", WINDOW, CONV, "1x3x4x8xi32"),
    ("reshape", "", "6xi8 | [-1, -1]", "?x?xi8"),
    ("reshape", "", "6xi8 | [2, 3]", "3x2xi8"),
    ("transpose", "perms([1, 1])", "*xi8", "*xi8"),
]
OTHERS = [
    'tosa.variable "private" @a {a.b} = dense<1.0> : tensor<2xf32>',
    "tosa.variable @a : vector<2xf32>",
    "%0 = tosa.const values(dense<1> : tensor<2xui8>) : () -> " f"tensor<2x{QU8}>",
    "%0 = tosa.const values(dense_resource<__elided__> : tensor<2xi8>) : () -> tensor<2xi8>",
    "%0 = tosa.const_shape values(dense<> : tensor<0xindex>) : () -> !tosa.shape<0>",
    f"func.func private @f({BLOCKS[:-1]}, {{1.0, 2.0}}>)",
    """module attributes {a.a = [#tosa.conv_quant<weight_zp = 1, input_zp = -2>,
      #tosa.unary_quant<input_zp = 1, output_zp = 2>, #tosa.pad_quant<input_zp = 1>,
      #tosa.matmul_quant<a_zp = 1, b_zp = 1>, #tosa.prof<pro_fp>, #tosa.ext<mx_int8>],
      tosa.target_env = #tosa.target_env<specification_version = "1.1.draft",
        level = "8k", profiles = [pro_int, pro_fp], extensions = [int16]>} {}""",
]


def test_no_op_of_mlir_is_missing(needs_module):
    theirs = vars(needs_module("iree.compiler.dialects.tosa")).values()
    names = {cls.OPERATION_NAME for cls in theirs if hasattr(cls, "OPERATION_NAME")}
    assert set(op_classes("tosa")) == {n for n in names if n.startswith("tosa.")}


def test_each_operator_has_one_base_for_both_dialects():
    shared = [
        [base for base in entry["extends"] if base.startswith("tosa.")]
        for entry in TOSA.values()
    ]
    assert shared == [[f"tosa.{name}"] for name in OPERATORS]
    last = [entry["extends"][-1] for entry in OPS.values() if "summary" not in entry]
    assert sorted(last) == sorted(OPERATORS)


def test_variants_get_mlirs_verdict_and_text(tool):
    accepted = [one_op(*case) for case in ACCEPTED] + OTHERS
    assert assert_agree(tool("iree-opt"), accepted) == len(accepted)
    assert assert_agree(tool("iree-opt"), [one_op(*case) for case in REFUSED]) == 0


def test_mutants_get_mlirs_verdict(tool):
    examples = [entry["example"] for entry in OPS.values()]
    assert disagreements(tool("iree-opt"), mutants(examples, 1, seed=0)) == []


def test_attributes_are_also_read_from_a_dictionary():
    plain = one_op(
        "reduce_max", "{axis = 0 : i32, nan_mode = IGNORE}", "2xf32", "1xf32"
    )
    own = one_op("reduce_max", "axis(0) nan_mode<IGNORE>", "2xf32", "1xf32")
    assert opgen_prints(plain) == opgen_prints(own) != ""


def test_a_shape_cannot_be_an_argument():
    with pytest.raises(ir.Error, match="a shape must come from"):
        ir.parse("""func.func @f(%x: tensor<2xi8>, %s: !tosa.shape<1>) {
          %0 = tosa.tile %x, %s : (tensor<2xi8>, !tosa.shape<1>) -> tensor<4xi8>
          return }""")


def test_a_variable_keeps_a_type_that_its_initial_value_lacks():
    source = """"tosa.variable"() <{initial_value = dense<1> : tensor<3xi8>,
      sym_name = "a", type = f32, var_shape = dense<2> : tensor<1xindex>}> : () -> ()"""
    assert "type = f32" in opgen_prints(source)


# These have results that no operand tells, or no results.
NOT_INFERRED = """assert_equal_shape cond_if custom reshape_block_scaled
    row_gather_block_scaled variable variable_read variable_write while_loop yield""".split()


@pytest.mark.parametrize("key", [k for k in OPS if k[5:] not in NOT_INFERRED])
def test_builder_infers_the_types_of_the_example(key):
    model = next(op for op in ir.parse(OPS[key]["example"]).walk() if op.name == key)
    operands = list(model.operands)
    if isinstance(model, tosa.Concat | tosa.ConcatShape):
        operands = [operands]
    attributes = {name: getattr(model, name) for name in model.properties}
    if key.startswith(("tosa.cast", "tosa.rescale")):
        attributes["element_type"] = model.results[0].type.element
    built = type(model)(*operands, **attributes)
    assert [r.type for r in built.results] == [r.type for r in model.results]


def arguments(*types):
    text = ", ".join(f"%a{i}: tensor<{each}>" for i, each in enumerate(types))
    module = ir.parse(f"func.func @f({text}) {{ return }}")
    function = next(op for op in module.walk() if isinstance(op, func.Func))
    return module, function.body


def test_builders_keep_what_is_known_of_a_dynamic_shape(tool):
    module, body = arguments("?x3xf32", "2x?xf32", "*xf32")
    x, y, unranked = body.arguments
    with ir.InsertionPoint(body):
        rows = tosa.Dim(x, axis=0)
        sizes = tosa.ConcatShape([rows, tosa.ConstShape.of([3])])
        built = [
            tosa.Add(x, y),
            tosa.Add(x, unranked),
            tosa.Reshape(x, sizes),
            tosa.Reshape(x, tosa.ConstShape.of([-1, 1, 3])),
            tosa.Tile(x, sizes),
            tosa.Slice(x, tosa.ConstShape.of([0, 1]), tosa.ConstShape.of([4, -1])),
            tosa.ReduceSum(unranked, axis=1),
        ]
    shapes = ["2x3", "?x3", "?x?", "?x1x3", "?x?", "4x2", "*"]
    assert [str(op.output.type) for op in built] == [f"tensor<{s}xf32>" for s in shapes]
    assert assert_agree(tool("iree-opt"), [ir.to_text(module)]) == 1


def test_a_quantized_constant_holds_its_stored_numbers():
    element = quant.Uniform.per_tensor(ir.i8, ir.f32, 0.5)
    constant = tosa.Const.tensor([[1, 2]], element)
    assert constant.output.type is ir.TensorType([1, 2], element)
    assert constant.values.type is ir.TensorType([1, 2], ir.i8)


def test_a_constant_zero_point_is_checked():
    x, one = tosa.Const.tensor([1, 2], ir.i16), tosa.Const.tensor(1, ir.i16)
    with pytest.raises(ir.Error, match="is_zero"):
        tosa.Negate(x, one, one)


def reshaped(build):
    """Return a function that reshapes its argument to a shape, after canonicalization."""
    module, body = arguments("?xf32")
    with ir.InsertionPoint(body):
        result = tosa.Reshape(body.arguments[0], build(tosa.ConstShape.of))
        tosa.Custom(
            [result],
            operator_name="use",
            domain_name="",
            implementation_attrs="",
            result_types=[],
        )
    passes.canonicalize(module)
    module.verify()
    return result.shape.defining_op


@pytest.mark.parametrize(
    ("build", "sizes"),
    [
        (lambda of: tosa.AddShape(of([1, 2]), of([3, 4])), (4, 6)),
        (lambda of: tosa.DivCeilShape(of([7, 8]), of([2, 2])), (4, 4)),
        (lambda of: tosa.Log2CeilShape(tosa.Exp2Shape(of([3]))), (3,)),
        (lambda of: tosa.ConcatShape([of([1]), of([2, 2])]), (1, 2, 2)),
        (
            lambda of: tosa.SliceShape(
                of([4, 5, 6]), *[tosa.Const.tensor(n, ir.i32) for n in (1, 2)]
            ),
            (5, 6),
        ),
    ],
)
def test_shapes_fold_to_a_constant(build, sizes):
    assert reshaped(build).values.values == sizes


def test_an_undefined_shape_is_not_folded():
    assert isinstance(
        reshaped(lambda of: tosa.ModShape(of([1]), of([0]))), tosa.ModShape
    )


def test_equal_constants_are_merged_as_in_mlir(tool):
    source = """func.func @f() -> (tensor<i8>, tensor<i8>, tensor<i8>) {
      %0 = tosa.const values(dense<1> : tensor<i8>) : () -> tensor<i8>
      %1 = tosa.const values(dense<1> : tensor<i8>) : () -> tensor<i8>
      %2 = tosa.const values(dense<2> : tensor<i8>) : () -> tensor<i8>
      return %0, %1, %2 : tensor<i8>, tensor<i8>, tensor<i8> }"""
    for name in ("cse", "canonicalize"):
        module = ir.parse(source)
        getattr(passes, name)(module)
        theirs = mlir_prints(tool("iree-opt"), [source], f"--{name}")
        assert [ir.to_text(module).strip()] == theirs


def test_another_dialects_op_folds_a_tosa_constant():
    module = ir.parse("""func.func @f() -> tensor<i8> {
      %0 = tosa.const values(dense<3> : tensor<i8>) : () -> tensor<i8>
      %1 = arith.addi %0, %0 : tensor<i8>
      return %1 : tensor<i8> }""")
    passes.canonicalize(module)
    assert "dense<6>" in ir.to_text(module)

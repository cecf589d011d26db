"""Whatever `spv.serialize` writes passes `spirv-val`, and has TOSA's constants."""

import random

import pytest
from binaries import module_of, ops_of, validate

from opgen import ir, spec, spv
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.spec.source.schema import bundled_defs
from opgen.spv import limits

ELEMENTS = "i1 i8 si8 ui8 i16 i32 si32 i64 f16 bf16 f32 f64 f8E4M3FN f8E5M2".split()
SHAPES = ["1", "4", "2x3", "1x2x4", "?", "?x?", "*"]
STORAGE = ["UniformConstant", "Private", "Workgroup", "Input", "Output", "Image"]
LOCATIONS = [
    "",
    'loc("layer")',
    'loc("a.py":1:2)',
    'loc("op"(fused<"tensor">["t"]))',
    'loc(fused<"tensor 1">["t"])',
    'loc(fused<"tensor 7">["t"])',
]


def rarely(rng, usual, unusual):
    return rng.choice(list(unusual)) if rng.random() < 0.07 else usual


def tensor(rng):
    return f"!spirv.arm.tensor<{rng.choice(SHAPES)}x{rng.choice(ELEMENTS)}>"


def any_type(rng):
    element, kind = rng.choice(ELEMENTS), rng.randrange(9)
    if kind == 0:
        return f"!spirv.struct<({any_type(rng)}, {any_type(rng)})>"
    if kind == 1:
        return f"!spirv.ptr<{any_type(rng)}, {rng.choice(STORAGE)}>"
    if kind == 2:
        return f"vector<{rng.choice([2, 4, 8, 16])}x{element}>"
    return element if kind == 3 else tensor(rng)


def number(rng, element):
    if element == "i1":
        return rng.choice(["true", "false"])
    return rng.choice(["0.0", "-1.5"] if "f" in element else ["0", "7"])


def random_lines(rng, name, id):
    """A few ops that define `name`, or names that start with it."""
    element, shape = rng.choice(ELEMENTS), rng.choice(SHAPES[:4])
    value, size = number(rng, element), rng.choice([2, 3, 8])
    typed = value if element == "i1" else f"{value} : {element}"
    static = f"!spirv.arm.tensor<{shape}x{element}>"
    vector = f"vector<{size}x{element}>"
    filled = rarely(rng, static, [f"!spirv.arm.tensor<{s}x{element}>" for s in "?*"])
    whole = rarely(rng, vector, [static])
    half = "!spirv.arm.tensor<1x2x2xf32>"
    pair = f"!spirv.struct<({half}, {half})>"
    path = rarely(rng, "1 : i32", ["0 : i32, 1 : i32"])
    return rng.choice(
        [
            [f"{name} = spirv.Constant {typed}"],
            [f"{name} = spirv.Constant dense<{value}> : {static}"],
            [f"{name} = spirv.EXT.ConstantCompositeReplicate [{typed}] : {filled}"],
            [f"{name} = spirv.EXT.ConstantCompositeReplicate [{typed}] : {vector}"],
            [f"{name} = spirv.ARM.GraphConstant id = {id} : {tensor(rng)}"],
            [
                f"{name} = spirv.Constant dense<{value}> : {whole}",
                f"{name}e = spirv.CompositeExtract {name}[0 : i32] : {whole}",
            ],
            [
                f"{name} = spirv.Constant dense<1.0> : {half}",
                f"{name}f = spirv.Tosa.RFFT2D local_bound = false, {name}"
                f" : {half} -> {pair}",
                f"{name}e = spirv.CompositeExtract {name}f[{path}] : {pair}",
            ],
        ]
    )


def random_graph(rng, index):
    type, lines = tensor(rng), []
    for role in "io":
        place = f"bind({rng.randrange(2)}, {rng.randrange(9)})"
        place = rarely(rng, place, [place, "", "{binding = 1 : i32}"])
        lines.append(
            f"spirv.GlobalVariable @{role}{index} {place}"
            f" : !spirv.ptr<{type}, UniformConstant> {rng.choice(LOCATIONS)}"
        )
    lines.append(f"spirv.ARM.GraphEntryPoint @g{index}, @i{index}, @o{index}")
    argument = f"%x: {type} {rng.choice(LOCATIONS)}"
    lines.append(f"spirv.ARM.Graph @g{index}({argument}) -> {type} {{")
    for n in range(rng.randrange(5)):
        ops = random_lines(rng, f"%v{n}", 10 * index + n)
        lines += [f"{op} {rng.choice(LOCATIONS)}" for op in ops]
    return [*lines, f"spirv.ARM.GraphOutputs %x : {type}", "}"]


def random_module(rng):
    addressing = rarely(rng, "Logical", spirv.AddressingModelAttr.cases)
    memory = rarely(rng, rng.choice(["Vulkan", "GLSL450"]), spirv.MemoryModelAttr.cases)
    version = rng.choice(list(spirv.VersionAttr.cases))
    stated = [
        ", ".join(rng.sample(list(enum.cases), rng.randrange(4)))
        for enum in (spirv.CapabilityAttr, spirv.ExtensionAttr)
    ]
    lines = [
        f"spirv.module {addressing} {memory}",
        f"requires #spirv.vce<{version}, [{stated[0]}], [{stated[1]}]> {{",
    ]
    if rng.random() < 0.4:
        others = set(spirv.StorageClassAttr.cases) - {"Function", "Generic"}
        storage = rarely(rng, rng.choice(STORAGE), sorted(others))
        place = rarely(rng, "", ["bind(3, 0)"])
        type = f"!spirv.ptr<{any_type(rng)}, {storage}>"
        lines.append(f"spirv.GlobalVariable @extra {place} : {type}")
    for index in range(rng.randint(1, 2)):
        lines += random_graph(rng, index)
    return "\n".join([*lines, "}"])


@pytest.mark.parametrize("seed", range(4))
def test_a_random_module_is_refused_or_valid(tool, seed):
    rng, written = random.Random(seed), 0
    for _ in range(60):
        module, debug_info = ir.parse(random_module(rng)), rng.random() < 0.5
        try:
            data = spv.serialize(module, debug_info=debug_info)
        except ir.Error:
            continue
        written += 1
        validate(tool, data)
        validate(tool, spv.serialize(spv.deserialize(data), debug_info=debug_info))
    assert 20 <= written < 60


def requiring(memory_model, capabilities=(), extensions=()):
    module = module_of(lambda x: x, spirv.Tensor([2], ir.i32))
    module.memory_model = memory_model
    module.vce_triple = spirv.Vce("v1.0", capabilities, extensions)
    return module


@pytest.mark.parametrize("memory_model", ["Vulkan", "GLSL450"])
def test_each_capability_is_refused_or_gets_what_it_needs(tool, memory_model):
    numbers, refused = set(spirv.CapabilityAttr.cases.values()), []
    for name in map(spirv.CapabilityAttr.from_number, numbers):
        try:
            data = spv.serialize(requiring(memory_model, [name]))
        except ir.Error as error:
            assert name in error.message
            refused.append(name)
        else:
            validate(tool, data)
    assert "Kernel" in refused
    assert len(refused) < 25


def test_each_extension_gets_its_version(tool):
    for name in spirv.ExtensionAttr.cases:
        validate(tool, spv.serialize(requiring("GLSL450", [], [name])))


def test_no_extension_is_added_where_another_will_do():
    module = requiring("Vulkan", ["FragmentDensityEXT"], ["SPV_NV_shading_rate"])
    assert b"SPV_EXT_fragment" not in spv.serialize(module)


@pytest.mark.parametrize("storage", STORAGE[1:])
def test_each_unbound_variable_is_refused_or_valid(tool, storage):
    rng, written = random.Random(0), 0
    for _ in range(25):
        module = requiring("Vulkan")
        type = ir.parse_type(f"!spirv.ptr<{any_type(rng)}, {storage}>")
        with ir.InsertionPoint(module.body):
            spirv.GlobalVariable(sym_name="extra", type=type)
        try:
            data = spv.serialize(module)
        except ir.Error as error:
            assert "@extra cannot hold" in error.message
        else:
            written += 1
            validate(tool, data)
    assert written >= 10


def test_the_ids_are_bounded(monkeypatch):
    monkeypatch.setattr(limits, "ID_BOUND", 100)
    module = module_of(lambda: spirv.Constant.tensor(list(range(100)), ir.i32))
    with pytest.raises(ir.Error, match="at most 100; make its large constants"):
        spv.serialize(module)


# The inputs that TOSA 1.0.1 marks as compile-time constants.
CONSTANT = {
    "AvgPool2D": "input_zp output_zp",
    "Conv2D": "input_zp weight_zp",
    "Conv3D": "input_zp weight_zp",
    "DepthwiseConv2D": "input_zp weight_zp",
    "MatMul": "A_zp B_zp",
    "Mul": "shift",
    "Negate": "input1_zp output_zp",
    "Pad": "padding pad_const",
    "Rescale": "multiplier shift input_zp output_zp",
    "Reshape": "shape",
    "Resize": "scale offset border",
    "Slice": "start size",
    "Table": "table",
    "Tile": "multiples",
    "TransposeConv2D": "input_zp weight_zp",
}


def test_exactly_tosas_constant_operands_must_be_constant():
    (dialect,) = spec.load([bundled_defs() / "spirv"])
    found = {}
    for entry in (op for op in dialect.ops if op.instruction_set):
        for index, operand in enumerate(entry.operands):
            (graph,) = ops_of(ir.parse(entry.example.text), spirv.Graph)
            op = next(op for op in graph.walk() if op.name == entry.name)
            with ir.InsertionPoint.before(op):
                op.set_operand(index, tosa.Reverse(op.operands[index], axis=0).output)
            module = spv.make_module(graph)
            try:
                spv.serialize(module)
            except ir.Error as error:
                assert error.message == (
                    f"{op.name}: {operand.name} must be a constant in a binary, "
                    "but is the result of spirv.Tosa.Reverse"
                )
                found.setdefault(type(op).__name__, []).append(operand.name)
    assert {name: " ".join(each) for name, each in found.items()} == CONSTANT


def test_any_constant_will_do_but_not_an_input(tool):
    one = spirv.Tensor([1], ir.i8)

    def negate(x):
        stored = spirv.GraphConstant(graph_constant_id=0, result_type=one)
        filled = spirv.ConstantCompositeReplicate(value=3, result_type=one)
        return tosa.Negate(x, stored, filled)

    validate(tool, spv.serialize(module_of(negate, one)))
    with pytest.raises(ir.Error, match="input1_zp must be .* an input of the graph"):
        spv.serialize(module_of(lambda x: tosa.Negate(x, x, x), one))


def test_your_own_op_can_ask_for_constants(make_dialect):
    toy = make_dialect("""
        opgen: 1
        dialect: toy
        ops:
          Mix:
            extends: spirv.Tosa
            instruction_set: TOY.1
            opcode: 0
            constant_operands: [in]
            operands: {x: X & spirv.Tensor, in: "Variadic[X]"}
            results: {output: X}
        """)
    one = spirv.Tensor([1], ir.i8)

    def mix(x, *more):
        return toy.ops.Mix(x, [spirv.Constant.tensor(1, ir.i8), *more])

    assert b"TOY.1" in spv.serialize(module_of(mix, one))
    with pytest.raises(ir.Error, match="must be a constant"):
        spv.serialize(module_of(mix, one, one))


def test_set_outputs_follows_the_arguments():
    small, large = spirv.Tensor([1], ir.i8), spirv.Tensor([4], ir.i8)
    graph = spirv.Graph.with_inputs("g", small)
    abi = {"spirv.interface_var_abi": spirv.InterfaceVarAbi(2, 5)}
    graph.arg_attrs = [abi]
    graph.body.arguments[0].set_type(large)
    graph.set_outputs(graph.body.entry.add_argument(small))
    graph.verify()
    assert graph.function_type == ir.FunctionType([large, small], [small])
    assert [dict(each) for each in graph.arg_attrs] == [abi, {}]
    graph.body.entry.erase_argument(0)
    graph.set_outputs(*graph.body.arguments)
    graph.verify()
    assert graph.function_type == ir.FunctionType([small], [small])

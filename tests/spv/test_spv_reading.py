"""`spv.deserialize` on odd and broken binaries."""

import random
import re
import struct

import pytest
from binaries import join, module_of, ops_of, split

from opgen import ir, spv
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.spv import opcodes as o
from opgen.spv.words import string_words


def network(x):
    weights = spirv.GraphConstant(graph_constant_id=0, result_type=x.type)
    mask = spirv.Constant.tensor([[1, 2, 3], [4, 5, 6]], ir.i8)
    for operand in (weights, mask, mask):
        x = tosa.BitwiseAnd(x, operand)
    return tosa.ReduceMax(x, axis=1, nan_mode="Ignore")


GOOD = spv.serialize(module_of(network, spirv.Tensor([2, 3], ir.i8)))
HEADER, INSTRUCTIONS = split(GOOD)
ROOMY = [*HEADER[:3], 100_000, 0]


def position(opcode, nth=0):
    return [i for i, each in enumerate(INSTRUCTIONS) if each[0] == opcode][nth]


def find(opcode, nth=0):
    return INSTRUCTIONS[position(opcode, nth)]


def offset(instructions, index):
    return 5 + sum(map(len, instructions[:index]))


def message(data):
    with pytest.raises(ir.Error) as caught:
        spv.deserialize(data, "m.spv")
    assert caught.value.location.file == "m.spv"
    return caught.value.message


def with_definitions(extra):
    at = position(o.GRAPH_ENTRY_POINT_ARM)
    return join(ROOMY, [*INSTRUCTIONS[:at], *extra, *INSTRUCTIONS[at:]])


BYTE, WORD = (each[1] for each in INSTRUCTIONS if each[0] == o.TYPE_INT)
ONE = next(each[2] for each in INSTRUCTIONS if each[:2] + each[3:] == [43, WORD, 1])
TENSOR = find(o.TYPE_TENSOR_ARM)[1]


def test_both_byte_orders_are_read():
    count = len(GOOD) // 4
    swapped = struct.pack(f">{count}I", *struct.unpack(f"<{count}I", GOOD))
    assert spv.serialize(spv.deserialize(swapped)) == GOOD


def test_a_huge_bound_costs_nothing():
    data = join([*HEADER[:3], 0xFFFFFFFF, 0], INSTRUCTIONS)
    assert spv.serialize(spv.deserialize(data)) == GOOD


def test_names_are_made_up_where_they_lack_or_clash():
    renamed = [
        [o.NAME, each[1], *string_words("main")] if each[0] == o.NAME else each
        for each in INSTRUCTIONS
    ]
    for instructions in (renamed, [e for e in INSTRUCTIONS if e[0] != o.NAME]):
        symbols = ir.SymbolTable(spv.deserialize(join(HEADER, instructions)))
        assert len(symbols) == 3
        assert isinstance(symbols["main"], spirv.Graph)


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        (b"", "word 0: the input is empty"),
        (b"module {}", "word 0: not SPIR-V"),
        (GOOD[:-1], f"word {len(GOOD) // 4 - 1}: cut short"),
        (GOOD[:12], "word 3: cut short"),
        (join([HEADER[0], 0x20000, *HEADER[2:]], []), "word 1: version 2.0"),
        (GOOD[:20] + b"\x11\0\0\0", "word 5: OpCapability has a word count of 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_frame_is_explained(data, wanted):
    assert message(data).startswith(wanted)


def test_no_prefix_is_a_module():
    for end in range(0, len(GOOD), 4):
        assert re.match(r"word \d+: ", message(GOOD[:end]))


@pytest.mark.parametrize(
    ("extra", "wanted"),
    [
        ([54, 1, 900, 0, 1], "OpFunction is not supported"),
        ([60_000], "the instruction with opcode 60000 is not supported"),
        ([o.DECORATE, 1, 11, 0], "OpDecorate: decoration BuiltIn is not supported"),
        ([o.DECORATE, BYTE, 33, 0], "is not a variable"),
        ([o.CAPABILITY, 99_999], "99999 is not a value of Capability"),
        ([o.EXTENSION, *string_words("SPV_NEW")], "'SPV_NEW' is not supported"),
        ([o.EXTENSION, 0x41414141], "its string has no end"),
        ([o.TYPE_INT, 900, 4, 0], "no type with 4 bits"),
        ([o.TYPE_INT, 900, 8], "has 2 operands, and takes at least 3"),
        ([o.TYPE_BOOL, BYTE], f"%{BYTE} is defined twice"),
        ([o.TYPE_BOOL, 100_000], "outside the header's bound"),
        ([o.TYPE_STRUCT, 900, 900], "%900 should be a scalar"),
        ([o.CONSTANT, BYTE, 900, 1, 2], "i8 does not take 2 words"),
        ([o.CONSTANT_COMPOSITE, TENSOR, 900, ONE], "does not have 1 constituents"),
        ([o.CONSTANT_COMPOSITE, TENSOR, 900, ONE, ONE], "cannot be a constituent"),
        ([o.GRAPH_CONSTANT_ARM, TENSOR, 900, 0], "constant id 0 is used twice"),
        ([o.GRAPH_END_ARM], "OpGraphEndARM must be inside a graph"),
        (find(o.MEMORY_MODEL), "the module has one already"),
        (find(o.EXT_INST), "is not supported outside a graph"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_definition_is_named_with_its_offset(extra, wanted):
    found = message(with_definitions([extra]))
    at = offset(INSTRUCTIONS, position(o.GRAPH_ENTRY_POINT_ARM))
    assert found.startswith(f"word {at}: ")
    assert wanted in found


# The third instruction repeats the second, so it takes the fast path.
@pytest.mark.parametrize(
    ("opcode", "nth", "index", "word", "wanted"),
    [
        (o.EXT_INST, 0, 4, 999, "instruction 999 of the set 'TOSA.001000.1'"),
        (o.EXT_INST, 0, 4, 20, "spirv.Tosa.LogicalAnd: "),
        (o.EXT_INST, 0, 4, 32, "spirv.Tosa.BitwiseNot: "),
        (o.EXT_INST, 2, 2, BYTE, "is defined twice"),
        (o.EXT_INST, 2, 5, 900, "%900 should be a value of this graph"),
        (o.EXT_INST, 2, 6, ONE, "spirv.Tosa.BitwiseAnd: "),
        (o.EXT_INST, 2, 1, WORD, "spirv.Tosa.BitwiseAnd: "),
        (o.EXT_INST, 3, 5, find(o.GRAPH_INPUT_ARM)[2], "is not a constant"),
        (o.EXT_INST, 3, 6, find(o.GRAPH_INPUT_ARM)[3], "0 is not a value of NanMode"),
        (o.GRAPH_INPUT_ARM, 0, 3, ONE, "there is no input 1"),
        (o.GRAPH_SET_OUTPUT_ARM, 0, 2, ONE, "there is no output 1"),
        (o.GRAPH_ENTRY_POINT_ARM, 0, 1, BYTE, "is not a graph"),
    ],
)
def test_a_bad_operand_is_named_with_its_offset(opcode, nth, index, word, wanted):
    instructions = [list(each) for each in INSTRUCTIONS]
    instructions[position(opcode, nth)][index] = word
    found = message(join(ROOMY, instructions))
    assert found.startswith(f"word {offset(instructions, position(opcode, nth))}: ")
    assert wanted in found


def test_an_invalid_module_opens_unverified():
    instructions = [list(each) for each in INSTRUCTIONS]
    instructions[position(o.EXT_INST)][4] = 20
    module = spv.deserialize(join(HEADER, instructions), verify=False)
    assert len(ops_of(module, tosa.LogicalAnd)) == 1


def test_doubling_constants_are_stopped():
    two = [o.CONSTANT, WORD, 900, 2]
    numbers = [[o.CONSTANT, BYTE, 901, 1], [o.CONSTANT, BYTE, 902, 2]]
    extra, parts = [two, *numbers], [901, 902]
    for rank in range(1, 60):
        length, array, shape, type, whole = range(1000 + 5 * rank, 1005 + 5 * rank)
        extra += [
            [o.CONSTANT, WORD, length, rank],
            [o.TYPE_ARRAY, array, WORD, length],
            [o.CONSTANT_COMPOSITE, array, shape, *[900] * rank],
            [o.TYPE_TENSOR_ARM, type, BYTE, length, shape],
            [o.CONSTANT_COMPOSITE, type, whole, *parts],
        ]
        parts = [whole, whole]
    assert "bytes written out" in message(with_definitions(extra))


def test_types_cannot_nest_or_rank_without_end():
    nested = [[o.TYPE_STRUCT, 1000, BYTE]]
    nested += [[o.TYPE_STRUCT, id + 1, id] for id in range(1000, 3000)]
    assert "nest at most 64" in message(with_definitions(nested))
    ranked = [[o.CONSTANT, WORD, 900, 1 << 31], [o.TYPE_TENSOR_ARM, 901, BYTE, 900]]
    assert "the most is 256" in message(with_definitions(ranked))


def outcome(data):
    try:
        return ir.to_text(spv.deserialize(data))
    except ir.Error as error:
        assert re.match(r"word \d+: ", error.message)
        return error.message


def test_the_fast_path_agrees_with_the_general_one(monkeypatch):
    rng, inputs = random.Random(0), []
    for _ in range(600):
        instructions = [list(each) for each in INSTRUCTIONS]
        target = rng.choice(
            [instructions[position(o.EXT_INST, 2)], rng.choice(instructions)]
        )
        target[rng.randrange(len(target))] = rng.randrange(HEADER[3] + 1)
        inputs.append(join(HEADER, instructions))
    fast = list(map(outcome, inputs))
    monkeypatch.setattr(
        "opgen.spv.reading.graphs.GraphReader.repeats", lambda _, w, at: at
    )
    assert fast == list(map(outcome, inputs))
    assert 0 < sum(each.startswith("word") for each in fast) < len(fast)


def test_the_converters_source_positions_become_locations(shared):
    data = (shared / "cases/binary/x_two_outputs_debug.spv").read_bytes()
    module = spv.deserialize(data)
    places = {op.name: op.location for op in module.walk()}
    assert places["spirv.Tosa.Add"] == ir.FileLocation("two_outputs.mlir", 2, 8)
    assert places["spirv.Tosa.Greater"] == ir.FileLocation("two_outputs.mlir", 3, 8)
    assert places["spirv.GlobalVariable"] == ir.FileLocation("two_outputs.mlir", 1, 1)

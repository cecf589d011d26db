"""Our numbers and operand orders, against Khronos's grammar files."""

import json
import os
import sys
from pathlib import Path

import pytest
from binaries import ops_of

from opgen import ir, spec
from opgen.dialects import spirv
from opgen.dialects.spirv import _binary
from opgen.spec.source.schema import bundled_defs
from opgen.spv import opcodes, scalars
from opgen.spv.reading import spelling

# Where .ci/run installs conda-forge's spirv-headers.
GRAMMARS = Path(sys.prefix, "spirv-headers/include/spirv/unified1")
pytestmark = pytest.mark.skipif(
    not GRAMMARS.is_dir() and os.environ.get("CI") != "true",
    reason="spirv-headers is missing",
)


@pytest.fixture(scope="module")
def core():
    return json.loads((GRAMMARS / "spirv.core.grammar.json").read_text())


@pytest.fixture(scope="module")
def ops():
    (dialect,) = spec.load([bundled_defs() / "spirv"])
    return dialect.ops


def plain(name):
    return name.replace("_", "").lower()


def cases(core, kind):
    (found,) = (each for each in core["operand_kinds"] if each["kind"] == kind)
    return {
        name: each["value"]
        for each in found["enumerants"]
        for name in (each["enumerant"], *each.get("aliases", ()))
    }


def test_tosa_opcodes_and_operand_orders(ops):
    grammar = json.loads((GRAMMARS / "extinst.tosa.001000.1.grammar.json").read_text())
    theirs = {
        each["opcode"]: (plain(each["opname"]), [o["name"] for o in each["operands"]])
        for each in grammar["instructions"]
    }
    # MLIR gives Select's operands telling names.
    theirs[44] = "select", ["condition", "true_value", "false_value"]
    by_name, ours = {op.name: op for op in ops}, {}
    for opcode, (cls, codec) in _binary.INSTRUCTIONS["TOSA.001000.1"].items():
        order = _written_order(codec, ir.parse(by_name[cls.name].example.text), cls)
        operands = [each.name for each in by_name[cls.name].operands]
        ours[opcode] = plain(cls.__name__), order + operands
    assert ours == theirs


def _written_order(codec, example, cls):
    """The attributes, in the order in which the generated encoder asks for them."""
    asked, properties = [], ops_of(example, cls)[0].properties

    class Spy(dict):
        def __missing__(self, name):
            asked.append(name)
            return properties[name]

        constant = word = staticmethod(lambda value: len(asked))

    assert codec.encode(Spy(), Spy()) == list(range(1, codec.size + 1))
    return asked


def test_core_opcodes(core):
    theirs = {
        plain(each["opname"][2:]): each["opcode"] for each in core["instructions"]
    }
    ours = {plain(k): v for k, v in vars(opcodes).items() if isinstance(v, int)}
    assert ours == {name: theirs[name] for name in ours}
    decorations = {plain(k): v for k, v in cases(core, "Decoration").items()}
    assert all(decorations[plain(k)] == v for k, v in opcodes.DECORATIONS.items())
    assert [
        spirv.Graph.opcode,
        spirv.GraphConstant.opcode,
        spirv.ConstantCompositeReplicate.opcode,
    ] == [
        theirs[name]
        for name in ("grapharm", "graphconstantarm", "constantcompositereplicateext")
    ]


def test_the_names_in_errors(core):
    for each in core["instructions"]:
        if each["opcode"] < 1000:
            assert spelling.instruction_name(each["opcode"]) == each["opname"]
    for name, value in cases(core, "Decoration").items():
        if value < 1000:
            assert spelling.decoration_name(value) == f"decoration {name}"


@pytest.mark.parametrize(
    "kind", ["Capability", "StorageClass", "AddressingModel", "MemoryModel"]
)
def test_enum_values(core, kind):
    theirs, ours = cases(core, kind), getattr(spirv, f"{kind}Attr").cases
    # Ours may be newer than the package.
    common = ours.keys() & theirs.keys()
    assert len(common) > 0.9 * len(ours)
    assert {name: ours[name] for name in common} == {n: theirs[n] for n in common}


def test_float_encodings(core):
    theirs = cases(core, "FPEncoding")
    assert [scalars.SCALARS[t][0][2] for t in (ir.bf16, ir.f8E4M3FN, ir.f8E5M2)] == [
        theirs[name] for name in ("BFloat16KHR", "Float8E4M3EXT", "Float8E5M2EXT")
    ]

"""What holds for every op of the bundled dialects."""

from pathlib import Path

import pytest
import yaml
from mlir_opt import assert_agree

from opgen import ir, spv
from opgen.dialects.spirv import tosa

DEFS = Path(__file__).resolve().parents[2] / "defs"
ENTRIES = {
    f"{spec['dialect']}.{key}": entry
    for file in sorted(DEFS.glob("*/*.yaml"))
    for spec in [yaml.load(file.read_text(encoding="utf-8"), yaml.BaseLoader)]
    for key, entry in spec.get("ops", {}).items()
}
TOSA = yaml.safe_load((DEFS / "spirv/tosa.yaml").read_text(encoding="utf-8"))["ops"]

OPERATORS = yaml.safe_load((DEFS / "tosa/operators.yaml").read_bytes())["bases"]


def shared_base(entry):
    """What an op of `tosa` or `spirv.Tosa` has in common with its twin."""
    names = [name.removeprefix("tosa.") for name in entry["extends"]]
    return next(
        OPERATORS[name] for name in names if "summary" in OPERATORS.get(name, ())
    )


def op_classes(name):
    dialect = ir.find_dialect(name)
    return {f"{name}.{op}": dialect.op_class(f"{name}.{op}") for op in dialect.ops}


@pytest.mark.parametrize("key", ENTRIES)
def test_example_uses_its_op_and_round_trips(key):
    entry = ENTRIES[key]
    dialect, _, name = key.partition(".")
    assert (entry if "summary" in entry else shared_base(entry))["summary"][-1] == "."
    module = ir.parse(entry["example"])
    ending = "." + entry.get("mnemonic", name)
    names = {op.name for op in module.walk()}
    assert any(n.startswith(dialect) and n.endswith(ending) for n in names)
    printed = ir.to_text(module)
    for text in (printed, ir.to_text(module, generic=True)):
        assert ir.to_text(ir.parse(text)) == printed


def test_mlir_prints_the_examples_alike(tool):
    examples = [entry["example"] for entry in ENTRIES.values()]
    assert assert_agree(tool("iree-opt"), examples) == len(examples)


def test_tosa_is_complete_and_needs_no_hooks():
    assert [entry["opcode"] for entry in TOSA.values()] == list(range(66))
    assert all(entry["description"] for entry in TOSA.values())
    assert "hooks" not in vars(tosa)


@pytest.mark.parametrize("name", ["arith", "cf", "func"])
def test_no_op_of_mlir_is_missing(name, needs_module):
    theirs = vars(needs_module(f"iree.compiler.dialects.{name}")).values()
    names = {cls.OPERATION_NAME for cls in theirs if hasattr(cls, "OPERATION_NAME")}
    assert set(op_classes(name)) == {n for n in names if n.startswith(f"{name}.")}


def test_arith_traits():
    ops = op_classes("arith")

    def lacking(trait):
        return {name for name, cls in ops.items() if trait not in cls.traits}

    assert lacking("pure") == set()
    assert lacking("elementwise") == {"arith.constant", "arith.select"}
    assert {"arith.subi", "arith.cmpi", "arith.divf"} <= lacking("commutative")
    assert not {"arith.addi", "arith.mulf", "arith.xori"} & lacking("commutative")


def test_a_decoration_that_no_binary_would_hold_is_refused():
    source = ENTRIES["spirv.GraphEntryPoint"]["example"]
    module = ir.parse(source.replace("bind(0, 0)", "{location = 1 : i32}"))
    with pytest.raises(ir.Error, match="with 'location' cannot be serialized"):
        spv.serialize(module)

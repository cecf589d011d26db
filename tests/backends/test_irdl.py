"""`--backend irdl`: MLIR loads the file, takes valid ops and refuses what it states."""

import re
from pathlib import Path

import pytest
from mlir_opt import mlir_prints

from opgen import ir
from opgen.cli import main

ROOT = Path(__file__).parents[2]
SPEC = """\
opgen: 1
dialect: toy
enums:
  Mode: {mnemonic: mode, cases: [fast, exact]}
  Rank: {storage: i64, cases: [low, high]}
sets:
  Small: [i8, "Clip[1, f16]", "Clip[1, f32]", tensor]
types:
  Clip:
    mnemonic: clip
    parameters: {length: Int, sample: AnyFloat}
    where: [length > 0]
  Box:
    mnemonic: box
    parameters: {mode: Mode, inner: "Optional[Clip]"}
  Grid: {mnemonic: grid, parameters: {shape: Shape, element: Type}, format: "`<` $shape `` $element `>`"}
attributes:
  Box: {mnemonic: box, parameters: {size: Int}}
ops:
  join:
    operands: {head: "Clip[M, T]", tail: "Clip[N, T]"}
    results: {clip: "Clip[M + N, T]"}
  add:
    operands: {A: T, a: T}
    results: {out: a}
    overloads: [{T: [i32, f32]}]
  pick:
    operands: {x: Small, y: Small}
  some:
    operands: {first: T, rest: "Variadic[T]", last: "Optional[AnyInteger]"}
  flagged:
    attributes: {on: Bool, mode: Mode, rank: Rank, size: I32 = 1, why: "Optional[Str]"}
  make:
    attributes: {type: "Type[T]"}
    results: {out: T}
  box:
    attributes: {at: Box}
    results: {out: Box}
  map:
    operands: {input: "Clip[_, T]"}
    regions: {body: {blocks: one, arguments: [T, index]}}
  maybe:
    regions: {body: {arguments: [index]}}
  either:
    operands: {a: T, b: "Clip[1, T] | T", c: "Clip[1, f16] | Clip[2, f32] | Clip"}
  Big: {mnemonic: Big.Name-1}
  sized:
    operands: {_1: "vector[f32, 2, 4]", grid: "Grid[T, 3]", other: "Grid[T, *_]"}
"""
F16, F32 = "!toy.clip<1, f16>", "!toy.clip<1, f32>"
GRID = "!toy.grid<[3], i8>"
FLAGS = 'on = true, mode = #toy.mode<"fast">, rank = 1'


def op(name, operands=(), results=(), more=""):
    inputs = ", ".join(operands)
    values = ", ".join(f"%0#{index}" for index in range(len(operands)))
    source = f'%0:{len(operands)} = "x.in"() : () -> ({inputs})\n' if operands else ""
    return f'{source}"{name}"({values}) {more} : ({inputs}) -> ({", ".join(results)})'


def body(*types):
    arguments = ", ".join(f"%a{index}: {each}" for index, each in enumerate(types))
    return f'({{^bb0({arguments}): "x.end"() : () -> ()}})'


def sizes(*counts):
    return f"{{operandSegmentSizes = array<i32: {str(counts)[1:-1]}>}}"


VALID = [
    op("toy.join", [F32, "!toy.clip<2, f32>"], ["!toy.clip<3, f32>"]),
    op("toy.add", ["f32", "f32"], ["f32"]),
    op("toy.pick", [F16, F32]),
    op("toy.pick", ["tensor<*xi1>", "i8"]),
    op("toy.some", ["f32"], more=sizes(1, 0, 0)),
    op("toy.some", ["f32", "f32", "f32", "ui8"], more=sizes(1, 2, 1)),
    op("toy.flagged", more=f"{{{FLAGS}}}"),
    op("toy.flagged", more=f'{{{FLAGS}, size = 2 : i32, why = "x"}}'),
    op("toy.make", [], ["i1"], "{type = i1}"),
    op("toy.box", [], ['!toy.box<"fast", unit>'], "{at = #toy.box<1>}"),
    op("toy.box", [], [f'!toy.box<"exact", {F32}>'], "{at = #toy.box<1>}"),
    op("toy.map", [F16], more=body("f16", "index")),
    op("toy.maybe", more="({})"),
    op("toy.either", ["f16", F16, F32]),
    op("toy.either", [F32, F32, F16]),
    op("toy.big.name_1"),
    op("toy.sized", ["vector<2x4xf32>", GRID, "!toy.grid<[1, 2], i8>"]),
]
INVALID = [
    op("toy.join", [F32, F16], ["!toy.clip<2, f32>"]),
    op("toy.join", [F32], [F32]),
    op("x.any", [], ["!toy.clip<1, i8>"]),
    op("x.any", [], ['!toy.clip<"1", f32>']),
    op("toy.add", ["i8", "i8"], ["i8"]),
    op("toy.add", ["i32", "f32"], ["i32"]),
    op("toy.add", ["i32", "i32"], ["f32"]),
    op("toy.pick", ["!toy.clip<2, f32>", "i8"]),
    op("toy.pick", ["i8", "!toy.clip<1, f64>"]),
    op("toy.pick", ["i8", "vector<2xi8>"]),
    op("toy.some", ["f32", "f16"], more=sizes(1, 1, 0)),
    op("toy.some", ["f32", "f32"], more=sizes(1, 0, 1)),
    op("toy.flagged"),
    op("toy.flagged", more=f"{{{FLAGS.replace('true', '1')}}}"),
    op("toy.flagged", more=f"{{{FLAGS.replace('fast', 'slow')}}}"),
    op("toy.flagged", more=f"{{{FLAGS.replace('1', '2')}}}"),
    op("toy.make", [], ["i1"], "{type = i8}"),
    op("toy.box", [], ["i1"], "{at = #toy.box<1>}"),
    op("toy.box", [], ['!toy.box<"fast", unit>'], "{at = 1}"),
    op("toy.map", [F16], more=body("f32", "index")),
    op("toy.map", [F16], more="({})"),
    op("toy.either", ["f16", "f16", "f16"]),
    op("toy.unknown"),
    op("toy.sized", ["vector<2x2xf32>", GRID, GRID]),
    op("toy.sized", ["vector<2x4xf32>", "!toy.grid<[4], i8>", GRID]),
    op("toy.sized", ["vector<2x4xf32>", GRID, "!toy.grid<[3], i1>"]),
]


@pytest.fixture
def export(tmp_path, capsys):
    """`export(directories)` returns the notes."""

    def run(*directories):
        arguments = [*map(str, directories), "-o", str(tmp_path / "out")]
        assert main(["generate", *arguments, "--backend", "irdl"]) == 0
        return capsys.readouterr().err.replace(f"{tmp_path}/", "")

    return run


@pytest.fixture
def refused(tool, tmp_path):
    """`refused(dialect, sources)` returns those that MLIR does not take."""

    def run(name, sources):
        file = tmp_path / "out" / name / f"{name}.irdl.mlir"
        options = f"--irdl-file={file}", "--allow-unregistered-dialect"
        loaded, *answers = mlir_prints(tool("iree-opt"), ["", *sources], *options)
        assert loaded
        return [x for x, answer in zip(sources, answers, strict=True) if not answer]

    return run


def test_mlir_takes_valid_ops_and_refuses_what_irdl_states(write, export, refused):
    export(write("toy/ops.yaml", SPEC).parent)
    assert refused("toy", VALID + INVALID) == INVALID


def test_each_gap_is_noted_at_its_place(write, export):
    notes = export(write("toy/ops.yaml", SPEC).parent).splitlines()
    for note in (
        '4:3: note: toy.mode: IRDL writes it as #toy.mode<"fast">',
        "9:3: note: toy.clip: IRDL leaves out the condition 'length > 0'",
        "22:15: note: 'clip' of toy.join: IRDL leaves out 'M + N'",
        "43:15: note: 'body' of toy.maybe: IRDL leaves out the arguments",
        "16:3: note: toy.grid: IRDL is stricter: it has no shaped types, so dense "
        "elements cannot have this one",
        "46:3: note: toy.Big.Name-1: IRDL calls it toy.big.name_1",
    ):
        assert f"toy/ops.yaml:{note}" in notes
    assert not [note for note in notes if re.search("toy.(add|pick|some|make)", note)]


def test_interfaces_and_control_flow_are_noted_as_gaps(export, refused):
    notes = export(ROOT / "tests/cpp/measures", ROOT / "tests/cpp/store")
    for note in (
        "'body' of store.scope: IRDL leaves out the types that it yields",
        "store.loop: IRDL leaves out the control flow, and the types along it",
        "'cell' of store.load: IRDL leaves out the interface 'Plain'",
        "store.cell: IRDL leaves out the interface Sized; the interface Plain",
        "store.clock: IRDL leaves out the effects",
        "measures: IRDL leaves out the interface Cost",
    ):
        assert note in notes
    assert refused("store", [op("store.load", ["i8"], ["f32"])]) == []


def test_the_tutorial(write, export, refused):
    page = (ROOT / "docs/tutorial.md").read_text()
    for index, text in enumerate(re.findall(r"```yaml\n(.*?)```", page, re.S)[:2]):
        directory = write(f"audio/part{index}.yaml", text).parent
    assert "audio.yield: IRDL is stricter" in export(directory)
    clip = ["!audio.clip<100, f32>"]
    valid = op("audio.load", [], clip, '{path = "a.wav"}')
    invalid = op("audio.map", clip, ["!audio.clip<99, f32>"], body("f32"))
    assert refused("audio", [valid, invalid]) == [invalid]


def respelled(value):
    """Return a type or an attribute of the tests' dialects as IRDL writes it."""
    text = str(value)
    text = re.sub(
        r"(#kit\.(?:mode|tone|access|piped)|!kit\.cell)<([^\">]*)>", r'\1<"\2">', text
    )
    text = re.sub(r"#kit<(\w+) (\w+)>", r'#kit.\1<"\2">', text)
    text = re.sub(r"#kit.hint$", "#kit.hint<unit>", text)
    return re.sub(r"\b(x|y|level) = ", "", text)


def test_a_valid_op_is_refused_only_where_a_note_says_so(export, refused, opgen):
    directories = [each for each in ROOT.glob("tests/dialects/*/") if each.is_dir()]
    notes = export(*directories)
    for name in ("blank", "guest"):
        assert refused(name, []) == []
    opgen("generate", *[d for d in directories if d.name == "kit"], "-o", "python")
    valid = (ROOT / "tests/dialects/kit.mlir").read_text().rpartition("// -----")[0]
    flags = "--load", "python/kit", "--split-input-file", "--mlir-print-op-generic"
    generic = opgen("opt", *flags, input=valid).stdout
    sources = {}
    for part in generic.split("// -----"):
        for each in ir.parse(part, allow_unregistered=True, verify=False).walk():
            if each.name.startswith("kit."):
                sources[alone(each)] = each.name
    assert len(sources) > 40
    for source in refused("kit", list(sources)):
        assert f"{sources[source]}: IRDL is stricter" in notes, source


def alone(each):
    entries = {**each.properties, **each.attributes}
    listed = ", ".join(f"{name} = {respelled(x)}" for name, x in entries.items())
    regions = ", ".join(
        body(*(x.type for x in region.arguments))[1:-1] if region.blocks else "{}"
        for region in each.regions
    )
    return op(
        each.name,
        [respelled(value.type) for value in each.operands],
        [respelled(value.type) for value in each.results],
        (f"({regions}) " if regions else "") + f"{{{listed}}}",
    )


def test_spec_text_stays_in_its_comment(write, export, refused):
    spec = r"""
        opgen: 1
        dialect: toy
        enums:
          Odd: {mnemonic: odd, cases: ['a "b', "c\\d"]}
        ops:
          one:
            summary: "first\nsecond\rthird }"
            attributes: {odd: Odd}
        """
    export(write("toy/ops.yaml", spec).parent)
    assert refused("toy", [op("toy.one", more=r'{odd = #toy.odd<"c\\d">}')]) == []

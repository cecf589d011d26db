"""`opgen import-td` on a small dialect of our own, and on bad input."""

import json
import subprocess
import textwrap
from pathlib import Path

import pytest
import yaml

from opgen import ir, spec
from opgen.cli import main

PRELUDE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; let summary = "Toys"; }
class Toy_Op<string name, list<Trait> traits = []> : Op<Toy, name, traits>;
"""

TOY = """
def Toy_Numeric : AnyTypeOf<[F32, I8, FixedVectorOfLengthAndType<[2, 4], [F32]>]>;
def Toy_Mode : I32EnumAttr<"Mode", "How to round", [
    I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 3, "down">]> {
  let cppNamespace = "::toy";
  let genSpecializedAttr = 0;
}
def Toy_ModeAttr : EnumAttr<Toy, Toy_Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }
def Toy_Box : TypeDef<Toy, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"int", "1">:$count);
  let assemblyFormat = "`<` $content (`,` $count^)? `>`";
}
def Toy_Grid : TypeDef<Toy, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins "::toy::Layout":$layout);
  let hasCustomAssemblyFormat = 1;
}
class Toy_BinaryOp<string name, list<Trait> traits = []>
    : Toy_Op<name, traits # [Pure, AllTypesMatch<["lhs", "rhs", "out"]>]> {
  let arguments = (ins Toy_Numeric:$lhs, Toy_Numeric:$rhs,
      DefaultValuedAttr<Toy_ModeAttr, "::toy::Mode::Down">:$mode);
  let results = (outs Toy_Numeric:$out);
  let assemblyFormat = "$lhs `,` $rhs (`round` `` $mode^)? attr-dict `:` type($out)";
}
def Toy_AddOp : Toy_BinaryOp<"add", [Commutative]> {
  let summary = "Adds: two # numbers";
  let description = [{
    First line.

        indented
  }];
}
def Toy_SubOp : Toy_BinaryOp<"sub"> { let hasVerifier = 1; }
def Toy_OpenOp : Toy_Op<"open", [TypesMatchWith<"content", "box", "out",
    "::llvm::cast<::toy::BoxType>($_self).getContent()">]> {
  let arguments = (ins Toy_Box:$box, ConfinedAttr<I32Attr, [IntMinValue<2>]>:$depth,
      OptionalAttr<Arith_FastMathAttr>:$flags);
  let results = (outs AnyType:$out);
  let assemblyFormat = "$box `at` $depth attr-dict `:` type($box)";
}
def Toy_SliceOp : Toy_Op<"slice", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$index, Optional<Toy_Grid>:$grid);
  let assemblyFormat = "custom<Slices>($index, $grid, type($grid)) attr-dict";
}
def Toy_OddOp : Toy_Op<"2d.odd", [AllElementTypesMatch<["a", "b"]>]> {
  let arguments = (ins Type<CPred<"isOdd($_self)">>:$a, 2DTensorOf<[F32, F64]>:$b);
}
def Toy_GuessOp : Toy_Op<"guess", [TypesMatchWith<"out is twice in", "in", "out",
    "twice($_self)">]> {
  let arguments = (ins AnyInteger:$in);
  let results = (outs AnyInteger:$out);
  let assemblyFormat = "$in attr-dict `:` type($in)";
}
def Toy_LoopOp : Toy_Op<"loop", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}
def Toy_YieldOp : Toy_Op<"yield", [Terminator, HasParent<"LoopOp">]> {
  let assemblyFormat = "attr-dict";
}
"""


@pytest.fixture(scope="module")
def include(tool):
    return Path(tool("llvm-tblgen-22")).resolve().parents[1] / "include"


@pytest.fixture
def run(include, write, tmp_path, capsys):
    def import_td(text=TOY, *flags, name="Toy.td", output="specs"):
        file = write(name, PRELUDE + text if name.endswith(".td") else text)
        arguments = [file, "-I", include, "-o", tmp_path / output, *flags]
        status = main(["import-td", *map(str, arguments)])
        return status, *capsys.readouterr()

    return import_td


@pytest.fixture
def specs(run, tmp_path):
    assert run()[0] == 0
    return {path.name: path.read_text() for path in (tmp_path / "specs").iterdir()}


def in_function(statement):
    arguments = (
        "%f: f32, %d: f64, %i: index, %b: !toy.box<i8, 2>, %g: !toy.grid<4 x (a -> b)>,"
        " %t: tensor<2x2xf32>, %v: vector<3xf32>"
    )
    body = textwrap.indent(statement, "    ")
    return f"func.func @f({arguments}) {{\n{body}\n    return\n}}"


def test_the_yaml_is_idiomatic(specs):
    ops, definitions = (
        yaml.safe_load(specs[n]) for n in ("ops.yaml", "definitions.yaml")
    )
    assert ops["bases"]["Binary"]["operands"] == {"lhs": "T & Numeric", "rhs": "T"}
    assert ops["bases"]["Binary"]["attributes"] == {"mode": "Mode = down"}
    assert ops["ops"]["add"] == {
        "extends": "Binary",
        "summary": "Adds: two # numbers",
        "description": "First line.\n\n    indented\n",
        "traits": ["commutative"],
    }
    assert ops["ops"]["open"]["attributes"]["flags"] == "Optional[arith.FastMath]"
    assert definitions["sets"]["Numeric"][:2] == ["f32", "i8"]
    assert definitions["enums"]["Mode"]["cases"] == {"up": 0, "down": 3}
    assert ops["ops"]["slice"]["format"].startswith("custom<Slices>(")


def test_the_report_says_what_stays_in_cpp(run):
    assert run()[1].splitlines() == [
        "!toy.box: whole",
        "!toy.grid: needs a hook: a C++ parser",
        "toy.add: whole",
        "toy.sub: unchecked: the C++ verifier",
        "toy.open: whole",
        "toy.slice: needs a hook: custom<Slices>",
        "toy.2d.odd: unchecked: a: isOdd($_self)",
        "toy.guess: needs a hook: the type of 'out' cannot be known from this format."
        " unchecked: out is twice in",
        "toy.loop: whole",
        "toy.yield: whole",
        "8 ops: 4 whole, 2 with unchecked C++, 2 in need of a hook for their syntax",
    ]


def test_the_dialect_works_with_no_edit(specs, make_dialect, tmp_path):
    toy = make_dialect(specs)
    assert "def parse_slices(" in (tmp_path / "defs/toy/hooks.py").read_text()
    assert "Not checked: the C++ verifier." in toy.Sub.__doc__
    for statement in (
        "%0 = toy.add %arg0, %arg0 round<up> : f32",
        "%0 = toy.sub %arg0, %arg0 : f32",
        "%0 = toy.open %arg3 at 2 {flags = #arith.fastmath<nnan>} : <i8, 2>",
        '"toy.slice"(%arg2, %arg4) <{operandSegmentSizes = array<i32: 1, 1>}>'
        " : (index, !toy.grid<4 x (a -> b)>) -> ()",
        '"toy.2d.odd"(%arg0, %arg5) : (f32, tensor<2x2xf32>) -> ()',
        "toy.loop {\n    }",
    ):
        text = statement
        for index, name in enumerate("fdibgtv"):
            text = text.replace(f"%arg{index}", f"%{name}")
        assert statement in ir.to_text(ir.parse(in_function(text)))
    for statement, cause in (
        ("%0 = toy.add %d, %d : f64", "f64"),
        ("%0 = toy.add %v, %v : vector<3xf32>", "vector<3xf32>"),
        ("%0 = toy.open %b at 1 : <i8, 2>", "depth >= 2"),
        ('%0 = "toy.open"(%b) <{depth = 2 : i32}> : (!toy.box<i8, 2>) -> f32', "i8"),
        ('"toy.2d.odd"(%d, %t) : (f64, tensor<2x2xf32>) -> ()', r"element\(a\)"),
        ("%0 = builtin.unrealized_conversion_cast to !toy.bag", "no type 'bag'"),
    ):
        with pytest.raises(ir.Error, match=cause):
            ir.parse(in_function(statement))


def test_moving_a_format_back_yields_stubs(specs, make_dialect, tmp_path):
    root = yaml.safe_load(specs["ops.yaml"])
    root["ops"]["slice"]["format"] = root["ops"]["slice"].pop("unported")["format"]
    make_dialect(specs | {"ops.yaml": yaml.safe_dump(root, sort_keys=False)})
    assert "def parse_slices(" in (tmp_path / "defs/toy/hooks.py").read_text()


def test_a_result_name_takes_only_a_number_or_a_bool(write):
    text = """
        opgen: 1
        dialect: toy
        ops:
          named:
            attributes: {label: Str}
            results: {out: i1}
            result_names: ["x{label}"]
    """
    with pytest.raises(spec.SpecErrors, match="ops.yaml:7:.*'label' is not a required"):
        spec.load([write("toy/ops.yaml", text).parent])


def test_types_that_only_cpp_defines_are_kept_as_text(run, make_dialect, tmp_path):
    _, report, _ = run("""
        def Toy_Handle : DialectType<Toy, CPred<"::llvm::isa<::toy::HandleType>($_self)">>;
        def Toy_UseOp : Toy_Op<"use"> { let arguments = (ins Toy_Handle:$handle); }
    """)
    assert "toy: types that only C++ can read are kept as text" in report
    make_dialect({p.name: p.read_text() for p in (tmp_path / "specs").iterdir()})
    text = "func.func private @f(!toy.handle<a, b>, !toy<odd 1>)"
    assert text in str(ir.parse(text))
    with pytest.raises(ir.Error, match="no attribute 'handle'"):
        ir.parse_attribute("#toy.handle")


OTHER = """
def Kit : Dialect { let name = "kit"; let cppNamespace = "::kit"; }
def Kit_ShutOp : Op<Kit, "shut"> {
  let arguments = (ins Toy_Box:$box);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}
"""


def test_several_dialects_in_one_dump(run, tmp_path):
    status, _, error = run(TOY + OTHER)
    assert status == 1 and "holds the dialects kit, toy; choose with --dialect" in error
    assert "did you mean 'kit'" in run(TOY + OTHER, "--dialect", "kitt")[2]
    alone = run(TOY + OTHER, "--dialect", "kit", output="kit")[1]
    assert "kit.shut: needs a hook: box: the short form of toy::BoxType" in alone
    assert "import toy first and add --using" in alone
    assert run(TOY + OTHER, "--dialect", "toy", output="toy")[0] == 0
    flags = "--dialect", "kit", "--using", tmp_path / "toy"
    assert "kit.shut: whole" in run(TOY + OTHER, *flags, output="kit")[1]
    assert "box: toy.Box" in (tmp_path / "kit/ops.yaml").read_text()
    error = run(TOY + OTHER, "--dialect", "kit", output="toy")[2]
    assert "belongs to the dialect 'toy'" in error


def test_a_dump_gives_the_same_specs(specs, run, tool, include, tmp_path):
    command = [
        tool("llvm-tblgen-22"),
        "--dump-json",
        "-I",
        include,
        tmp_path / "Toy.td",
    ]
    dump = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert run(dump, name="toy.json", output="again")[0] == 0
    assert {p.name: p.read_text() for p in (tmp_path / "again").iterdir()} == specs
    broken = json.loads(dump)
    del broken["Toy_Numeric"]
    status, _, error = run(json.dumps(broken), name="toy.json")
    assert status == 1 and "toy.json: error: its records are not those" in error


def test_importing_again_keeps_edits(specs, run, write, tmp_path):
    ops = tmp_path / "specs/ops.yaml"
    mine = write("specs/mine.yaml", "opgen: 1\ndialect: toy\n")
    assert run(TOY + 'def Toy_NewOp : Toy_Op<"new">;')[0] == 0
    assert "new" in yaml.safe_load(ops.read_text())["ops"] and mine.exists()
    ops.write_text(edited := ops.read_text() + "# mine\n")
    status, _, error = run(TOY.replace("Toys", "Other").replace('"down"', '"low"'))
    assert status == 1 and "ops.yaml: error: this file has been edited" in error
    assert ops.read_text() == edited
    assert (tmp_path / "specs/definitions.yaml").read_text() == specs[
        "definitions.yaml"
    ]


@pytest.mark.parametrize(
    ("name", "text", "flags", "said"),
    [
        ("Toy.td", "def X : Nothing;", (), "Toy.td:7:9: error:"),
        ("Toy.td", 'include "Gone.td"', (), "the included file with -I"),
        ("Toy.td", TOY, ("--tblgen", "./gone"), "gone: error: No such file"),
        ("toy.json", "{\n[", (), "toy.json:2: error: not valid JSON"),
        ("toy.json", "[]", (), "not the output of `llvm-tblgen --dump-json`"),
        ("toy.json", '{"!instanceof": {}}', (), "defines no op, type or attribute"),
    ],
)
def test_bad_input(run, tmp_path, name, text, flags, said):
    status, _, error = run(text, *flags, name=name)
    assert status == 1 and said in error
    assert not (tmp_path / "specs").exists()


def test_without_tblgen(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "llvm-tblgen is not on PATH" in run()[2]


def test_a_scalable_vector_meets_its_imported_sizes(run, tmp_path):
    ops = """
    def Toy_TileOp : Toy_Op<"tile"> {
      let results = (outs
          Type<And<[IsVectorOfAnyRankTypePred, IsVectorOfShape<[4, 4]>]>>:$tile,
          ScalableVectorOfRankAndLengthAndType<[1], [2], [F32]>:$row);
    }
    """
    assert run(ops)[0] == 0
    assert main(["generate", str(tmp_path / "specs"), "-o", str(tmp_path / "o")]) == 0
    ir.load_dialect(tmp_path / "o/specs")
    text = '%0:2 = "toy.tile"() : () -> (vector<[4]x[4]xf32>, vector<[2]xf32>)'
    assert text in str(ir.parse(text)).replace("%tile, %row", "%0:2")
    for wrong in (text.replace("[4]x[4]", "[4]x[8]"), text.replace("[2]", "2")):
        with pytest.raises(ir.Error, match="must be"):
            ir.parse(wrong)

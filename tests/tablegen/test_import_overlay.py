"""Finishing an import with an overlay and hooks, and importing again."""

import itertools
from pathlib import Path

import pytest

from opgen import ir, spec
from opgen.cli import main

SOURCE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Lab : Dialect { let name = "lab"; let cppNamespace = "::lab"; }
class Lab_Op<string name, list<Trait> traits = []> : Op<Lab, name, traits>;
def Lab_Grid : TypeDef<Lab, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins "::lab::Layout":$layout);
  let hasCustomAssemblyFormat = 1;
}
def Lab_Unit : AttrDef<Lab, "Level"> {
  let mnemonic = "level";
  let parameters = (ins "int":$height);
  let assemblyFormat = "`<` $height `>`";
}
def Lab_Matrix : AnyTypeOf<[RankedTensorOf<[F32, F64]>]>;
def Lab_NegOp : Lab_Op<"neg", [Pure, NativeOpTrait<"Tidy">]> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$out);
  let assemblyFormat = "$x attr-dict `:` custom<OneType>(type($x), type($out))";
}
def Lab_AddOp : Lab_Op<"add", [Pure]> {
  let arguments = (ins AnyType:$x, AnyType:$y);
  let results = (outs AnyType:$out);
  let assemblyFormat =
      "$x `,` $y attr-dict `:` custom<OneType>(type($x), type($y), type($out))";
}
def Lab_MakeOp : Lab_Op<"make"> {
  let results = (outs AnyType:$out);
  let assemblyFormat = "attr-dict `:` custom<OneType>(type($out))";
}
def Lab_FlipOp : Lab_Op<"flip"> {
  let arguments = (ins Lab_Matrix:$input, Variadic<AnyInteger>:$hints);
  let results = (outs Lab_Matrix:$out);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}
"""

OVERLAY = """\
opgen: 1
dialect: lab
# What `opgen import-td` cannot see.
overlay:
  ported: [custom<OneType>, the trait Tidy]
  traits:
    tidy: {verify: verify_tidy}
  types:
    Grid:
      parameters: {rows: Int, columns: Int}
      where: [rows > 0]
  attributes:
    Level:
      where: [height < 10]
  ops:
    flip:
      operands:
        input: tensor[E, M, N]
        hints: Variadic[i8 | i16]
      results:
        out: tensor[E, N, M]
      format: >-
        $input attr-dict `:` type($input) (`with` $hints^ `:` type($hints))?
      ported: [the C++ verifier, a C++ parser]
"""

HOOKS = """
from opgen import ir

def parse_one_type(p, *, value_count):
    return [p.type()] * value_count

def print_one_type(p, op, *types):
    if len(set(types)) > 1:
        p.use_generic_form()
    p.write(str(types[0]))

def verify_tidy(op):
    if op.discardable:
        raise ir.Error("is not tidy")
"""

_runs = itertools.count()


@pytest.fixture
def specs(tmp_path):
    return tmp_path / "lab"


@pytest.fixture
def imported(tool, write, specs, capsys):
    include = Path(tool("llvm-tblgen-22")).resolve().parents[1] / "include"

    def run(source=SOURCE):
        arguments = [write("Lab.td", source), "-I", include, "-o", specs]
        status = main(["import-td", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    assert run()[0] == 0
    return run


@pytest.fixture
def load(specs, tmp_path):
    def run(overlay=None, hooks=None):
        for name, text in (("overlay.yaml", overlay), ("hooks.py", hooks)):
            if text is not None:
                (specs / name).write_text(text)
        output = tmp_path / f"out{next(_runs)}"
        assert main(["generate", str(specs), "-o", str(output)]) == 0
        ir.load_dialect(output / "lab")

    return run


def reprinted(statement):
    arguments = "%a: f32, %m: tensor<2x3xf32>, %k: tensor<2x3xi8>, %b: i8, %w: i32"
    module = ir.parse(f"func.func @f({arguments}) {{\n{statement}\nreturn\n}}")
    return str(module).splitlines()[2].strip()


def test_a_directive_gets_one_pair_of_stubs(imported, load, specs):
    load()
    stubs = " ".join((specs / "hooks.py").read_text().split())
    assert stubs.count("def ") == 2
    assert "def parse_one_type(p: ir.Parser, *, value_count: int)" in stubs
    assert "*values: ir.Type" in stubs


def test_the_generic_form_works_while_the_hooks_are_stubs(imported, load):
    load()
    assert '= "lab.neg"(%arg0)' in reprinted('%0 = "lab.neg"(%a) : (f32) -> f32')
    with pytest.raises(ir.Error, match="'parse_one_type' is still a stub"):
        reprinted("%0 = lab.neg %a : f32")


def test_one_pair_of_hooks_serves_every_op_with_no_overlay(imported, load):
    load(hooks=HOOKS)
    assert reprinted("%0 = lab.make : i8") == "%0 = lab.make : i8"
    assert reprinted("%0 = lab.neg %a : f32") == "%0 = lab.neg %arg0 : f32"
    assert reprinted("%0 = lab.add %a, %a : f32") == "%0 = lab.add %arg0, %arg0 : f32"


def test_a_hook_must_return_as_many_values_as_it_is_told(imported, load):
    load(hooks=HOOKS.replace("* value_count", "* 2"))
    with pytest.raises(ir.Error, match="its value_count, 3, not 2"):
        reprinted("%0 = lab.add %a, %a : f32")


def test_an_overlay_adds_constraints_formats_and_hooks(imported, load):
    load(OVERLAY, HOOKS)
    op = next(op for op in ir.parse("%0 = lab.make : i8").walk() if op.results)
    assert "not ported" not in type(op).__doc__
    assert reprinted("%0 = lab.flip %m : tensor<2x3xf32> with %b : i8").endswith("i8")
    assert str(ir.parse_type("!lab.grid<2,3>")) == "!lab.grid<2, 3>"
    for statement, cause in [
        ('%0 = "lab.flip"(%m) : (tensor<2x3xf32>) -> tensor<2x3xf32>', "out"),
        ("%0 = lab.flip %m : tensor<2x3xf32> with %w : i32", "hints"),
        # The imported constraint still holds.
        ("%0 = lab.flip %k : tensor<2x3xi8>", "input"),
        ("%0 = lab.neg %a {mess} : f32", "is not tidy"),
        ("%0 = lab.make : !lab.grid<0, 3>", "rows > 0"),
        ("%0 = lab.make {a = #lab.level<10>} : f32", "height < 10"),
    ]:
        with pytest.raises(ir.Error, match=cause):
            reprinted(statement)


def test_an_overlay_survives_a_new_import(imported, load, specs):
    load(OVERLAY, HOOKS)
    status, report = imported(SOURCE.replace("[F32, F64]", "[F32, I8]"))
    assert status == 0
    assert "4 ops: 4 whole" in report
    assert (specs / "overlay.yaml").read_text() == OVERLAY
    load()
    assert "lab.flip %arg2" in reprinted("%0 = lab.flip %k : tensor<2x3xi8>")


@pytest.mark.parametrize(
    "old, new, line, cause",
    [
        ('"flip"', '"flop"', 16, "no op 'flip'; did you mean 'flop'?"),
        ("$input", "$source", 18, "'flip' has no operand 'input'"),
        ("Variadic<", "Optional<", 19, "write Optional[...]"),
        ('"Grid"', '"Mesh"', 9, "the dialect has no type 'Grid'"),
        ("$height", "$depth", 14, "height"),
        ('"Tidy"', '"Neat"', 7, "the dialect has no trait 'tidy'"),
        ("OneType", "AllTypes", 5, "nothing has 'custom<OneType>' unported"),
        ("let hasVerifier = 1;", "", 24, "'flip' has no 'the C++ verifier' unported"),
    ],
)
def test_naming_what_is_gone_is_an_error(imported, specs, old, new, line, cause):
    (specs / "overlay.yaml").write_text(OVERLAY)
    status, said = imported(SOURCE.replace(old, new))
    assert status == 1
    assert any(f"overlay.yaml:{line}:" in s and cause in s for s in said.splitlines())
    with pytest.raises(spec.SpecErrors):
        spec.load([specs])


def test_a_mistake_in_an_added_pattern_is_shown_where_it_stands(imported, specs):
    (specs / "overlay.yaml").write_text(OVERLAY.replace("i8 | i16", "i8 | Odd[3]"))
    with pytest.raises(spec.SpecErrors, match=r"overlay.yaml:19:30: .*Odd"):
        spec.load([specs])


def test_an_added_pattern_cannot_hide_the_imported_one(imported, load):
    load(OVERLAY.replace("tensor[E, M, N]", "'tensor[E, M, N] # any'"), HOOKS)
    with pytest.raises(ir.Error, match="input"):
        reprinted("%0 = lab.flip %k : tensor<2x3xi8>")


def test_ops_share_their_additions_through_a_base(imported, load):
    overlay = """
        opgen: 1
        dialect: lab
        bases:
          Floats: {operands: {x: AnyFloat}}
        overlay:
          ops:
            neg: {extends: Floats, example: 'func.func private @f()'}
            add: {extends: Floats}
    """
    load(overlay, HOOKS)
    assert "lab.add" in reprinted("%0 = lab.add %a, %a : f32")
    for statement in ("%0 = lab.neg %b : i8", "%0 = lab.add %b, %b : i8"):
        with pytest.raises(ir.Error, match="x must be"):
            reprinted(statement)


EFFECTS = """
def Lab_LoadOp : Lab_Op<"load"> { let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$m); }
def Lab_NewOp : Lab_Op<"new"> { let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$m); }
def Lab_DropOp : Lab_Op<"drop", [MemoryEffects<[MemWriteAt<1>, MemFree]>]>;
def Lab_PokeOp : Lab_Op<"poke", [Pure]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$m);
}
def Lab_ScopeOp : Lab_Op<"scope", [NoMemoryEffect, RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
}
def Lab_OpaqueOp : Lab_Op<"opaque", [
    RecursiveMemoryEffects, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let regions = (region AnyRegion:$body);
}
def Lab_FetchOp : Lab_Op<"fetch"> {
  let arguments = (ins Arg<SymbolRefAttr, "", [MemRead]>:$from, Arg<AnyMemRef, "", [MemWrite]>);
}
def Lab_CountOp : Lab_Op<"count", [NativeOpTrait<"ResultsAreSignlessIntegerLike">]> {
  let results = (outs Variadic<AnyType>:$out);
}
def Lab_HalfOp : Lab_Op<"half", [ResultsAreFloatLike]> { let results = (outs AnyType:$out); }
"""


def test_traits_with_a_known_meaning_carry_over(imported, load, specs):
    status, report = imported(SOURCE + EFFECTS)
    assert status == 0
    assert "lab.count: whole" in report
    traits = {op.mnemonic: op.traits for op in spec.load([specs])[0].ops}
    assert traits["add"] == ("pure",)
    assert traits["load"] == ("lab.reads_memory",)
    assert traits["new"] == ("lab.allocates_memory",)
    assert traits["drop"] == ("lab.writes_memory", "lab.frees_memory")
    assert traits["poke"] == ("lab.writes_memory",)
    assert traits["scope"] == ("lab.has_recursive_memory_effects", "recursive_effects")
    assert traits["opaque"] == ("lab.has_recursive_memory_effects",)
    listing = [op for op in spec.load([specs])[0].ops if op.effects]
    assert {op.mnemonic: [each.text for each in op.effects] for op in listing} == {
        "load": ["read(m)"],
        "new": ["allocate(m)"],
        "drop": ["write", "free"],
        "poke": ["write(m)"],
        "fetch": ["read", "write(input)"],
    }
    load()
    assert "lab.half" in reprinted('%0 = "lab.half"() : () -> vector<2xf16>')
    with pytest.raises(ir.Error, match="AnyFloat"):
        reprinted('%0 = "lab.half"() : () -> vector<2xi8>')

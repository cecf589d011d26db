"""Tables, and the two under examples/ against the tools that they describe."""

import doctest
import itertools
import re
import subprocess
import sys
from pathlib import Path

import pytest

from opgen import ir
from opgen.cli import main
from opgen.ir.core import dialects

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    directory = tmp_path_factory.mktemp("tables")
    specs = [str(EXAMPLES / name) for name in ("mali", "iree_codegen", "amdgpu")]
    assert main(["generate", *specs, "-o", str(directory)]) == 0
    return directory


@pytest.fixture
def load(output, monkeypatch):
    monkeypatch.setattr(dialects, "_registered", dict(dialects._registered))
    return lambda name: sys.modules[ir.load_dialect(output / name).package]


def test_every_kind_of_key_and_cell(make_dialect):
    toy = make_dialect("""
        opgen: 1
        dialect: toy
        tables:
          pick:
            keys: {chip: str, is_fast: bool, of: type, n: int}
            columns: {note: str, unit: [alu, fpu], wide: type, count: "list[int]"}
            where: n != 13
            rows:
              - {chip: a | b-2, is_fast: true, note: "it's {fast}", unit: alu, wide: of, count: []}
              - {of: "vector[AnyFloat, ...]", n: [..0, 0x10.., 7], note: chip, unit: fpu,
                 wide: "with_element(of, f64)", count: shape(of)}
              - {of: "vector[f32, 2]", where: n % 2 == 0, note: even, wide: i1, count: [n, 2 * n],
                 unit: '"alu" if is_fast else "fpu"'}
            default: {note: "", unit: alu, wide: none, count: range(n)}
    """)
    pair, wide = ir.VectorType([2], ir.f32), ir.VectorType([2], ir.f64)
    assert toy.pick("b-2", True, ir.i8, 1) == ("it's {fast}", "alu", ir.i8, ())
    for n in (-5, 0, 7, 16, 99):
        assert toy.pick("a", False, pair, n) == ("a", "fpu", wide, (2,))
    assert toy.pick("c", False, pair, 4) == ("even", "fpu", ir.i1, (4, 8))
    assert toy.pick("c", True, pair, 3).count_ == (0, 1, 2)
    with pytest.raises(ir.NoAnswer, match="pick has no answer for chip=a, .* n=13"):
        toy.pick("a", True, pair, 13)


def test_a_misspelt_case_does_not_get_the_default(load):
    with pytest.raises(ir.Error, match="tuning is one of first, current, not frist"):
        load("mali").thread_tile("frist", ir.i8)


def test_both_i8_tunings(load):
    tiling = load("mali").matmul_tiling
    first = tiling("first", ir.i8, 1024, 2048, 512)
    assert first.tiles == ((8, 32), (4, 4), (0, 0, 4))
    assert first.workgroup == (8, 2, 1)
    assert tiling("current", ir.i8, 1024, 2048, 512).tiles[2] == (0, 0, 16)


@pytest.mark.parametrize("sizes", [(1, 64, 64), (7, 33, 16), (8, 32, 15), (0, 8, 8)])
def test_sizes_that_iree_tiles_another_way(load, sizes):
    with pytest.raises(ir.NoAnswer):
        load("mali").matmul_tiling("current", ir.i8, *sizes)


def test_tiling_agrees_with_iree(load, tool):
    tiling, text, wanted = load("mali").matmul_tiling, "", []
    elements = (ir.i8, ir.i16, ir.f16, ir.i32, ir.f32)
    sizes = (2, 3, 49, 100, 1024), (24, 160, 2048), (6, 8, 576)
    for element, M, N, K in itertools.product(elements, *sizes):
        try:
            row = tiling("current", element, M, N, K)
        except ir.NoAnswer:
            continue
        a, b = f"tensor<{M}x{K}x{element}>", f"tensor<{K}x{N}x{element}>"
        c = f"tensor<{M}x{N}x{ir.i32 if element is ir.i8 else element}>"
        text += f"""func.func @f{len(wanted)}(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
          %0 = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
          return %0 : {c}
        }}"""
        wanted.append((str(list(row.workgroup)), str(list(map(list, row.tiles)))))
    flags = "--iree-gpu-test-target=valhall1", "--mlir-print-local-scope"
    command = tool("iree-opt"), *flags, "--iree-spirv-select-lowering-strategy-pass"
    printed = subprocess.check_output(command, input=text, text=True)
    found = re.findall(
        r"workgroup_size = (\[.*?\]).*\n.*tile_sizes = (\[.*?\]\])", printed
    )
    assert len(wanted) > 150
    assert found == wanted


def test_a_rule_takes_its_attributes_from_a_table(make_dialect):
    make_dialect("""
        opgen: 1
        dialect: toy
        tables:
          halves:
            keys: {n: int}
            columns: {tiles: "list[list[int]]"}
            where: n > 1
            default: {tiles: [[n // 2], [0, n]]}
        ops:
          sum:
            attributes:
              tiles: Optional[Array[Array[I64]]]
              width: Optional[I64]
            operands: {x: tensor}
        rewrites:
          tile:
            rules:
              halve:
                match: toy.sum(x[tensor[_, N]], width=chosen)
                where: not is_known(chosen)
                replace: toy.sum(x, tiles=halves(N).tiles, width=N)
    """)
    module = ir.parse("""
      func.func @f(%a: tensor<8xi8>, %b: tensor<?xi8>, %c: tensor<1xi8>) {
        "toy.sum"(%a) : (tensor<8xi8>) -> ()
        "toy.sum"(%b) : (tensor<?xi8>) -> ()
        "toy.sum"(%c) : (tensor<1xi8>) -> ()
        return
      }""")
    assert ir.rewrite(module, "tile") == 1
    found = [op.tiles for op in module.walk() if op.name == "toy.sum"]
    assert found == [((4,), (0, 8)), None, None]


def tiled(output, file, flag="--mali-tile"):
    loads = [f"--load={output / name}" for name in ("mali", "iree_codegen")]
    command = sys.executable, "-m", "opgen.cli", "opt", *loads, flag, str(file)
    return subprocess.check_output(command, text=True)


def test_the_pass_tiles_a_matmul_as_iree_does(output, tool):
    file = EXAMPLES / "mali/matmul.mlir"
    printed = tiled(output, file)
    command = tool("iree-opt"), "--mlir-print-local-scope"
    read_back = subprocess.check_output(command, input=printed, text=True)
    assert read_back.strip() == printed.strip()
    flags = (
        "--iree-gpu-test-target=valhall1",
        "--iree-spirv-select-lowering-strategy-pass",
    )
    theirs = subprocess.check_output([*command, *flags, file], text=True)
    (line,) = [each for each in theirs.splitlines() if "linalg.matmul" in each]
    assert line in printed
    assert (
        line.split(" ins(")[0].strip()
        in (EXAMPLES.parent / "docs/tables.md").read_text()
    )
    assert "[0, 0, 4]]" in tiled(output, file, "--mali-tile=tuning=first")


def test_the_pass_leaves_other_matmuls_alone(load):
    load("iree_codegen")
    text = (EXAMPLES / "mali/matmul.mlir").read_text()
    swapped = ", ".join(
        f"affine_map<(m, n, k) -> ({x})>" for x in ("k, m", "k, n", "m, n")
    )
    for source in (
        text.replace("1024", "?"),
        text.replace("1024", "1"),
        text.replace("1024", "512").replace(
            "linalg.matmul", f"linalg.matmul indexing_maps = [{swapped}]"
        ),
        text.replace("linalg.matmul", "linalg.matmul {lowering_config = 1}"),
    ):
        module = ir.parse(source)
        before = str(module)
        load("mali").mali_tile(module)
        assert str(module) == before


@pytest.mark.parametrize("chip", ["gfx700", "gfx900"])
def test_costs_agree_with_llvm(load, tool, chip):
    ranges = {ir.i8: 64, ir.i16: 16, ir.i32: 8, ir.i64: 4}
    keys = [(e, n) for e, most in ranges.items() for n in range(1, most + 1)]
    types = [f"<{n} x {element}>" if n > 1 else element for element, n in keys]
    adds = "".join(f"%r{i} = add {t} undef, undef\n" for i, t in enumerate(types))
    target = "-mtriple=amdgcn-unknown-amdhsa", f"-mcpu={chip}"
    command = tool("opt-22"), "-passes=print<cost-model>", "-disable-output", *target
    text = f"define void @f() {{\n{adds}ret void\n}}"
    done = subprocess.run(command, input=text, text=True, capture_output=True)
    found = [int(cost) for cost in re.findall(r"cost of (\d+) .* add ", done.stderr)]
    add_cost = load("amdgpu").add_cost
    assert found == [add_cost(chip, *key).cost for key in keys]
    for element, most in ranges.items():
        with pytest.raises(ir.NoAnswer, match=f"element={element}, lanes={most + 1}"):
            add_cost(chip, element, most + 1)


def test_is_vectorizing_worth_it(load):
    amdgpu = load("amdgpu")
    costs = [amdgpu.add_cost("packed_i8", ir.i8, n).cost for n in (1, 4, 5, 6, 32)]
    assert costs == [1, 1, 2, 2, 8]
    assert amdgpu.vectorizing("gfx900", ir.i8, 4) == (False, 0)
    assert amdgpu.vectorizing("packed_i8", ir.i8, 4) == (True, 3)
    assert amdgpu.vectorizing("gfx900", ir.i16, 2) == (True, 1)
    with pytest.raises(ir.NoAnswer):
        amdgpu.vectorizing("packed_i8", ir.i8, 33)


@pytest.mark.parametrize(
    ("type", "adds"), [("3xi8", 3), ("4xi8", 1), ("3xi16", 1), ("16xi32", 1)]
)
def test_a_condition_asks_a_table(load, type, adds):
    load("amdgpu")
    module = ir.parse(f"""spirv.func @f(%a: vector<{type}>) -> vector<{type}> "None" {{
      %0 = spirv.IAdd %a, %a : vector<{type}>
      spirv.ReturnValue %0 : vector<{type}>
    }}""")
    ir.rewrite(module, "scalarize-adds-gfx900")
    module.verify()
    assert str(module).count("spirv.IAdd") == adds


def test_the_manual_is_true(make_dialect, load, monkeypatch):
    page = (EXAMPLES.parent / "docs/tables.md").read_text()
    target = make_dialect(re.search(r"```yaml\n(.*?)```", page, re.S)[1], "target")
    for name, module in ("target", target), *((n, load(n)) for n in ("mali", "amdgpu")):
        monkeypatch.setitem(sys.modules, name, module)
    sessions = "\n".join(re.findall(r"```python\n(.*?)```", page, re.S))
    test = doctest.DocTestParser().get_doctest(sessions, {}, "tables.md", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, 7)

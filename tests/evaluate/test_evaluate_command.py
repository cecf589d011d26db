"""`opgen run`."""

import io
import subprocess
import sys

import numpy as np
import pytest
from binaries import module_of, vgf_of

from opgen import evaluate, ir
from opgen.cli import main
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

MODEL = """
!t = tensor<2xi32>
func.func @main(%x: !t) -> (!t {tosa.tensor_name = "file"}, !t) {
  %0 = tosa.add %x, %x : (!t, !t) -> !t loc("block/twice")
  %1 = tosa.abs %0 : (!t) -> !t
  %2 = tosa.sub %1, %x : (!t, !t) -> !t
  return %2, %x : !t, !t
}
"""


@pytest.fixture(autouse=True)
def _files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("m.mlir", MODEL)
    np.save("x.npy", np.int32([3, -4]))


def test_the_outputs_are_saved_in_order(opgen):
    done = opgen("run", "m.mlir", "--layer", "block/twice", "x.npy", "-o", "y.npz")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    with np.load("y.npz") as saved:
        assert [(name, array.tolist()) for name, array in saved.items()] == [
            ("file", [3, 12]),
            ("output_1", [3, -4]),
            ("block/twice", [6, -8]),
        ]


def test_without_a_file_they_are_printed(capsys):
    assert main(["run", "m.mlir", "x.npy"]) == 0
    assert capsys.readouterr().out.startswith("file: int32[2]\n[ 3 12]\noutput_1:")


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


NO_NPY = "x.npy: error: this is no .npy file of numbers"
GOOD = npy(np.int32([1, 2]))


@pytest.mark.parametrize(
    "data, flags, message",
    [
        (b"", [], NO_NPY),
        (b"1, 2\n", [], NO_NPY),
        (GOOD[:-1], [], NO_NPY),
        (GOOD.replace(b"(2,)", b"((2,"), [], NO_NPY),
        (GOOD.replace(b"'<i4'", b"12345"), [], NO_NPY),
        (npy(np.array([None, 1])), [], f"{NO_NPY}: it holds Python objects"),
        (b"PK\3\4", [], f"{NO_NPY}: it is an archive, such as a .npz"),
        (npy(np.int64([-1, 1 << 31])), [], "but has values from -1 to 2147483648"),
        (npy(np.float32([1, 2])), [], "m.mlir: error: input 'input_0' must be of"),
        (npy(np.int32([1, 1 << 30])), ["--check"], "layer 'block/twice': element [1]"),
        (GOOD, ["--layer", "nothing"], "m.mlir: error: there is no layer 'nothing'"),
        (GOOD, ["--function", "other"], "there is no function or graph @other"),
        (GOOD, ["absent.npy"], "absent.npy"),
    ],
    ids=range(13),
)
def test_a_failure_leaves_the_output_alone(tmp_path, capsys, data, flags, message):
    (tmp_path / "x.npy").write_bytes(data)
    (tmp_path / "old.npz").write_text("old")
    for name in "old.npz", "new.npz":
        assert main(["run", "m.mlir", "x.npy", *flags, "-o", name]) == 1
        assert message in capsys.readouterr().err
    assert (tmp_path / "old.npz").read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {"m.mlir", "x.npy", "old.npz"}


def test_an_output_may_be_asked_for_as_a_layer():
    found = evaluate.run("m.mlir", [3, -4], layers=["file"])
    assert list(found) == ["file", "output_1"]


@pytest.mark.parametrize("given", ["x.npy", {"input_0": [3, -4]}])
def test_in_python_an_input_is_an_array(given):
    with pytest.raises(
        ir.Error, match="must be an array of shape .*, not a (str|dict)"
    ):
        evaluate.run("m.mlir", given)


def test_in_python_a_layer_goes_by_its_name():
    with pytest.raises(ir.Error, match="expected a layer's name, not 3"):
        evaluate.run("m.mlir", [3, -4], layers=[3])


def run_without(module, *arguments):
    script = f"""import sys
sys.modules[{module!r}] = None
from opgen.cli import main
sys.exit(main())"""
    command = [sys.executable, "-c", script, "run", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def test_a_missing_numpy_names_its_extra():
    done = run_without("numpy", "m.mlir", "x.npy")
    assert done.returncode == 1 and "extra 'run'" in done.stderr


def test_only_a_vgf_needs_its_extra(needs_module, tmp_path):
    needs_module("vgfpy")
    module = module_of(tosa.BitwiseNot, spirv.Tensor([2], ir.i8))
    (tmp_path / "m.vgf").write_bytes(vgf_of(module, [], (2,), (2,)))
    done = run_without("vgfpy", "m.vgf", "x.npy")
    assert done.returncode == 1 and "vgf" in done.stderr and "pip" in done.stderr
    assert run_without("vgfpy", "m.mlir", "x.npy").returncode == 0

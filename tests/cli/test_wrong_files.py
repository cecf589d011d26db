"""Commands that are given the wrong kind of file, or one that they would destroy."""

import pytest

from opgen.cli import main

MODEL = "func.func @main(%x: tensor<2xi8>) -> tensor<2xi8> { return %x : tensor<2xi8> }"
READERS = ["run", "layers", "translate --to-vgf", "translate --to-dot"]


@pytest.fixture(autouse=True)
def _files(write, tmp_path, monkeypatch, needs_module):
    needs_module("vgfpy")
    monkeypatch.chdir(tmp_path)
    write("m.mlir", MODEL)


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize(
    "name, data, message",
    [
        ("m", b"\x1c\0\0\0TFL3", "a TFLite model"),
        ("m.vgf", b"\x1c\0\0\0TOSA", "a TOSA flatbuffer"),
        ("m.ONNX", b"\x08\x07", "an ONNX model"),
        ("m", b"\x93NUMPY\1\0", "a NumPy array"),
        ("m", b"PK\3\4", "a zip archive"),
    ],
)
def test_another_format_is_named(tmp_path, capsys, command, name, data, message):
    (tmp_path / name).write_bytes(data)
    assert main([*command.split(), name, "-o", "out"]) == 1
    assert capsys.readouterr().err.startswith(f"{name}: error: this is {message}")


def test_a_comment_is_no_flatbuffer(write):
    write("m.mlir", f"//  TOSA\n{MODEL}")
    assert main(["layers", "m.mlir"]) == 0


@pytest.mark.parametrize(
    "command, victim",
    [
        *((f"{each} m.mlir", "m.mlir") for each in READERS),
        ("run m.mlir x", "x"),
        ("translate --deserialize-spirv m.vgf", "m.vgf"),
    ],
)
def test_an_input_is_not_replaced(write, tmp_path, capsys, command, victim):
    write("x", "numbers")
    assert main(["translate", "--to-vgf", "m.mlir", "-o", "m.vgf"]) == 0
    before = (tmp_path / victim).read_bytes()
    (tmp_path / "link").symlink_to(victim)
    for name in f"./{victim}", "link":
        assert main([*command.split(), "-o", name]) == 2
        assert f"would replace the input {victim}" in capsys.readouterr().err
    assert (tmp_path / victim).read_bytes() == before


@pytest.mark.parametrize(
    "command, name, hint",
    [("run", "y.NPY", "OUT.npz"), ("translate --to-vgf", "y.spv", "--serialize-spirv")],
)
def test_a_name_of_another_format_is_refused(tmp_path, capsys, command, name, hint):
    assert main([*command.split(), "m.mlir", "-o", name]) == 2
    assert hint in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / name).exists()

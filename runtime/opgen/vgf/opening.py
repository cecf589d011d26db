"""Opens a model in any form that opgen reads."""

from __future__ import annotations

from opgen import ir, spv
from opgen.spv.words import byte_order

from .decoding import is_vgf
from .model import Model, load


def open_model(data: bytes, filename: str) -> Model | ir.Operation:
    """The contents decide the format; the name only helps to explain a damaged file."""
    refuse_other_formats(data, filename)
    name = filename.lower()
    if byte_order(data) is None and (is_vgf(data) or name.endswith(".vgf")):
        return load(data, filename)
    if byte_order(data) is not None or name.endswith(".spv"):
        return spv.deserialize(data, filename)
    return ir.parse(data, filename)


def refuse_other_formats(data: bytes, filename: str) -> None:
    """Say what a file is, where the parser would only quote its first bytes."""
    # A flatbuffer names its schema after a small offset, which no text starts with.
    schema = data[4:8] if data[3:4] == b"\0" else b""
    if schema == b"TFL3":
        what = "a TFLite model; `tosa-converter-for-tflite` turns it into MLIR"
    elif schema == b"TOSA":
        what = "a TOSA flatbuffer; export the model as MLIR"
    elif data.startswith(b"\x08") and filename.lower().endswith(".onnx"):
        what = "an ONNX model; convert it to MLIR's `tosa` dialect first"
    elif data.startswith(b"\x93NUMPY"):
        what = "a NumPy array, not a model"
    elif data.startswith(b"PK\3\4"):
        what = "a zip archive, not MLIR, a .spv or a .vgf file"
    else:
        return
    raise ir.Error(f"this is {what}", ir.FileLocation(filename, 0, 0))

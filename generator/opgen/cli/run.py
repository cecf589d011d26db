"""Run a .vgf, a .spv or an MLIR file on .npy inputs, and save the outputs as .npz."""

from __future__ import annotations

import argparse
import gc
import io
import os
import sys
from typing import TYPE_CHECKING

from opgen import ir
from opgen.ir.support import collector

from .streams import add_load, read_input, spare_inputs, write_output

if TYPE_CHECKING:
    from opgen.evaluate.storage import Array


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("inputs", nargs="*", metavar="INPUT.npy", help="in order")
    parser.add_argument(
        "-o", dest="output", metavar="OUT.npz", help="default: print the outputs"
    )
    parser.add_argument(
        "--layer",
        action="append",
        default=[],
        metavar="NAME",
        help="give this layer's value too; may be repeated",
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="stop at a value that is unpredictable, such as an overflowing sum",
    )
    parser.add_argument("--function", metavar="NAME", help="the one to run, of several")
    add_load(parser)


def parse(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    return parser.parse_intermixed_args(argv)


def run(args: argparse.Namespace) -> int:
    # Importing and opening make many objects and no garbage, and arrays form no cycles.
    with collector.paused:
        status = _run(args)
        # Or the collector would walk all of them, once now and again at exit.
        gc.freeze()
    return status


def _run(args: argparse.Namespace) -> int:
    if args.output == "-" and sys.stdout.isatty():
        args.usage_error("a binary would garble the terminal; give -o OUT.npz")
    spare_inputs(args, args.model, *args.inputs)
    if args.output and args.output.lower().endswith(".npy"):
        args.usage_error("the outputs are saved together, by name; give -o OUT.npz")
    # Most products in a network are too small to repay BLAS's threads, which spin when idle.
    if "numpy" not in sys.modules:
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    try:
        from opgen.evaluate.models import run_verified
    except ImportError as error:
        raise ir.Error(str(error)) from None
    from opgen.vgf.opening import open_model

    for package in args.load:
        ir.load_dialect(package)
    inputs = list(map(_read_array, args.inputs))
    data, filename = read_input(args.model)
    try:
        model = open_model(data, filename)
        outputs = run_verified(model, inputs, args.layer, args.check, args.function)
    except ir.Error as error:
        if not error.location.file:
            error.location = ir.FileLocation(filename, 0, 0)
        raise
    if args.output is None:
        for name, array in outputs.items():
            print(f"{name}: {array.dtype}{list(array.shape)}\n{array}")
    else:
        write_output(args.output, _archive(outputs))
    return 0


def _read_array(name: str) -> Array:
    from tokenize import TokenError

    from numpy.lib.format import read_array

    data, filename = read_input(name)
    try:
        array: Array = read_array(io.BytesIO(data))
    except (ValueError, TypeError, SyntaxError, TokenError, MemoryError) as error:
        where = ir.FileLocation(filename, 0, 0)
        cause = _explain(data, error)
        raise ir.Error(f"this is no .npy file of numbers: {cause}", where) from None
    return array


def _explain(data: bytes, error: Exception) -> str:
    """NumPy speaks of magic strings, and of an argument that a command does not have."""
    if data.startswith(b"PK\3\4"):
        return "it is an archive, such as a .npz; write each input with `numpy.save`"
    if not data.startswith(b"\x93NUMPY"):
        found = f"it starts with {data[:6]!r}" if data else "it is empty"
        return f"{found}; write each input with `numpy.save`"
    return "it holds Python objects" if "allow_pickle" in str(error) else str(error)


def _archive(arrays: dict[str, Array]) -> bytes:
    """`numpy.savez` would take an output called `file` for its own argument."""
    import zipfile

    from numpy.lib.format import write_array

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                write_array(member, array)
    return stream.getvalue()

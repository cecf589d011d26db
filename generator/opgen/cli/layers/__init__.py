"""List the layers of a .vgf, a .spv or an MLIR file, with shapes, parameters and MACs."""

from __future__ import annotations

import argparse

from opgen import ir, vgf
from opgen.vgf.opening import open_model

from ..streams import add_load, add_output, read_input, spare_inputs, write_output
from .table import table_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL")
    add_output(parser)
    parser.add_argument(
        "--function", metavar="NAME", help="the one to list, of several"
    )
    add_load(parser)


def run(args: argparse.Namespace) -> int:
    spare_inputs(args, args.model)
    for package in args.load:
        ir.load_dialect(package)
    data, filename = read_input(args.model)
    try:
        layers = vgf.list_layers(open_model(data, filename), function=args.function)
    except ir.Error as error:
        if not error.location.file:
            error.location = ir.FileLocation(filename, 0, 0)
        raise
    write_output(args.output, table_of(layers))
    return 0

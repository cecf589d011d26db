"""List the layers of a .vgf, a .spv or an MLIR file, with shapes, parameters and MACs."""

from __future__ import annotations

import argparse

from opgen import ir, vgf
from opgen.vgf.layers import Shape
from opgen.vgf.opening import open_model

from .streams import add_load, add_output, read_input, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL")
    add_output(parser)
    parser.add_argument(
        "--function", metavar="NAME", help="the one to list, of several"
    )
    add_load(parser)


def run(args: argparse.Namespace) -> int:
    for package in args.load:
        ir.load_dialect(package)
    data, filename = read_input(args.model)
    try:
        layers = vgf.list_layers(open_model(data, filename), function=args.function)
    except ir.Error as error:
        if not error.location.file:
            error.location = ir.FileLocation(filename, 0, 0)
        raise
    write_output(args.output, _table(layers))
    return 0


def _table(layers: list[vgf.Layer]) -> str:
    """The name comes last, since an exporter's may be longer than a line."""
    rows = [("op", "shape", "parameters", "MACs", "name")]
    for name, op, shapes, parameters, macs in layers:
        shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in name)
        kind, sizes = op.name.rpartition(".")[2], ", ".join(map(_shape_text, shapes))
        rows.append((kind, sizes, _count(parameters), _count(macs), shown))
    known = [layer.macs for layer in layers if layer.macs is not None]
    total = sum(known) if len(known) == len(layers) else None
    held = sum(layer.parameters for layer in layers)
    rows.append(("total", "", _count(held), _count(total), ""))
    a, b, c, d = (max(len(row[column]) for row in rows) for column in range(4))
    lines = (f"{r[0]:{a}}  {r[1]:{b}}  {r[2]:>{c}}  {r[3]:>{d}}  {r[4]}" for r in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _count(number: int | None) -> str:
    return "?" if number is None else f"{number:,}"


def _shape_text(shape: Shape) -> str:
    if shape is None:
        return "*"
    return "x".join("?" if size is None else str(size) for size in shape) or "scalar"

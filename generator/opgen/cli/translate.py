"""Turn MLIR into a .spv or a .vgf file, those into text, or any of them into a drawing."""

from __future__ import annotations

import argparse
import sys

from opgen import ir, spv, vgf
from opgen.spv.words import byte_order
from opgen.vgf.creating import file_bytes
from opgen.vgf.decoding import is_vgf
from opgen.vgf.library import library
from opgen.vgf.opening import open_model, refuse_other_formats

from .dot import to_dot
from .streams import add_ir_files, read_input, spare_inputs, write_output

_MODES = {
    "serialize-spirv": "write the spirv.module in an MLIR file as a binary",
    "deserialize-spirv": "print a .spv file, or each graph of a .vgf file, as text",
    "to-vgf": "convert a tosa model or a spirv graph to a .vgf file",
    "to-dot": "draw MLIR, a .spv file or a .vgf file for Graphviz",
}


def configure(parser: argparse.ArgumentParser) -> None:
    modes = parser.add_mutually_exclusive_group(required=True)
    for flag, summary in _MODES.items():
        modes.add_argument(f"--{flag}", action="store_true", help=summary)
    add_ir_files(parser)
    parser.add_argument(
        "--mlir-print-debuginfo", action="store_true", help="print locations in text"
    )
    parser.add_argument(
        "--emit-debug-info", action="store_true", help="write locations into a binary"
    )
    parser.add_argument(
        "--function", metavar="NAME", help="the one for --to-vgf, of several"
    )


def run(args: argparse.Namespace) -> int:
    writes_binary = args.serialize_spirv or args.to_vgf
    if args.emit_debug_info and not writes_binary:
        args.usage_error("--emit-debug-info goes with --serialize-spirv or --to-vgf")
    if args.function is not None and not args.to_vgf:
        args.usage_error("--function goes with --to-vgf")
    if args.mlir_print_debuginfo and not args.deserialize_spirv:
        args.usage_error("--mlir-print-debuginfo goes with --deserialize-spirv")
    if writes_binary and args.output == "-" and sys.stdout.isatty():
        args.usage_error("a binary would garble the terminal; give -o OUT")
    if args.serialize_spirv and args.output.lower().endswith(".vgf"):
        args.usage_error(
            "this writes a .spv file, without weights; for a .vgf, use --to-vgf"
        )
    if args.to_vgf and args.output.lower().endswith(".spv"):
        args.usage_error("this writes a .vgf file; for a .spv, use --serialize-spirv")
    for package in args.load:
        ir.load_dialect(package)
    data, filename = read_input(args.file)
    # Only a module's text and its binary can be had back from each other.
    if args.to_vgf or args.to_dot or is_vgf(data):
        spare_inputs(args, args.file)
    try:
        output = _translate(data, filename, args)
    except ir.Error as error:
        if not error.location.file:
            error.location = ir.FileLocation(filename, 0, 0)
        raise
    write_output(args.output, output)
    return 0


def _translate(data: bytes, filename: str, args: argparse.Namespace) -> str | bytes:
    if args.to_vgf:
        # Reading a network takes long enough to say this first.
        library()
        model = open_model(data, filename)
        if isinstance(model, vgf.Model):
            raise ir.Error("this is a VGF file already")
        return file_bytes(model, {}, args.function, args.emit_debug_info)
    if not args.deserialize_spirv:
        refuse_other_formats(data, filename)
    is_binary = is_vgf(data) or byte_order(data) is not None
    if args.serialize_spirv:
        if is_binary:
            raise ir.Error(
                "this is a binary already; --serialize-spirv takes MLIR text"
            )
        return spv.serialize(ir.parse(data, filename), debug_info=args.emit_debug_info)
    if args.deserialize_spirv:
        top = _read_binary(data, filename)
        return ir.to_text(top, debug_info=args.mlir_print_debuginfo)
    if is_binary or filename.lower().endswith((".spv", ".vgf")):
        return to_dot(_read_binary(data, filename))
    return to_dot(ir.parse(data, filename))


def _read_binary(data: bytes, filename: str) -> ir.Operation:
    """The contents decide the format; the name only helps to explain a damaged file."""
    if byte_order(data) or not (is_vgf(data) or filename.lower().endswith(".vgf")):
        return spv.deserialize(data, filename)
    graphs = vgf.load(data, filename).graphs
    if not graphs:
        raise ir.Error("none of its segments is a graph with code")
    modules = list(dict.fromkeys(graph.module for graph in graphs))
    if len(modules) == 1:
        return modules[0]
    top = ir.parse("")
    for module in modules:
        top.regions[0].entry.append(module)
    return top

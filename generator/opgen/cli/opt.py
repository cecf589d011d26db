"""Parse, verify and print MLIR text, as mlir-opt does."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator

from opgen import ir
from opgen.ir.rewriting.rule_sets import find_rule_set
from opgen.ir.support.source import Source, decode

from .streams import add_ir_files, read_input, write_output

_SPLIT_MARKER = "// -----"
_MLIR_FLAGS = {
    "split-input-file": f"treat each part between `{_SPLIT_MARKER}` as a file",
    "verify-diagnostics": "check errors against `expected-error {{...}}` comments",
    "mlir-print-op-generic": "print every op in generic form",
    "mlir-print-debuginfo": "print locations",
    "allow-unregistered-dialect": "accept unknown ops, types and attributes",
    "no-implicit-module": "do not wrap the input in a builtin.module",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_ir_files(parser)
    parser.add_argument(
        "--rewrite",
        action="append",
        default=[],
        metavar="SET",
        help="apply a set of rewrite rules; may be repeated",
    )
    for flag, summary in _MLIR_FLAGS.items():
        parser.add_argument(f"--{flag}", action="store_true", help=summary)
        # MLIR's test suites often spell these with one dash.
        parser.add_argument(f"-{flag}", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    for package in args.load:
        ir.load_dialect(package)
    for name in args.rewrite:
        # A misspelt name is no fault of the input, and should not wait for it.
        find_rule_set(name)
    data, filename = read_input(args.file)
    outputs, failed = [], False
    for part in _parts(decode(data), filename, args.split_input_file):
        text, errors = _process(part, args)
        outputs.append(text)
        for error in errors:
            print(error.render(), file=sys.stderr)
            failed = True
    if not failed or args.output == "-":
        write_output(args.output, f"{_SPLIT_MARKER}\n".join(outputs))
    return int(failed)


def _parts(text: str, filename: str, split: bool) -> Iterator[Source]:
    line = 1
    for part in text.split(_SPLIT_MARKER) if split else [text]:
        yield Source(part, filename, line)
        line += part.count("\n")


def _process(source: Source, args: argparse.Namespace) -> tuple[str, list[ir.Error]]:
    """Return what to print for one part of the input, and what to report."""
    try:
        text, errors = _round_trip(source, args), []
    except ir.Error as error:
        text, errors = "", [error]
    if args.verify_diagnostics:
        from .expectations import mismatches

        errors = mismatches(source, errors)
    return text, errors


def _round_trip(source: Source, args: argparse.Namespace) -> str:
    top = ir.parse(
        source.text,
        source.name,
        allow_unregistered=args.allow_unregistered_dialect,
        implicit_module=not args.no_implicit_module,
        first_line=source.first_line,
    )
    if args.rewrite and ir.rewrite(top, *args.rewrite):
        top.verify()
    generic, debug_info = args.mlir_print_op_generic, args.mlir_print_debuginfo
    return ir.to_text(top, generic, debug_info=debug_info) + "\n"

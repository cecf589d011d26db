"""Parse and verify MLIR text or bytecode, run passes and print it, as mlir-opt does."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from opgen import ir
from opgen.ir.rewriting.rule_sets import find_rule_set
from opgen.ir.support.source import BYTECODE_MAGIC, Source, decode
from opgen.passes.pipelines.timing import Timer

from .pass_flags import parse_arguments, pass_name
from .streams import add_ir_files, read_input, write_output

if TYPE_CHECKING:
    from opgen.passes.pipelines.parsing import Pipeline

_SPLIT_MARKER = "// -----"
_MLIR_FLAGS = {
    "split-input-file": f"treat each part between `{_SPLIT_MARKER}` as a file",
    "verify-diagnostics": "check errors against `expected-error {{...}}` comments",
    "mlir-print-op-generic": "print every op in generic form",
    "mlir-print-debuginfo": "print locations",
    "allow-unregistered-dialect": "accept unknown ops, types and attributes",
    "no-implicit-module": "do not wrap the input in a builtin.module",
    "mlir-print-ir-after-all": "print the IR to standard error after each pass",
    "mlir-timing": "print how long each pass took to standard error",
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
    parser.add_argument(
        "--pass-pipeline",
        action="append",
        default=[],
        metavar="PIPELINE",
        help="run passes written as in 'builtin.module(inline,any(cse))'",
    )
    parser.add_argument("-pass-pipeline", action="append", help=argparse.SUPPRESS)
    for flag, summary in _MLIR_FLAGS.items():
        parser.add_argument(f"--{flag}", action="store_true", help=summary)
        # MLIR's test suites often spell these with one dash.
        parser.add_argument(f"-{flag}", action="store_true", help=argparse.SUPPRESS)


def parse(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    args = parse_arguments(parser, argv)
    if len(args.pass_pipeline) > 1:
        parser.error("--pass-pipeline may be given only once")
    if args.passes and args.pass_pipeline:
        parser.error(f"--pass-pipeline cannot be used with {args.passes[0]}")
    return args


def run(args: argparse.Namespace) -> int:
    # A misspelt name is no fault of the input, and should not wait for it.
    pipeline = _pipeline(args)
    with Timer().running() as timer:
        status = _run_on_file(args, pipeline, timer)
    if args.mlir_timing:
        sys.stderr.write(timer.report())
    return status


def _pipeline(args: argparse.Namespace) -> Pipeline:
    if not args.passes and not args.pass_pipeline:
        return ()
    from opgen.passes.pipelines.parsing import Step, parse_flag, parse_pipeline
    from opgen.passes.pipelines.registry import find_pass

    if args.pass_pipeline:
        return parse_pipeline(args.pass_pipeline[0])
    for name in args.rewrite:
        find_rule_set(name)
    steps = []
    for flag in args.passes:
        found = find_pass(pass_name(flag))
        assert found is not None
        if flag.partition("=")[0] == "--rewrite":
            steps.append(Step(found, {"sets": tuple(args.rewrite)}))
        else:
            steps.append(parse_flag(found, flag))
    return tuple(steps)


def _run_on_file(args: argparse.Namespace, pipeline: Pipeline, timer: Timer) -> int:
    data, filename = read_input(args.file)
    outputs, failed = [], False
    for part, contents in _parts(data, filename, args.split_input_file):
        text, errors = _process(part, contents, args, pipeline, timer)
        outputs.append(text)
        for error in errors:
            print(error.render(), file=sys.stderr)
            failed = True
    if not failed or args.output == "-":
        write_output(args.output, f"{_SPLIT_MARKER}\n".join(outputs))
    return int(failed)


def _parts(
    data: bytes, filename: str, split: bool
) -> Iterator[tuple[Source, str | bytes]]:
    """Yield the text of each part, and what to parse. Bytecode is one part, with no text."""
    if data.startswith(BYTECODE_MAGIC):
        yield Source("", filename), data
        return
    text, line = decode(data), 1
    for part in text.split(_SPLIT_MARKER) if split else [text]:
        yield Source(part, filename, line), part
        line += part.count("\n")


def _process(
    source: Source,
    contents: str | bytes,
    args: argparse.Namespace,
    pipeline: Pipeline,
    timer: Timer,
) -> tuple[str, list[ir.Error]]:
    """Return what to print for one part of the input, and what to report."""
    try:
        text, errors = _transform(source, contents, args, pipeline, timer), []
    except ir.Error as error:
        text, errors = "", [error]
    if args.verify_diagnostics:
        from .expectations import mismatches

        errors = mismatches(source, errors)
    return text, errors


def _transform(
    source: Source,
    contents: str | bytes,
    args: argparse.Namespace,
    pipeline: Pipeline,
    timer: Timer,
) -> str:
    def show(op: ir.Operation) -> str:
        generic, debug_info = args.mlir_print_op_generic, args.mlir_print_debuginfo
        return ir.to_text(op, generic, debug_info=debug_info)

    with timer.part("Parser").running():
        top = ir.parse(
            contents,
            source.name,
            allow_unregistered=args.allow_unregistered_dialect,
            implicit_module=not args.no_implicit_module,
            first_line=source.first_line,
        )
    if pipeline:
        from opgen.passes.pipelines.manager import Watch, run_pipeline

        stream = sys.stderr if args.mlir_print_ir_after_all else None
        run_pipeline(top, pipeline, Watch(timer, stream, show))
    with timer.part("Output").running():
        return show(top) + "\n"

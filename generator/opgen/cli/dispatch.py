"""Picks the verb, runs it, and turns how it ended into an exit status."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from .signals import ending_tidily

# Each verb is a module of this package with `configure(parser)` and `run(args) -> int`.
# Only the chosen one is imported. It reports bad input by raising an OSError, or an
# exception that has a `render()` method. One whose flags depend on its arguments also has
# `parse(parser, argv) -> args`.
_VERBS = {
    "generate": "write dialects from their YAML specs",
    "init": "start a dialect of your own",
    "dump": "print the resolved model as JSON",
    "schema": "print the JSON Schema of spec files",
    "opt": "parse and verify MLIR, run passes and print it",
    "translate": "convert between text and binaries, or draw either",
    "run": "compute a model's outputs with NumPy",
    "layers": "list a model's layers, with shapes, parameters and MACs",
    "import-td": "turn a TableGen dialect into YAML specs",
}

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run `opgen`; return 0 if done, 1 for bad input or stale output, 2 for bad usage."""
    _use_utf8()
    try:
        with ending_tidily():
            status = _run(sys.argv[1:] if argv is None else list(argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return _PIPE_CLOSED
    except Exception as error:
        # Python 3.11 wraps a Ctrl-C that strikes while a class is being made.
        if isinstance(error.__cause__, KeyboardInterrupt):
            return _INTERRUPTED
        from .failures import describe

        report = describe(error)
        if report is None:
            raise
        _drop_unwritten_output()
        print(report, file=sys.stderr)
        return 1


def _run(argv: list[str]) -> int:
    try:
        if not argv or argv[0] not in _VERBS:
            return _explain(argv)
        verb = importlib.import_module(f".{argv[0].replace('-', '_')}", __package__)
        parser = argparse.ArgumentParser(
            f"opgen {argv[0]}", description=verb.__doc__, allow_abbrev=False
        )
        verb.configure(parser)
        parser.set_defaults(usage_error=parser.error)
        parse = getattr(verb, "parse", argparse.ArgumentParser.parse_args)
        return int(verb.run(parse(parser, argv[1:])))
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1


def _explain(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "opgen",
        description="Generate Python MLIR dialects from YAML, and run them.",
        epilog="`opgen VERB --help` describes a verb.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    verbs = parser.add_subparsers(title="verbs", metavar="VERB")
    for name, summary in _VERBS.items():
        verbs.add_parser(name, help=summary)
    if not parser.parse_args(argv).version:
        parser.print_help(sys.stderr)
        return 2
    from importlib.metadata import version

    print("opgen", version("opgen"))
    return 0


def _use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")


def _drop_unwritten_output() -> None:
    """Python flushes once more as it exits, and would complain of the same failure."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

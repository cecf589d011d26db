"""A command's input and output files, where `-` is the standard stream."""

from __future__ import annotations

import argparse
import os
import sys


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", dest="output", default="-", metavar="OUT", help="default: standard output"
    )


def add_ir_files(parser: argparse.ArgumentParser) -> None:
    """The input, the output, and the dialects that reading the input needs."""
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    add_output(parser)
    add_load(parser)


def add_load(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--load",
        action="append",
        default=[],
        metavar="PACKAGE_OR_PATH",
        help="use a generated dialect; may be repeated",
    )


def read_input(name: str) -> tuple[bytes, str]:
    """Return the contents of a file, and the name that errors should give it."""
    if name == "-":
        return sys.stdin.buffer.read(), "<stdin>"
    with open(name, "rb") as file:
        return file.read(), name


def spare_inputs(args: argparse.Namespace, *names: str) -> None:
    """Refuse an output that would replace an input which it cannot stand in for."""
    if args.output in (None, "-") or not os.path.isfile(args.output):
        return
    for name in names:
        if name != "-" and os.path.isfile(name) and os.path.samefile(name, args.output):
            args.usage_error(f"-o would replace the input {name}; give another name")


def write_output(name: str, content: str | bytes) -> None:
    """Write all of `content`, or leave the file as it was."""
    if isinstance(content, str):
        content = content.encode("utf-8", "surrogateescape")
    if name != "-":
        from opgen._saving import replace_file

        # The name may be another one for a standard stream.
        sys.stdout.flush()
        replace_file(name, content)
        return
    sys.stdout.flush()
    # An unbuffered stream may take only a part at a time.
    rest = memoryview(content)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.buffer.flush()

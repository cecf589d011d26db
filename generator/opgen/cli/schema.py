"""Print the JSON Schema of spec files, for an editor to complete and check them."""

from __future__ import annotations

import argparse

from opgen.spec.source.schema import schema_text

from .streams import add_output, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    write_output(args.output, schema_text())
    return 0

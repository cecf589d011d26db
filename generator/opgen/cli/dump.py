"""Print the resolved model as JSON. It is what a template of your own is given."""

from __future__ import annotations

import argparse
import json
import sys

from opgen import spec
from opgen.emit.config import find_folders
from opgen.emit.documented_model import describe

from .streams import add_output, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "defs",
        nargs="*",
        metavar="DEFS",
        help="one folder of specs for each dialect; default: [tool.opgen] defs",
    )
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    dialects = spec.load(
        find_folders(args.defs),
        warn=lambda warning: print(warning.render(), file=sys.stderr),
    )
    model = {"dialects": [describe(dialect) for dialect in dialects]}
    write_output(args.output, json.dumps(model, indent=2, ensure_ascii=False) + "\n")
    return 0

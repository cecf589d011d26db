"""Print the resolved model as JSON. It is what a template of your own is given."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from opgen.backends.registry import describe
from opgen.model.dialects import Dialect
from opgen.model.problems import Problem
from opgen.project.config import find_directories
from opgen.project.letter_case import remaining, tolerating_other_case
from opgen.project.loading import load_dialects

from .streams import add_output, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "defs",
        nargs="*",
        metavar="DEFS",
        help="one directory of specs for each dialect; default: [tool.opgen] defs",
    )
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    directories = find_directories(args.defs)

    def warn(warning: Problem) -> None:
        print(warning.render(), file=sys.stderr)

    def load(skipped: frozenset[Path]) -> tuple[Dialect, ...]:
        return load_dialects(
            remaining(directories, skipped), skipped=skipped, warn=warn
        )

    dialects = tolerating_other_case(directories, (), load)
    model = {"dialects": [describe(dialect) for dialect in dialects]}
    write_output(args.output, json.dumps(model, indent=2, ensure_ascii=False) + "\n")
    return 0

"""Turn a dialect that is defined in TableGen into YAML specs."""

from __future__ import annotations

import argparse
from pathlib import Path

from opgen.project.loading import load_dialects
from opgen.tablegen.files.directory import has_overlay, write_directory
from opgen.tablegen.files.dumping import read_dump
from opgen.tablegen.files.report import report
from opgen.tablegen.importing import import_dialect


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a .td file, or a .json file from `llvm-tblgen --dump-json`",
    )
    parser.add_argument(
        "-I",
        dest="includes",
        action="append",
        default=[],
        metavar="DIR",
        help="a directory to search for included files; may be repeated",
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="DEFS",
        help="the directory for the dialect's specs",
    )
    parser.add_argument(
        "--dialect", metavar="NAME", help="which one, if the files define several"
    )
    parser.add_argument(
        "--using",
        action="append",
        default=[],
        type=Path,
        metavar="DEFS",
        help="the specs of a dialect whose types this one uses; may be repeated",
    )
    parser.add_argument(
        "--tblgen", metavar="PROGRAM", help="default: the newest llvm-tblgen on PATH"
    )


def run(args: argparse.Namespace) -> int:
    dumps = [read_dump(file, args.includes, args.tblgen) for file in args.files]
    imported = import_dialect(dumps, args.dialect, args.using)
    write_directory(args.output, imported.files, imported.dialect.name)
    dialect = imported.dialect
    if has_overlay(args.output):
        # Only now, so that an overlay that no longer fits can be mended against the files.
        others = [path for path in args.using if not path.samefile(args.output)]
        dialect = load_dialects([*others, args.output])[-1]
    print(*report(dialect, imported.wanted, imported.left_out), sep="\n")
    return 0

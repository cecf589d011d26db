"""Write each dialect's Python package, C++ project or IRDL file from its YAML specs."""

from __future__ import annotations

import argparse
import gc
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.backends.errors import short_path
from opgen.backends.marks import BACK_ENDS
from opgen.project.config import Project, find_project, in_order
from opgen.project.stamp import Stamp

from .progress import Progress

if TYPE_CHECKING:
    from opgen.project.changes import Change


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "defs",
        nargs="*",
        metavar="DEFS",
        help="one directory of specs for each dialect; default: [tool.opgen] defs",
    )
    parser.add_argument(
        "-o",
        dest="output",
        metavar="OUT",
        help="the directory that gets the packages; default: [tool.opgen] output",
    )
    parser.add_argument(
        "--backend",
        action="append",
        choices=BACK_ENDS,
        help="what to write; may be repeated; default: [tool.opgen] backends, or python",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--check",
        action="store_true",
        help="write nothing; print a diff and exit with 1 if any file is out of date",
    )
    mode.add_argument(
        "--fail-on-change",
        action="store_true",
        help="exit with 1 if any file was written or removed, as a commit hook should",
    )


def run(args: argparse.Namespace) -> int:
    project = find_project(args.defs, args.output)
    if args.backend:
        project = project._replace(back_ends=in_order(args.backend))
    stamp = Stamp(project)
    try:
        changes = (
            [] if stamp.is_current() else _generate(project, stamp, not args.check)
        )
    finally:
        for warning in stamp.warnings:
            print(warning, file=sys.stderr)
    _print_notes(stamp, [] if args.check else changes)
    flags = [f" --backend {name}" for name in in_order(args.backend or ())]
    for change in changes:
        if args.check:
            print(change.diff(), end="", flush=True)
            print(_complaint(change, "".join(flags)), file=sys.stderr)
        else:
            print(_deed(change))
    if not (args.check or args.fail_on_change):
        return 0
    return int(bool(changes) or _commit_lacks_files(stamp))


def _generate(project: Project, stamp: Stamp, write: bool) -> list[Change]:
    # Importing these takes longer than all of an idle run.
    from opgen.ir.support import collector
    from opgen.project.examples.process import waiting_runner

    with collector.paused, waiting_runner() as early_runner:
        from opgen.project.letter_case import tolerating_other_case
        from opgen.project.pipeline import generate

        def attempt(skipped: frozenset[Path]) -> list[Change]:
            chosen = project._replace(skipped=skipped)
            # A runner serves one attempt.
            running = waiting_runner() if skipped else nullcontext(early_runner)
            with Progress() as progress, running as runner:
                return generate(chosen, stamp, runner, progress, write=write)

        if project.fail_on_warning:
            changes = attempt(frozenset())
        else:
            changes = tolerating_other_case(
                project.directories, project.templates, attempt
            )
        # Or the collector would walk the whole model, once now and again at exit.
        gc.freeze()
    return changes


def _print_notes(stamp: Stamp, written: list[Change]) -> None:
    """Notes cannot be mended, so a run that leaves their file alone only counts them."""
    paths = {str(change.path) for change in written}
    for path, notes in stamp.notes.items():
        if path in paths:
            print(*notes, sep="\n", file=sys.stderr)
        else:
            places = "1 place" if len(notes) == 1 else f"{len(notes)} places"
            summary = (
                f"this file departs from the spec in {places}; its comments say how"
            )
            print(f"{short_path(path)}: note: {summary}", file=sys.stderr)


def _commit_lacks_files(stamp: Stamp) -> bool:
    # Git names the index of the coming commit to its hooks, and to what they run.
    if "GIT_INDEX_FILE" not in os.environ:
        return False
    from opgen.project.staging import find_unstaged

    files = find_unstaged(stamp.outputs, stamp.hooks)
    for file in files:
        cause = "the commit lacks this file as it is now; stage it with `git add`"
        print(f"{short_path(file)}: error: {cause}", file=sys.stderr)
    return bool(files)


def _deed(change: Change) -> str:
    if change.copy_of is not None:
        return f"kept your {short_path(change.copy_of)} as {short_path(change.path)}"
    verb = "added stubs to" if change.is_hand_written else "wrote"
    return f"{'removed' if change.new is None else verb} {short_path(change.path)}"


def _complaint(change: Change, flags: str) -> str:
    if change.is_hand_written:
        state = "lacks a hook that a spec names"
    elif change.new is None:
        state = "is left over"
    else:
        state = "is missing" if change.old is None else "is out of date"
    advice = f"run `opgen generate{flags}`"
    return f"{short_path(change.path)}: error: this file {state}; {advice}"

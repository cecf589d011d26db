"""Finds what the commit that git is making would lack."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from .config import spec_files


def find_unstaged(
    outputs: Mapping[str, Sequence[str]], hooks: Mapping[str, str]
) -> list[Path]:
    """Both arguments go by the directory of a dialect's specs. Ignored files do not count."""
    tops = _git("rev-parse", "--show-toplevel").splitlines()
    if not tops:
        return []
    top = Path(os.fsdecode(tops[0])).resolve()
    specs = {directory: _real(spec_files(Path(directory))) for directory in outputs}
    written = {directory: _real(files) for directory, files in outputs.items()}
    groups = [*specs.values(), *written.values(), _real(hooks.values())]
    directories = {file.parent for group in groups for file in group}
    inside = sorted(
        str(directory) for directory in directories if directory.is_relative_to(top)
    )
    if not inside:
        return []

    def listed(*command: str) -> set[Path]:
        names = _git(*command, "-z", "--", *inside).split(b"\0")
        return {top / os.fsdecode(name) for name in names if name}

    tracked = listed("ls-files", "--full-name")
    new = listed("ls-files", "--full-name", "--others", "--exclude-standard")
    edited = listed("diff", "--name-only", "--no-relative", "--no-renames")
    removed = {file for file in edited if not os.path.lexists(file)}
    found: set[Path] = set()
    for directory, files in written.items():
        if specs[directory] <= new and tracked.isdisjoint(files):
            # The commit has nothing of this dialect yet.
            continue
        hook = _real([hooks[directory]] if directory in hooks else [])
        found |= new & (files | specs[directory] | hook)
        # Output that follows from an edit which is not staged must wait for that edit.
        if edited.isdisjoint(specs[directory]):
            packages = {file.parent for file in files}
            found |= edited & files
            found |= {file for file in removed if file.parent in packages}
    return sorted(found)


def _real(files: Iterable[str | Path]) -> set[Path]:
    return {Path(file).parent.resolve() / Path(file).name for file in files}


def _git(*arguments: str) -> bytes:
    command = ["git", "--literal-pathspecs", *arguments]
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    except FileNotFoundError:
        # Other programs make commits and run hooks too.
        return b""
    return done.stdout

"""Which files in the output directory are opgen's own."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from opgen._saving import TEMPORARY_SUFFIX
from opgen.backends.marks import BACK_ENDS, MANIFEST, back_end_of, has_header


def package_directories(output: Path) -> list[Path]:
    """Return every directory of `output` that could be a generated package."""
    return [Path(e.path) for e in _entries(output) if e.is_dir(follow_symlinks=False)]


def find_leftovers(
    packages: Iterable[Path], wanted: Collection[str], back_ends: Collection[str]
) -> list[Path]:
    """Return the files that these back ends wrote there, but for the `wanted` paths.

    Nothing deeper is searched, since it could be an installed copy of a dialect.
    """
    found = {f for package in packages for f in _own_files(package, wanted, back_ends)}
    # A killed run must not lose the list while the files on it remain.
    return sorted(found, key=lambda file: (file.name == MANIFEST, file))


def find_temporaries(directories: Iterable[Path]) -> list[Path]:
    """Return what a killed run was still writing."""
    entries = (entry for directory in directories for entry in _entries(directory))
    return [Path(e.path) for e in entries if e.name.endswith(TEMPORARY_SUFFIX)]


def is_generated_package(directory: Path) -> bool:
    return any(_own_files(directory, (), BACK_ENDS[:1]))


def listed_files(package: Path) -> list[Path]:
    """Return the files that the user's templates wrote in an earlier run."""
    manifest = package / MANIFEST
    return _listed(manifest) if manifest.is_file() and _writer(manifest) else []


def _own_files(
    package: Path, wanted: Collection[str], back_ends: Collection[str]
) -> Iterator[Path]:
    for entry in _entries(package):
        is_candidate = entry.path not in wanted or entry.name == MANIFEST
        is_file = is_candidate and entry.is_file(follow_symlinks=False)
        if is_file and _writer(entry) in back_ends:
            files = [Path(entry.path)]
            if entry.name == MANIFEST:
                files += _listed(Path(entry.path))
            yield from (file for file in files if str(file) not in wanted)


def _listed(manifest: Path) -> list[Path]:
    package = manifest.parent.resolve()
    names = manifest.read_bytes().splitlines()[1:]
    files = [manifest.parent / os.fsdecode(name) for name in names]
    return [f for f in files if f.is_file() and f.resolve().is_relative_to(package)]


def _writer(entry: os.PathLike[str]) -> str | None:
    """Return the back end that the file's header names, if it has one."""
    try:
        with open(entry, "rb") as file:
            line = file.readline(1024)
    except PermissionError:
        return None
    return back_end_of(line) if has_header(line) else None


def _entries(directory: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(directory) as entries:
            return list(entries)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []

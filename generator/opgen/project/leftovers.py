"""Which files in the output directory are opgen's own."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from opgen._saving import TEMPORARY_SUFFIX
from opgen.backends.marks import MANIFEST, has_header


def package_directories(output: Path) -> list[Path]:
    """Return every directory of `output` that could be a generated package."""
    return [Path(e.path) for e in _entries(output) if e.is_dir(follow_symlinks=False)]


def find_leftovers(packages: Iterable[Path], wanted: Collection[str]) -> list[Path]:
    """Return the files of these packages that opgen wrote, but for the `wanted` paths.

    Nothing deeper is searched, since it could be an installed copy of a dialect.
    """
    found = {file for package in packages for file in _own_files(package, wanted)}
    # A killed run must not lose the list while the files on it remain.
    return sorted(found, key=lambda file: (file.name == MANIFEST, file))


def find_temporaries(directories: Iterable[Path]) -> list[Path]:
    """Return what a killed run was still writing."""
    entries = (entry for directory in directories for entry in _entries(directory))
    return [Path(e.path) for e in entries if e.name.endswith(TEMPORARY_SUFFIX)]


def is_generated_package(directory: Path) -> bool:
    return any(_own_files(directory, ()))


def listed_files(package: Path) -> list[Path]:
    """Return the files that the user's templates wrote in an earlier run."""
    manifest = package / MANIFEST
    return _listed(manifest) if manifest.is_file() and _is_marked(manifest) else []


def _own_files(package: Path, wanted: Collection[str]) -> Iterator[Path]:
    for entry in _entries(package):
        is_candidate = entry.path not in wanted or entry.name == MANIFEST
        if is_candidate and entry.is_file(follow_symlinks=False) and _is_marked(entry):
            files = [Path(entry.path)]
            if entry.name == MANIFEST:
                files += _listed(Path(entry.path))
            yield from (file for file in files if str(file) not in wanted)


def _listed(manifest: Path) -> list[Path]:
    package = manifest.parent.resolve()
    names = manifest.read_bytes().splitlines()[1:]
    files = [manifest.parent / os.fsdecode(name) for name in names]
    return [f for f in files if f.is_file() and f.resolve().is_relative_to(package)]


def _is_marked(entry: os.PathLike[str]) -> bool:
    try:
        with open(entry, "rb") as file:
            return has_header(file.read(64))
    except PermissionError:
        return False


def _entries(directory: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(directory) as entries:
            return list(entries)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []

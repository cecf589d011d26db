"""Keeps a run from replacing what someone wrote by hand."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path

from opgen.backends.errors import FileError
from opgen.backends.marks import CLASH, MANIFEST, PAGE, back_end_of, has_header

from .changes import Change, read_if_present
from .leftovers import is_generated_package, listed_files

_IN_EVERY_PACKAGE = ("__init__.py", "py.typed", PAGE)


def rescues(
    package: Path, changes: Sequence[Change], back_ends: Collection[str]
) -> Iterator[Change]:
    """Yield a copy of each generated file that was replaced with something else.

    Raise an error for a file that is in the way and never was these back ends'.
    """
    listed = set(listed_files(package))
    for path, old, new, is_hand_written, _ in changes:
        if (
            is_hand_written
            or not old
            or new is None
            or not path.is_relative_to(package)
        ):
            continue
        is_known = path in listed or has_header(old)
        if is_known and back_end_of(old) not in back_ends:
            raise FileError(path, CLASH)
        if path in listed or _is_generated(old, new):
            continue
        if not _was_generated(path, package):
            raise FileError(
                path,
                "opgen did not write this file and will not replace it; "
                "move it, rename the spec or template, or choose another output directory",
            )
        yield Change(_free_name(path), None, old, is_hand_written=True, copy_of=path)


def _is_generated(old: bytes, new: bytes) -> bool:
    """A licence or a merge may have pushed the header down."""
    header = new.partition(b"\n")[0]
    return has_header(old) or (has_header(header) and header in old.splitlines())


def _was_generated(path: Path, package: Path) -> bool:
    if path.parent != package or path.name == MANIFEST:
        return False
    if path.name in _IN_EVERY_PACKAGE:
        return is_generated_package(package)
    index = read_if_present(package / "__init__.py") or b""
    # A package lists each of its modules in `__all__`.
    exports = index.partition(b"__all__ = [")[2].partition(b"]")[0]
    is_listed = path.suffix == ".py" and os.fsencode(f'"{path.stem}"') in exports
    return has_header(index) and is_listed


def _free_name(path: Path) -> Path:
    names = (Path(f"{path}.orig{number or ''}") for number in count())
    return next(name for name in names if not os.path.lexists(name))

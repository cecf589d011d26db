"""Writes imported specs to a directory, and never over what someone has edited."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from opgen._saving import replace_file, require_writable
from opgen.backends.errors import FileError
from opgen.project.changes import Change
from opgen.spec.directories import spec_files

_HEADER = (
    "# From `opgen import-td`, which replaces this file only until you edit it ({})\n"
)


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _stamped(body: bytes) -> bytes:
    return _HEADER.format(_fingerprint(body)).encode() + body


def _is_untouched(content: bytes) -> bool:
    # A checkout may have changed the line ends.
    content = content.replace(b"\r\n", b"\n")
    return content == _stamped(content.partition(b"\n")[2])


def has_overlay(directory: Path) -> bool:
    contents = (path.read_bytes() for path in spec_files(directory))
    return any(re.search(rb"^overlay:", each, re.MULTILINE) for each in contents)


def write_directory(directory: Path, files: Mapping[str, str], dialect: str) -> None:
    """Write all of `files` or none, and remove what an earlier import left over."""
    present = (
        {p: p.read_bytes() for p in spec_files(directory)} if directory.exists() else {}
    )
    for path, content in present.items():
        was_imported = b"From `opgen import-td`, which" in content
        if not _is_untouched(content) and (was_imported or path.name in files):
            raise FileError(
                path,
                "this file has been edited, so nothing was written; "
                "import into another directory and merge, or move your changes "
                "to an overlay and delete it",
            )
        owner = re.search(rb"^dialect: (\w+)", content, re.MULTILINE)
        if owner and owner[1].decode() != dialect:
            raise FileError(
                path,
                f"this belongs to the dialect '{owner[1].decode()}'; "
                f"give '{dialect}' a directory of its own",
            )
    wanted = {directory / name: _stamped(text.encode()) for name, text in files.items()}
    changes = [Change(path, present.get(path), new) for path, new in wanted.items()]
    needed = [change.path for change in changes if change.is_needed]
    stale = [p for p in present if p not in wanted and _is_untouched(present[p])]
    for path in (*needed, *stale):
        require_writable(path)
    directory.mkdir(parents=True, exist_ok=True)
    for path in needed:
        replace_file(path, wanted[path])
    for path in stale:
        path.unlink()

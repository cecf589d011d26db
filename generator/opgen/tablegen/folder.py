"""Writes imported specs to a folder, and never over what someone has edited."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from opgen.emit.atomic import write_file
from opgen.emit.errors import FileError
from opgen.spec.folders import spec_files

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


def write_folder(folder: Path, files: Mapping[str, str], dialect: str) -> None:
    """Write all of `files` or none, and remove what an earlier import left over."""
    present = {p: p.read_bytes() for p in spec_files(folder)} if folder.exists() else {}
    for path, content in present.items():
        was_imported = b"`opgen import-td`" in content
        if not _is_untouched(content) and (was_imported or path.name in files):
            raise FileError(
                path,
                "this file has been edited, so nothing was written; "
                "import into another folder and merge, or delete it",
            )
        owner = re.search(rb"^dialect: (\w+)", content, re.MULTILINE)
        if owner and owner[1].decode() != dialect:
            raise FileError(
                path,
                f"this belongs to the dialect '{owner[1].decode()}'; "
                f"give '{dialect}' a folder of its own",
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if present.get(folder / name) != (content := _stamped(text.encode())):
            write_file(folder / name, content)
    for path, content in present.items():
        if path.name not in files and _is_untouched(content):
            path.unlink()

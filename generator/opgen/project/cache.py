"""What earlier runs learnt, kept outside the project. Losing it only costs time."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from opgen._saving import discard

from .atomic import write_beside

# Enough for dozens of checkouts. The files that were written longest ago go first.
_MOST_FILES = 200
_SUFFIX = ".opgen-cache"


def digest(*parts: str | bytes) -> str:
    hasher = blake2b(digest_size=16)
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()


def file_digest(path: str | os.PathLike[str]) -> str:
    """Return the digest of a file's contents, or "" if it cannot be read."""
    try:
        with open(path, "rb") as file:
            return digest(file.read())
    except OSError:
        return ""


def cache_directory() -> Path:
    if chosen := os.environ.get("OPGEN_CACHE_DIR"):
        return Path(chosen)
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(home, "opgen")


def templates_cache(generator: str) -> Path | None:
    """Return a pattern for the files in which Jinja keeps this generator's templates."""
    directory = cache_directory()
    with suppress(OSError):
        directory.mkdir(parents=True, exist_ok=True)
    is_writable = os.access(directory, os.W_OK | os.X_OK)
    return directory / f"{generator}-%s{_SUFFIX}" if is_writable else None


class Cache:
    """Named JSON records that belong to one `owner`."""

    def __init__(self, owner: str) -> None:
        self._prefix = cache_directory() / digest(owner)

    def read(self, name: str, version: str) -> dict[str, Any]:
        """Return a record, or {} if it is missing, damaged or of another version."""
        try:
            checksum, _, body = self._path(name).read_bytes().partition(b"\n")
        except OSError:
            return {}
        if checksum != digest(version, body).encode():
            return {}
        record: dict[str, Any] = json.loads(body)
        return record

    def write(self, name: str, version: str, record: dict[str, Any]) -> None:
        path, body = self._path(name), json.dumps(record).encode()
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            is_new = not path.exists()
            content = digest(version, body).encode() + b"\n" + body
            temporary = write_beside(str(path), content, durable=False)
            try:
                os.replace(temporary, path)
            finally:
                discard(temporary)
            if is_new:
                files = sorted(path.parent.glob(f"*{_SUFFIX}"), key=os.path.getmtime)
                for old in files[:-_MOST_FILES]:
                    discard(old)

    def _path(self, name: str) -> Path:
        return Path(f"{self._prefix}-{name}{_SUFFIX}")

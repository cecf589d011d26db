"""Replacing a file so that a reader, or a crash, sees all of it or none."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Lets a later run know what a killed one left behind.
TEMPORARY_SUFFIX = ".opgen-tmp"


def write_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file, keeping its mode and any link to it."""
    with blaming(path):
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, not replaced.
            with open(path, "wb") as file:
                file.write(content)
            return
        target = os.path.realpath(path)
        temporary = write_beside(target, content, durable=True)
        try:
            os.replace(temporary, target)
        except BaseException:
            discard(temporary)
            raise


def write_beside(target: str, content: bytes, *, durable: bool) -> str:
    """Write a file that can be renamed to `target`, and return its path."""
    temporary = os.path.join(
        os.path.dirname(target), f".{os.urandom(6).hex()}{TEMPORARY_SUFFIX}"
    )
    try:
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
    except BaseException:
        discard(temporary)
        raise
    return temporary


def discard(path: str | os.PathLike[str]) -> None:
    with suppress(OSError):
        os.unlink(path)


@contextmanager
def blaming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Make a failure name the file that the user knows, not a temporary one."""
    try:
        yield
    except OSError as error:
        error.filename = os.fspath(path)
        del error.filename2
        raise

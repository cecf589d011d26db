"""Replacing a file so that a reader, or a crash, sees all of it or none."""

from __future__ import annotations

import errno
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

# Lets a later run know what a killed one left behind.
TEMPORARY_SUFFIX = ".opgen-tmp"

_OWN_DESCRIPTORS = "/proc/self/fd"
_descriptor = re.compile(r"/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd/(\d+)").fullmatch


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file, keeping its mode and any link to it. A stream is written to."""
    name = os.fspath(path)
    with blaming(name):
        if stream := _open_stream(name):
            with stream:
                stream.write(content)
            return
        require_writable(name)
        target = os.path.realpath(name)
        with _temporary_name(target) as temporary:
            if not _write_then_name(temporary, target, content):
                write_named(temporary, target, content, durable=True)
            os.replace(temporary, target)


def require_writable(path: str | os.PathLike[str]) -> None:
    """A rename takes no notice of the mode of the file that it replaces."""
    if is_read_only(path):
        cause = "this file is read-only; make it writable, or delete it"
        raise PermissionError(errno.EACCES, cause, os.fspath(path))


def is_read_only(path: str | os.PathLike[str]) -> bool:
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        return False
    # The superuser has access to everything, but means the same by `chmod a-w`.
    return not mode & 0o222 or not os.access(path, os.W_OK)


def fresh_name(target: str) -> str:
    return _beside(target, os.urandom(6).hex())


def write_named(temporary: str, target: str, content: bytes, *, durable: bool) -> None:
    with open(temporary, "xb") as file:
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())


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


def _open_stream(name: str) -> BinaryIO | None:
    """Open what must not be replaced: a device, a pipe, or an open descriptor."""
    if os.path.basename(name) in ("", os.curdir, os.pardir):
        raise IsADirectoryError(
            errno.EISDIR, "this names a directory; give a file's name"
        )
    try:
        is_file = stat.S_ISREG(os.stat(name).st_mode)
    except FileNotFoundError:
        return None
    for link in _chain_of_links(name):
        if found := _descriptor(link):
            if found[1] is None or int(found[1]) == os.getpid():
                # Opening it anew would not share the position with other writers.
                return open(int(found[2]), "wb", closefd=False)
            return open(name, "ab")
    return None if is_file else open(name, "wb")


def _chain_of_links(name: str) -> Iterator[str]:
    while True:
        directory = os.path.realpath(os.path.dirname(name))
        yield os.path.join(directory, os.path.basename(name))
        if not os.path.islink(name):
            return
        name = os.path.join(directory, os.readlink(name))


def _beside(target: str, tag: str) -> str:
    return os.path.join(os.path.dirname(target), f".{tag}{TEMPORARY_SUFFIX}")


@contextmanager
def _temporary_name(target: str) -> Iterator[str]:
    """A run that has the directory to itself reuses one name, and so clears up after a kill."""
    temporary, lock = fresh_name(target), None
    try:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                lock = os.open(os.path.dirname(target), os.O_RDONLY)
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                # The lock may not reach other hosts that share the directory.
                owner = os.fsencode(f"{os.uname().nodename}:{target}")
                usual = _beside(target, f"{zlib.crc32(owner):08x}")
                with suppress(FileNotFoundError):
                    os.unlink(usual)
                temporary = usual
        yield temporary
    finally:
        discard(temporary)
        if lock is not None:
            os.close(lock)


def _write_then_name(temporary: str, target: str, content: bytes) -> bool:
    """Use a file that has no name until it is whole, if the system has such files."""
    if sys.platform != "linux":
        return False
    try:
        handle = os.open(os.path.dirname(target), os.O_TMPFILE | os.O_WRONLY, 0o666)
    except OSError:
        return False
    with open(handle, "wb") as file:
        with suppress(FileNotFoundError):
            os.fchmod(handle, stat.S_IMODE(os.stat(target).st_mode))
        file.write(content)
        file.flush()
        os.fsync(handle)
        try:
            # Without a `src_dir_fd`, some Pythons would link the link and not the file.
            os.link(f"{_OWN_DESCRIPTORS}/{handle}", temporary, src_dir_fd=handle)
        except OSError:
            return False
    return True

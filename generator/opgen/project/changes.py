"""The difference between what is on disk and what should be, and how to apply it."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from opgen._saving import blaming, discard, require_writable
from opgen.backends.errors import FileError, short_path

from .atomic import write_beside


class Change(NamedTuple):
    path: Path
    # None stands for no file.
    old: bytes | None
    new: bytes | None
    is_hand_written: bool = False
    # The file whose contents this one preserves.
    copy_of: Path | None = None

    @property
    def is_needed(self) -> bool:
        """Git may check a file out with other line ends than it was written with."""
        return _with_plain_line_ends(self.old) != _with_plain_line_ends(self.new)

    def diff(self) -> str:
        from difflib import unified_diff

        name = short_path(self.path)
        before = "/dev/null" if self.old is None else f"a/{name}"
        after = "/dev/null" if self.new is None else f"b/{name}"
        lines = unified_diff(_lines(self.old), _lines(self.new), before, after)
        ending = "\n\\ No newline at end of file\n"
        return "".join(line if line.endswith("\n") else line + ending for line in lines)


def _with_plain_line_ends(content: bytes | None) -> bytes | None:
    return None if content is None else content.replace(b"\r\n", b"\n")


def _lines(content: bytes | None) -> list[str]:
    lines = (_with_plain_line_ends(content) or b"").splitlines(keepends=True)
    return [line.decode("utf-8", "replace") for line in lines]


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def apply(changes: Sequence[Change]) -> None:
    """Write every new file beside its place before touching any old one.

    So a full disk or a directory that cannot be written leaves everything as it was.
    """
    made: list[Path] = []
    ready: list[tuple[str, Path]] = []
    try:
        for path, _, new, is_hand_written, _ in changes:
            if new is not None:
                # A link in the output is replaced, lest the write land outside.
                target = path.resolve() if is_hand_written else path
                with blaming(path):
                    if is_hand_written:
                        require_writable(target)
                    _make_directory(target.parent, made)
                    temporary = write_beside(str(target), new, durable=is_hand_written)
                ready.append((temporary, target))
        for change in changes:
            if change.is_hand_written:
                _require_unedited(change)
        for change in changes:
            _drop_bytecode(change.path)
            if change.new is None:
                change.path.unlink(missing_ok=True)
        for temporary, target in ready:
            with blaming(target):
                os.replace(temporary, target)
    except BaseException:
        for temporary, _ in ready:
            discard(temporary)
        _remove_if_empty(made[::-1])
        raise


def remove_emptied_directories(changes: Sequence[Change], output: Path) -> None:
    for change in changes:
        if change.new is None:
            inside = [f for f in change.path.parents if output in f.parents]
            _remove_if_empty([change.path.parent / "__pycache__", *inside])


@contextmanager
def locked(directory: Path) -> Iterator[None]:
    """Make runs that write to `directory` take turns. The lock ends with its process."""
    made: list[Path] = []
    _make_directory(directory, made)
    try:
        with _holding(directory):
            yield
    except BaseException:
        _remove_if_empty(made[::-1])
        raise


@contextmanager
def _holding(directory: Path) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(directory, os.O_RDONLY)
    try:
        # Some network file systems cannot lock. Each file is still replaced whole.
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def _require_unedited(change: Change) -> None:
    if read_if_present(change.path) not in (change.old, change.new):
        raise FileError(change.path, "it was edited during the run; run again")


def _drop_bytecode(path: Path) -> None:
    """Python would miss an edit that keeps the size and falls in the same second."""
    if path.suffix == ".py":
        with suppress(OSError):
            for compiled in (path.parent / "__pycache__").iterdir():
                if compiled.name.startswith(f"{path.stem}."):
                    discard(compiled)


def _make_directory(directory: Path, made: list[Path]) -> None:
    if not directory.is_dir():
        _make_directory(directory.parent, made)
        directory.mkdir(exist_ok=True)
        made.append(directory)


def _remove_if_empty(directories: Sequence[Path]) -> None:
    for directory in directories:
        with suppress(OSError):
            directory.rmdir()

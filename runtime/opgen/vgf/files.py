"""Saving over a file, which may be the only copy of a model."""

from __future__ import annotations

import errno
import os
import shutil
from contextlib import suppress


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    target = os.path.realpath(path)
    is_special = os.path.exists(path) and not os.path.isfile(path)
    if is_special or not os.path.basename(path):
        # A device or a pipe must be written to, not replaced; `open` refuses a folder.
        with open(path, "wb") as file:
            file.write(content)
        return
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.vgf")
    try:
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except OSError as error:
        error.filename = os.fspath(path)
        del error.filename2
        raise
    finally:
        with suppress(OSError):
            os.unlink(temporary)

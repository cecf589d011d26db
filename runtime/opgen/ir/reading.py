"""Reads a file's contents, as text or as bytecode."""

from __future__ import annotations

import os

from .core.operation import Operation
from .support.errors import Error
from .support.source import BYTECODE_MAGIC, Source, decode
from .text.parsing.reading import read_text


def parse(
    text: str | bytes,
    filename: str | os.PathLike[str] = "<string>",
    *,
    verify: bool = True,
    allow_unregistered: bool = False,
    implicit_module: bool = True,
    first_line: int = 1,
) -> Operation:
    """Parse MLIR text or bytecode and return the top op.

    The ops are wrapped in a `builtin.module` unless they are one already, or
    `implicit_module` is false. Bytes that are not bytecode are decoded by their byte order
    mark, or as UTF-8. `first_line` is for text that was cut from a larger file.
    """
    if not isinstance(text, str | bytes):
        raise Error(
            f"expected a file's contents as str or bytes, not {type(text).__name__}"
        )
    name = os.fspath(filename) or "<string>"
    options = {
        "verify": verify,
        "allow_unregistered": allow_unregistered,
        "implicit_module": implicit_module,
    }
    if isinstance(text, bytes) and text.startswith(BYTECODE_MAGIC):
        from .bytecode.reading import read_bytecode

        return read_bytecode(text, name, **options)
    text = text.removeprefix("\ufeff") if isinstance(text, str) else decode(text)
    return read_text(Source(text, name, first_line), **options)

"""Gets the records of a file: by running `llvm-tblgen`, or from a dump that it made."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from opgen.backends.errors import FileError

from ..records import Dump

_is_tblgen = re.compile(r"llvm-tblgen(?:-(\d+))?(?:\.exe)?").fullmatch


class TableGenError(Exception):
    """What `llvm-tblgen` said of a file. It has files, lines and causes already."""

    def render(self) -> str:
        return str(self).rstrip()


def is_dump_name(file: str | Path) -> bool:
    return Path(file).suffix.lower() == ".json"


def read_dump(file: Path, includes: Sequence[str], program: str | None = None) -> Dump:
    content = file.read_bytes()
    is_dump = is_dump_name(file)
    if not is_dump:
        content = _run(program or find_tblgen(), file, includes)
    try:
        # As `json.loads` reads bytes, but a stray one in a description does no harm.
        data = json.loads(content.decode(json.detect_encoding(content), "replace"))
    except json.JSONDecodeError as error:
        if not is_dump:
            raise FileError(file, "what llvm-tblgen printed is not JSON") from None
        raise FileError(file, f"not valid JSON: {error.msg}", error.lineno) from None
    except RecursionError:
        data = None
    if not isinstance(data, dict) or not isinstance(data.get("!instanceof"), dict):
        raise FileError(file, "this is not the output of `llvm-tblgen --dump-json`")
    return Dump(str(file), data)


def find_tblgen() -> str:
    """Take the newest on PATH, since an old one cannot read the files of a new MLIR."""
    found: dict[int, str] = {}
    for directory in os.get_exec_path():
        try:
            names = sorted(os.listdir(directory or "."))
        except OSError:
            continue
        for match in filter(None, map(_is_tblgen, names)):
            if path := shutil.which(match[0], path=directory or "."):
                found.setdefault(int(match[1] or _version(path)), path)
    if not found:
        raise FileError(
            "opgen",
            "llvm-tblgen is not on PATH; install LLVM, or name it with --tblgen",
        )
    return found[max(found)]


def _version(program: str) -> int:
    done = subprocess.run(
        [program, "--version"], capture_output=True, stdin=subprocess.DEVNULL
    )
    match = re.search(rb"version (\d+)", done.stdout)
    return int(match[1]) if match else 0


def _run(program: str, file: Path, includes: Sequence[str]) -> bytes:
    directories = [f"-I={directory}" for directory in (*includes, file.parent)]
    path = os.path.join(".", file) if str(file).startswith("-") else str(file)
    done = subprocess.run(
        [program, "--dump-json", *directories, path],
        capture_output=True,
        stdin=subprocess.DEVNULL,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace")
        # It quotes the input, which may be a binary that would garble a terminal.
        said = "".join(c if c.isprintable() or c == "\n" else "?" for c in said)
        cause = f"{program} ended with status {done.returncode}"
        if "include file" in said:
            cause += "; name the directory that holds the included file with -I"
        raise TableGenError(said + FileError(file, cause).render())
    return done.stdout

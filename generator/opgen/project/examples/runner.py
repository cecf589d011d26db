"""The process that parses examples with a staged copy of the generated code.

It waits for the path of a JSON request on standard input, and puts the answer there.
"""

from __future__ import annotations

import gc
import json
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

from opgen import ir

from ..hooks.crashes import blame_hook


class _Staged:
    """Imports the staged files in place of those on disk."""

    def __init__(self, files: dict[str, str], packages: dict[str, str]) -> None:
        # Of a package of hooks only `__init__.py` is staged; the rest stays in its directory.
        self._files, self._packages = files, packages

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        file = self._files.get(name)
        if name in self._packages:
            rest = [self._packages[name]]
            return spec_from_file_location(name, file, submodule_search_locations=rest)
        return None if file is None else spec_from_file_location(name, file)


class _Parents(_Staged):
    """Supplies the packages around them, which a first run has yet to create."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_parent = any(staged.startswith(f"{name}.") for staged in self._files)
        return ModuleSpec(name, None, is_package=True) if is_parent else None


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    sys.path += request["search"]
    sys.meta_path.insert(0, _Staged(request["modules"], request["hook_packages"]))
    sys.meta_path.append(_Parents(request["modules"], {}))
    before = set(sys.modules)
    return {
        dialect: {
            "failures": [_failure(text, request["packages"]) for text in examples],
            "imported": _imported_since(before),
        }
        for dialect, examples in request["examples"].items()
    }


def _imported_since(before: set[str]) -> list[str]:
    """A hook may import anything, and an edit there can break an example."""
    files = (
        getattr(module, "__dict__", {}).get("__file__")
        for name, module in list(sys.modules.items())
        if name not in before and name.partition(".")[0] not in sys.stdlib_module_names
    )
    return [file for file in files if file and file.endswith(".py")]


def _failure(example: str, packages: list[str]) -> tuple[int, int, str] | None:
    """Return the line and column in `example`, or zeros, and what is wrong there."""
    try:
        while packages:
            ir.load_dialect(packages[-1])
            packages.pop()
        ir.parse(example, "<example>")
    except ir.UnfilledHook:
        return None
    except ir.Error as error:
        where = error.location
        is_here = where.file == "<example>"
        return (
            (where.line, where.column, error.message)
            if is_here
            else (0, 0, error.message)
        )
    except Exception as error:
        blamed = blame_hook(error)
        if blamed is None:
            return 0, 0, f"{type(error).__name__}: {error}"
        return 0, 0, f"{blamed.location.file}:{blamed.location.line}: {blamed.message}"
    return None


if __name__ == "__main__":
    gc.disable()
    # There is time for this while the specs are being loaded.
    import_module("opgen.ir.ods")
    _file = Path(os.fsdecode(sys.stdin.buffer.read()))
    _file.write_text(json.dumps(_answer(json.loads(_file.read_text()))))
    # The run is waiting, so skip tearing down the modules.
    os._exit(0)

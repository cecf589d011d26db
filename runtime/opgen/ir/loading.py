"""Importing generated packages and their hooks from wherever they lie."""

from __future__ import annotations

import builtins
import importlib
import importlib.util
import os
import sys
from types import ModuleType
from typing import Any
from zlib import crc32

from .core.dialects import Dialect, register
from .support.errors import Error


def _is_at(name: str, file: str) -> bool | None:
    """Whether importing `name` gives `file`; None if it gives nothing."""
    if name in sys.modules:
        origin = getattr(sys.modules[name], "__file__", None)
    elif (spec := importlib.util.find_spec(name)) is not None:
        origin = spec.origin
    else:
        return None
    return origin is not None and os.path.realpath(origin) == file


def import_file(name: str, file: str) -> ModuleType:
    """Import a module, or a package by its `__init__.py`, as `name` if that is free.

    A dialect may well be called `math`, which must not displace Python's.
    """
    file = os.path.realpath(file)
    if not name.isidentifier() or _is_at(name, file) is False:
        name = f"_opgen_{crc32(os.fsencode(file)):08x}_{name.replace('.', '_')}"
    return sys.modules[name] if name in sys.modules else _execute(name, file)


def import_redirected(name: str, old: str, new: str) -> ModuleType:
    """Import a private copy of a module, in which the package `old` stands for `new`."""

    def redirected(wanted: str, *rest: Any) -> ModuleType:
        is_inside = f"{wanted}.".startswith(f"{old}.")
        return __import__(new + wanted[len(old) :] if is_inside else wanted, *rest)

    private = f"{new}.{name.replace('.', '_')}"
    if private not in sys.modules:
        found = importlib.util.find_spec(name)
        if found is None or found.origin is None:
            raise ImportError(f"there is no module {name}")
        names = vars(builtins) | {"__import__": redirected}
        _execute(private, found.origin, __builtins__=names)
    return sys.modules[private]


def _execute(name: str, file: str, **presets: object) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    vars(module).update(presets)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _packages_in(directory: str) -> list[str]:
    paths = (os.path.join(directory, name) for name in sorted(os.listdir(directory)))
    return [path for path in paths if os.path.isfile(os.path.join(path, "__init__.py"))]


def load_dialect(package_or_path: str | os.PathLike[str]) -> Dialect:
    """Import a generated package by directory or by name, and make the parser use it.

    It takes the place of any dialect of the same name.
    """
    target = os.fspath(package_or_path)
    start = os.path.join(target, "__init__.py")
    try:
        if os.path.isfile(start):
            module = import_file(os.path.basename(os.path.realpath(target)), start)
        elif os.path.isdir(target) and (inside := _packages_in(target)):
            raise ImportError(f"name one package in it, such as {inside[0]}")
        elif all(part.isidentifier() for part in target.split(".")):
            module = importlib.import_module(target)
        else:
            raise ImportError("there is no generated package there")
    except (ImportError, OSError, SyntaxError) as error:
        is_unknown = isinstance(error, ModuleNotFoundError) and error.name == target
        hint = f"; give its directory, such as generated/{target}" if is_unknown else ""
        raise Error(f"cannot load '{target}': {error}{hint}") from None
    dialect = getattr(module, "dialect", None)
    if not isinstance(dialect, Dialect):
        raise Error(f"cannot load '{target}': it is not a package that opgen generated")
    register(dialect, replace=True)
    return dialect

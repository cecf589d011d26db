"""Names that a package offers without importing their modules at once."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any


def exports(package: str, modules: Mapping[str, Sequence[str]]) -> Callable[[str], Any]:
    """Return a package's `__getattr__`, which imports a module when it is first needed.

    `modules` gives the names that each module exports.
    """

    def find(name: str) -> Any:
        for module, names in modules.items():
            if name == module or name in names:
                loaded = importlib.import_module(f".{module}", package)
                found = loaded if name == module else getattr(loaded, name)
                setattr(sys.modules[package], name, found)
                return found
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find

"""Passes that work on any dialect, and the means to run passes in order."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["canonicalize", "cse", "infer_types", "inline", "run", "symbol_dce"]

_MODULES = {
    "canonicalize": "canonicalization",
    "cse": "subexpressions",
    "infer_types": "inference.driver",
    "inline": "inlining.driver",
    "run": "pipelines.manager",
    "symbol_dce": "dead_symbols",
}

if TYPE_CHECKING:
    from .canonicalization import canonicalize
    from .dead_symbols import symbol_dce
    from .inference.driver import infer_types
    from .inlining.driver import inline
    from .pipelines.manager import run
    from .subexpressions import cse
else:
    # Generated packages import this one, and must not pay for passes that never run.
    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

"""SPIR-V binary modules that hold graphs: reading, writing and completing them."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["deserialize", "make_module", "serialize"]

_MODULES = {
    "deserialize": "reading.reader",
    "make_module": "interface",
    "serialize": "writing.writer",
}

if TYPE_CHECKING:
    from .interface import make_module
    from .reading.reader import deserialize
    from .writing.writer import serialize
else:
    # A program that only reads must not pay for importing the writer.
    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

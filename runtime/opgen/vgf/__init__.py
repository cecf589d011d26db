"""Arm's VGF files: graphs with their weights. Needs the extra `vgf`."""

from typing import TYPE_CHECKING

from .graph import Graph
from .layers import Layer
from .model import Model, list_layers, load
from .weights import Weights

__all__ = ["Graph", "Layer", "Model", "Weights", "create", "list_layers", "load"]

if TYPE_CHECKING:
    from .creating import create
else:
    # A program that only opens files must not pay for importing the writer.
    def __getattr__(name: str) -> object:
        if name != "create":
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        from .creating import create

        return create

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

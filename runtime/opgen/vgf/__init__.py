"""Arm's VGF files: graphs with their weights. Needs the extra `vgf`."""

from typing import TYPE_CHECKING

from opgen.ir.support.exports import exports as _exports

from .graph import Graph
from .layers import Layer
from .model import Model, list_layers, load
from .weights import Weights

__all__ = ["Graph", "Layer", "Model", "Weights", "create", "list_layers", "load"]

if TYPE_CHECKING:
    from .creating import create
else:
    # A program that only opens files must not pay for importing the writer.
    __getattr__ = _exports(__name__, {"creating": ["create"]})

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

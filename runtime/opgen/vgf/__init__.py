"""Arm's VGF files: graphs with their weights. Needs the extra `vgf`."""

from .graph import Graph
from .layers import Layer
from .model import Model, list_layers, load
from .weights import Weights

__all__ = ["Graph", "Layer", "Model", "Weights", "list_layers", "load"]

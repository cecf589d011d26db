"""Arm's VGF files: graphs with their weights. Needs the extra `vgf`."""

from .creating import create
from .graph import Graph
from .model import Model, load
from .weights import Weights

__all__ = ["Graph", "Model", "Weights", "create", "load"]

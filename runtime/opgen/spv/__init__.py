"""SPIR-V binary modules that hold graphs: reading, writing and completing them."""

from .interface import make_module
from .reading.reader import deserialize
from .writing.writer import serialize

__all__ = ["deserialize", "make_module", "serialize"]

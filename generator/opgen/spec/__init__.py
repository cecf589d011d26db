"""From YAML to a checked, frozen model."""

from .loading import load
from .model import Dialect
from .problems import Location, Problem, SpecErrors

__all__ = ["Dialect", "Location", "Problem", "SpecErrors", "load"]
